"""Stored games, and how each visitor sees one."""
