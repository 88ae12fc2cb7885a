"""Writes and reads backup files, which are SQLite databases even for a PostgreSQL site.

A backup has the site's tables and one more, `backup_info`. That table holds the secret
key that the site generated for signing cookies. A restored site needs the same key to
recognise its players.
"""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from webapp.core.errors import InputError, WordedError
from webapp.db import files, migrate
from webapp.db.database import Connection, Database
from webapp.site.backup.scratch import scratch_file, writing_in

_BATCH = 500
_info = sa.Table("backup_info", sa.MetaData(), sa.Column("secret", sa.Text, nullable=False))


class Summary(NamedTuple):
    rows: dict[str, int]  # by table
    secret: str


@contextmanager
def drafted(source: Connection, target: Path, secret: str) -> Iterator[Summary]:
    """Write a backup to a temporary file, and rename it to `target` if the `with` block succeeds.

    The backup holds the database `source`, and `secret`, the site's key for signing cookies. The
    `with` block is given a summary of the backup's contents.
    """
    schema = migrate.schema_of(source) or "head"
    with writing_in(target.parent), scratch_file(target.parent) as draft:
        with closing(Database(draft)) as copy, copy.write() as connection:
            migrate.upgrade(connection, schema)
            _replace_rows(source, connection, file=connection)
            _info.create(connection)
            connection.execute(_info.insert().values(secret=secret))
            summary = _summary(connection)
        yield summary
        files.rename(draft, target)


def summary_of(path: Path) -> Summary | None:
    """Return the row counts of a backup file's tables, and the site's secret key saved in it.

    Return None if the file is not a backup.
    """
    try:
        with closing(Database(path)) as database, database.read() as connection:
            return _summary(connection) if sa.inspect(connection).has_table(_info.name) else None
    except WordedError:
        return None


@contextmanager
def open_backup(path: Path, scratch: Path) -> Iterator[tuple[Connection, Summary]]:
    """Open a temporary copy of the backup file at `path`, for the length of a `with` block.

    The copy is made under the folder `scratch`, checked for damage, and migrated to the current
    schema. Yield a connection to it and a summary, which holds each table's number of rows and the
    site's secret key as saved in the backup.
    """
    with ExitStack() as stack:
        with writing_in(scratch):
            draft = stack.enter_context(scratch_file(scratch))
            shutil.copyfile(path, draft)
            if (log := Path(f"{path}-wal")).exists():  # a database's own file, copied by hand
                shutil.copyfile(log, f"{draft}-wal")
            copy = stack.enter_context(closing(Database(draft)))
            migrate.check_integrity(copy)
            with copy.write() as connection:
                if migrate.schema_of(connection) is None:
                    raise InputError("It is empty.")
                migrate.upgrade(connection)
        with copy.read() as connection:
            yield connection, _summary(connection)


def restore_rows(source: Connection, database: Database, keep_at: Path | None, secret: str) -> None:
    """Replace all rows of `database` with those of the backup `source`, in one transaction.

    If `keep_at` is given, first write a backup of the rows being replaced to that path.
    `secret` is the site's current key for signing cookies, which is saved in that backup.
    """
    with database.write() as connection:
        migrate.upgrade(connection)
        if not database.path:  # moves do not wait for PostgreSQL's write lock
            names = ", ".join(f'"{table.name}"' for table in _tables(source))
            connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
        if keep_at:
            with drafted(connection, keep_at, secret):
                pass
        _replace_rows(source, connection, file=source)


def set_aside(path: Path, keep_at: Path) -> None:
    """Move the unreadable SQLite database at `path` to `keep_at`, together with its log files."""
    for file, kept in zip(
        [path, *files.logs_of(path)], [keep_at, *files.logs_of(keep_at)], strict=True
    ):
        if file.exists():
            shutil.move(file, kept)


def _summary(file: Connection) -> Summary:
    count = sa.select(sa.func.count())
    rows = {table.name: file.scalar(count.select_from(table)) or 0 for table in _tables(file)}
    secret = file.scalar(_info.select()) if sa.inspect(file).has_table(_info.name) else ""
    return Summary(rows, secret or "")


def _tables(connection: Connection) -> list[sa.Table]:
    """List the database's tables in dependency order, by inspecting the database itself.

    If table A has a foreign key to table B, then B comes before A. The bookkeeping tables
    `alembic_version` and `backup_info` are left out.
    """
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: name not in ("alembic_version", _info.name))
    return found.sorted_tables


def _replace_rows(source: Connection, target: Connection, file: Connection) -> None:
    """Empty the tables of the database `target`, and copy in the rows of the database `source`.

    This serves both to make a backup and to restore one. `file` is whichever of the two connections
    leads to the backup file. Only tables that exist in that file are touched, since a PostgreSQL
    database may hold others too.
    """
    names = [table.name for table in _tables(file)]
    read, written = (sa.MetaData() for _ in range(2))
    read.reflect(source, only=names)
    written.reflect(target, only=names)
    for name in reversed(names):
        target.execute(written.tables[name].delete())
    for name in names:
        table = read.tables[name]
        # By key ranges, since PostgreSQL's driver would read a whole table into memory.
        key = list(table.primary_key)
        query = first = table.select().order_by(*key).limit(_BATCH)
        while rows := source.execute(query).mappings().all():
            target.execute(written.tables[name].insert(), [dict(row) for row in rows])
            query = first.where(sa.tuple_(*key) > tuple(rows[-1][part.name] for part in key))
