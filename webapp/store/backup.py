"""Backup files: a SQLite database of the same schema, whichever engine it was taken from.

One more table, `backup_info`, holds the generated secret, without which no player's cookie
would lead back to their games.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from webapp.core.errors import InputError, WordedError
from webapp.store import migrate
from webapp.store.database import Connection, Database
from webapp.store.schema import all_tables

_BATCH = 500
_info = sa.Table("backup_info", sa.MetaData(), sa.Column("secret", sa.Text, nullable=False))


def write_backup(source: Connection, target: Path, secret: str) -> None:
    """Copy what `source` sees. The target appears whole or not at all."""
    with _scratch_file(target.parent) as draft:
        with closing(Database(draft)) as copy, copy.write() as connection:
            migrate.upgrade(connection)
            _replace_rows(source, connection)
            _info.create(connection)
            connection.execute(_info.insert().values(secret=secret))
        draft.replace(target)


def is_backup(path: Path) -> bool:
    try:
        with closing(Database(path)) as database, database.read() as connection:
            return sa.inspect(connection).has_table(_info.name)
    except WordedError:
        return False


@contextmanager
def open_backup(path: Path, scratch: Path) -> Iterator[tuple[Connection, str]]:
    """A checked copy of a backup, brought to the current schema, and the secret it holds."""
    with _scratch_file(scratch) as draft:
        shutil.copyfile(path, draft)
        if (log := Path(f"{path}-wal")).exists():  # a database's own file, copied by hand
            shutil.copyfile(log, f"{draft}-wal")
        with closing(Database(draft)) as copy:
            migrate.check_integrity(copy)
            with copy.write() as connection:
                if migrate.schema_of(connection) is None:
                    raise InputError("It is empty.")
                migrate.upgrade(connection)
                has_secret = sa.inspect(connection).has_table(_info.name)
                secret = connection.scalar(_info.select()) if has_secret else ""
            with copy.read() as connection:
                yield connection, secret or ""


def restore_rows(source: Connection, database: Database, keep_at: Path | None, secret: str) -> None:
    """In one transaction: save what the database holds, then put the backup in its place."""
    with database.write() as connection:
        if not database.path:  # moves do not wait for PostgreSQL's write lock
            names = ", ".join(f'"{table.name}"' for table in all_tables())
            connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
        if keep_at:
            write_backup(connection, keep_at, secret)
        _replace_rows(source, connection)


def set_aside(path: Path, keep_at: Path) -> None:
    """Move a SQLite database that cannot be read out of the way, with its log."""
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{path}{suffix}")).exists():
            shutil.move(file, f"{keep_at}{suffix}")


def _replace_rows(source: Connection, target: Connection) -> None:
    tables = all_tables()
    for table in reversed(tables):
        target.execute(table.delete())
    for table in tables:
        # By key ranges, since PostgreSQL's driver would read a whole table into memory.
        key = list(table.primary_key)
        query = first = table.select().order_by(*key).limit(_BATCH)
        while rows := source.execute(query).mappings().all():
            target.execute(table.insert(), [dict(row) for row in rows])
            query = first.where(sa.tuple_(*key) > tuple(rows[-1][part.name] for part in key))


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    """Readable by its owner only: it holds the secret and the password's hash."""
    with tempfile.TemporaryDirectory(prefix=".inkmatch-", dir=folder) as scratch:
        path = Path(scratch, "draft.db")
        path.touch(mode=0o600)
        yield path
