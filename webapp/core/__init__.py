"""Pure algorithms. Nothing here knows a weapon, a database or a page."""
