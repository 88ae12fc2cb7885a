"""Graphs that do not come from a roster: those that a visitor types, and well-known ones."""
