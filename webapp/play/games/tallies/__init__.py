"""Running totals of players, games and scores, which are kept after games are deleted."""
