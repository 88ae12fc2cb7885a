"""Nicknames."""
