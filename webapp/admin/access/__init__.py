"""The admin password, and signing in."""
