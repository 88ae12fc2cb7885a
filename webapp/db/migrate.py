"""Creates or upgrades the database's tables, and checks a database's version and integrity."""

import time
from functools import cache
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from webapp.core.errors import InputError
from webapp.db import files
from webapp.db.database import Connection, Database
from webapp.db.failures import BUSY, DAMAGED, Unavailable, cause_of

_SCRIPTS = Path(__file__).with_name("migrations")


class NewerSchema(InputError):
    """The error raised when the database was written by a later release of this program."""


@cache
def known_schemas() -> list[str]:
    """Return every schema version that this release can open, newest first."""
    return [script.revision for script in ScriptDirectory(str(_SCRIPTS)).walk_revisions()]


def prepare(database: Database, now: float) -> None:
    """Create the database's tables, or migrate them to the newest schema if they are older.

    Before an existing SQLite database is migrated, it is copied to a `.bak` file beside it,
    whose name includes the timestamp `now`. If several servers start together, they take
    turns, so the work is done only once.
    """
    with database.snapshot() as connection:
        found = schema_of(connection)
    _use_write_ahead_log(database)
    if found == known_schemas()[0]:
        return
    with database.write() as connection:
        found = schema_of(connection)
        if found == known_schemas()[0]:
            return
        if found and database.path:
            name = f"{database.path.name}.schema-{found}-{int(now)}.bak"
            files.copy(database.path, database.path.with_name(name))
        upgrade(connection)


def has_tables(database: Database) -> bool:
    """Return True if the database has this program's tables, and False if it is empty.

    Raise InputError if its tables belong to another program, or to a later release of this one.
    """
    with database.snapshot() as connection:
        return schema_of(connection) is not None


def schema_of(connection: Connection) -> str | None:
    """Return the schema version, or None for an empty database.

    Raise InputError if the tables belong to another program or to a later release.
    """
    tables = sa.inspect(connection).get_table_names()
    if not tables:
        return None
    if not {"alembic_version", "rosters"} <= set(tables):
        raise InputError("This database holds another program's tables. Give Inkmatch its own.")
    found = str(connection.scalar(sa.text("SELECT version_num FROM alembic_version")))
    if found not in known_schemas():
        raise NewerSchema(
            "This database comes from a newer Inkmatch (schema %(found)s; this one reads up to "
            "%(known)s). Upgrade Inkmatch. The database was left untouched.",
            found=found,
            known=known_schemas()[0],
        )
    return found


def check_integrity(database: Database) -> None:
    """Read a whole SQLite file, and raise Unavailable if any part of it is damaged."""
    if database.path and database.path.exists():
        with database.read() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise Unavailable(DAMAGED)


def check_writable(database: Database) -> None:
    """Raise Unavailable if the database refuses writes."""
    with database.write() as connection:
        connection.execute(sa.text("DELETE FROM rosters WHERE 1 = 0"))


def upgrade(connection: Connection, schema: str = "head") -> None:
    """Migrate the database up to the Alembic revision `schema`, by default the newest.

    The migrations run in the connection's transaction.
    """
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    command.upgrade(config, schema)


def _use_write_ahead_log(database: Database) -> None:
    """Switch SQLite to write-ahead log mode, which allows reads during a write.

    If the database is locked, keep trying for up to `database.wait_seconds`. SQLite
    normally waits for a lock by itself, but does not do so for this command.
    """
    deadline = time.monotonic() + database.wait_seconds
    while database.path:
        with database.read() as connection:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                return
            except sa.exc.OperationalError as error:
                if cause_of(error.orig) != BUSY or time.monotonic() > deadline:
                    raise
        time.sleep(0.05)
