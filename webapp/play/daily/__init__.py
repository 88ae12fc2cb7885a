"""The Daily."""
