"""Database connections, transactions and migrations, for SQLite and PostgreSQL."""
