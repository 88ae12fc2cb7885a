"""The Daily: the same cards for everyone each day, with a leaderboard."""
