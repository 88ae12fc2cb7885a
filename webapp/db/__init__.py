"""The engine, transactions and migrations."""
