"""The Odds coach, which tells a player their chance of a pair and which cards are safe."""
