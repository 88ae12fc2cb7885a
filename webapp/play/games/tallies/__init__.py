"""Running totals of players, games and scores. Deleting a game does not lower them."""
