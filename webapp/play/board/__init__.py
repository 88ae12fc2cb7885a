"""The page of a game, in every mode."""
