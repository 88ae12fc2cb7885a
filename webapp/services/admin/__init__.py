"""The use cases of the admin pages and commands."""
