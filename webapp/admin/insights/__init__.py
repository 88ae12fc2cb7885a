"""How the game is played: by day, by mode, roster and revision, and on the ladder."""
