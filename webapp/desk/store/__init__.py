"""Stored tournaments and their histories."""
