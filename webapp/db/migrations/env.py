"""Alembic's entry script, which runs the migrations in the transaction of `db/migrate.py`."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
