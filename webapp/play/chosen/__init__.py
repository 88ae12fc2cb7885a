"""Games and challenges on cards that the player chose."""
