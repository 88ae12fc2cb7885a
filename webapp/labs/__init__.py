"""The three labs: pages where a visitor can try the algorithms behind the game."""
