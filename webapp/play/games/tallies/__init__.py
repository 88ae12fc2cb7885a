"""Running totals of how the game is played, which outlive the games."""
