"""The desk's use cases. Whoever has a tournament's secret key may direct it."""
