"""The database tables and queries for the desk's poker tournaments and their histories."""
