"""My games: the way back to every game."""
