"""What stands between a connection and Flask."""
