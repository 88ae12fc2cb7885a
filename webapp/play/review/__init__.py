"""The review feature, which analyses a player's moves in a finished game and offers replays."""
