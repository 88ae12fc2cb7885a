"""A roster's own settings."""
