"""The ladder: levels that each teach one idea, and a player's stars."""
