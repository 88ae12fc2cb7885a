"""The script that Alembic runs to apply the database migrations.

It uses the connection and the transaction that `db/migrate.py` has already opened.
"""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
