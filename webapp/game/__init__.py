"""The game itself: rosters, scoring, dealing and rules. It uses no database, web or clock."""
