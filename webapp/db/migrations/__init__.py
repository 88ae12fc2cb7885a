"""Alembic migrations of the database schema. Never edit a migration after its release."""
