"""Use cases. They own transactions, the clock and random seeds."""
