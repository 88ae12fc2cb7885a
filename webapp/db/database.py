"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.dialects import postgresql, sqlite

from webapp.core.errors import InputError
from webapp.db.failures import BUSY, Unavailable, cause_of

__all__ = ["Connection", "Database", "upsert"]

WAIT_SECONDS = 5
_POSTGRES_WRITE_LOCK = 0x696E6B  # any number that other programs in the database do not use


class Database:
    def __init__(self, url: str | Path) -> None:
        self.url = _read_url(url)
        # The file of a SQLite database; None on PostgreSQL.
        self.path = Path(str(self.url.database)) if self.url.drivername == "sqlite" else None
        self._engine = _sqlite_engine(self.url) if self.path else _postgres_engine(self.url)
        sa.event.listen(self._engine, "handle_error", _reconnect_after_failure)
        # SQLite makes a waiting writer sleep and retry; a lock hands over at once.
        self._write_lock = threading.Lock()

    def __str__(self) -> str:
        """Where the database is, without its password."""
        return str(self.path or self.url.set(query={}))

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Each statement sees what was committed when it began."""
        try:
            with self._engine.connect() as connection:
                yield connection
        except sa.exc.TimeoutError as error:
            raise Unavailable(BUSY) from error
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            driver_error = getattr(error, "orig", error)
            if cause := cause_of(driver_error):
                raise Unavailable(cause) from driver_error
            raise

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """All statements see the same moment."""
        begin = "BEGIN" if self.path else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        with self.read() as connection, _transaction(connection, begin):
            yield connection

    def write(self) -> AbstractContextManager[Connection]:
        """All or nothing, one at a time across all servers, and on the disk when it ends."""
        return self._write_sqlite(durable=True) if self.path else self._write_postgres(alone=True)

    def quick_write(self) -> AbstractContextManager[Connection]:
        """All or nothing, for moves and the like. It survives a crash but maybe not a power cut.

        On PostgreSQL these run side by side: guard each change with a WHERE or a unique key.
        """
        return self._write_sqlite(durable=False) if self.path else self._write_postgres(alone=False)

    @contextmanager
    def _write_sqlite(self, durable: bool) -> Iterator[Connection]:
        with self.read() as connection:
            if connection.info.get("durable") != durable:
                connection.exec_driver_sql(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
                connection.info["durable"] = durable
            if not self._write_lock.acquire(timeout=WAIT_SECONDS):
                raise Unavailable(BUSY)
            try:
                # A deferred transaction that reads first cannot wait its turn to write.
                with _transaction(connection, "BEGIN IMMEDIATE"):
                    yield connection
            finally:
                self._write_lock.release()

    @contextmanager
    def _write_postgres(self, alone: bool) -> Iterator[Connection]:
        with self.read() as connection, _transaction(connection, "BEGIN"):
            if alone:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_POSTGRES_WRITE_LOCK)))
            yield connection


def upsert(connection: Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


@contextmanager
def _transaction(connection: Connection, begin: str) -> Iterator[None]:
    """The drivers run in autocommit, since pysqlite's own transactions leave out CREATE TABLE."""
    connection.exec_driver_sql(begin)
    try:
        yield
        connection.commit()
    except BaseException:
        connection.rollback()
        raise


def _reconnect_after_failure(context: sa.engine.ExceptionContext) -> None:
    """A connection opened while the database was read-only stays so until it is opened again."""
    if cause_of(context.original_exception) not in (None, BUSY):
        context.is_disconnect = True


def _read_url(given: str | Path) -> sa.URL:
    if isinstance(given, Path):
        return sa.URL.create("sqlite", database=str(given))
    try:
        url = sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return _read_url(Path(str(url.database)).resolve())
    raise InputError(
        "INKMATCH_DATABASE_URL must look like sqlite:///FILE or postgresql://USER@HOST/DATABASE."
    )


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url,
        connect_args={"isolation_level": None, "timeout": WAIT_SECONDS},
        pool_use_lifo=True,  # a write empties the page cache of every other connection
        pool_timeout=WAIT_SECONDS,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA foreign_keys=ON")

    return engine


def _postgres_engine(url: sa.URL) -> sa.Engine:
    try:
        engine = sa.create_engine(
            url,
            connect_args={"autocommit": True, "connect_timeout": WAIT_SECONDS},
            pool_timeout=WAIT_SECONDS,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise InputError(
            'PostgreSQL needs its driver. In the checkout, run: pip install ".[postgres]"'
        ) from None

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sa.engine.interfaces.DBAPIConnection, _record: object) -> None:
        connection.cursor().execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")

    return engine
