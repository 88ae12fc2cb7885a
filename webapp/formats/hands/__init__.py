"""Hands, ranks and known facts as people type and paste them, and sampled worlds as files."""
