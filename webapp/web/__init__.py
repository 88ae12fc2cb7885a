"""The kit that every feature builds its pages with."""
