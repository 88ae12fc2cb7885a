"""Finished games, and their ranks in leaderboards and challenges."""
