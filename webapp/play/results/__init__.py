"""Loads the results of finished games, and ranks them on leaderboards and in challenges."""
