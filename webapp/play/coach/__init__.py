"""The Odds coach."""
