"""Maps each browser to a player, and handles the codes that link browsers to one player."""
