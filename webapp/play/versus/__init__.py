"""Games for two."""
