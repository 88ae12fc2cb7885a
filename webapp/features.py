"""The features that take part in the game."""

FEATURES = ()
