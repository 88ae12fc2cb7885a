"""A roster's shared draft, and what it would change."""
