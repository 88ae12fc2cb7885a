"""The web page on which a game is played, shared by all the game modes."""
