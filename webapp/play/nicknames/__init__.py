"""The optional names that players have on leaderboards and in challenges."""
