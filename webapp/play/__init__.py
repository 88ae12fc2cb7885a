"""The game: its board, its API and what surrounds them."""
