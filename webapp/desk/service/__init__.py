"""The tournament desk. Whoever has a tournament's secret key directs it."""
