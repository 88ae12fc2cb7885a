"""Playing on the site: stored games, the board's pages, the JSON API, and the game's features."""
