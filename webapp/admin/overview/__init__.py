"""The admin's front page, which lists every roster and how much it is played."""
