"""The arithmetic behind cards, charts and graph drawings."""
