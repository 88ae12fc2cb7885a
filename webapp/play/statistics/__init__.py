"""The page that shows a player statistics about their own games, such as results and streaks."""
