"""Editing and publishing rosters."""
