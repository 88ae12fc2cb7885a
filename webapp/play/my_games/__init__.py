"""My games: the page that lists a player's games."""
