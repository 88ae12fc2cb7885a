"""The side pages that show the core at work."""
