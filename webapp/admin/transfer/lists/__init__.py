"""Reads and writes weapon lists as files."""
