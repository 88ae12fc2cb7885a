"""Finished games, and the places that they take."""
