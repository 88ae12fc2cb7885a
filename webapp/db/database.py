"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.dialects import postgresql, sqlite

from webapp.core.errors import InputError
from webapp.db.failures import BUSY, SILENT, UNCONFIRMED, UNREACHABLE, Unavailable, cause_of
from webapp.db.patience import Stalls

__all__ = ["Connection", "Database", "upsert"]

# Any number that other programs in the database do not use.
_TAKE_POSTGRES_LOCK = sa.select(sa.func.pg_advisory_xact_lock(0x696E6B))


class Database:
    def __init__(self, url: str | Path, wait_seconds: int = 5) -> None:
        self.url, self.wait_seconds = _read_url(url), wait_seconds
        # The file of a SQLite database; None on PostgreSQL.
        self.path = Path(str(self.url.database)) if self.url.drivername == "sqlite" else None
        self._engine = (_sqlite_engine if self.path else _postgres_engine)(self.url, wait_seconds)
        sa.event.listen(self._engine, "handle_error", _reconnect_after_failure)
        # At exit too: closing the last connection moves SQLite's log into the main file.
        weakref.finalize(self, self._engine.dispose)
        # SQLite makes a waiting writer sleep and retry; a lock hands over at once.
        self._write_lock = threading.Lock()
        self._stalls = Stalls(wait_seconds)

    def __str__(self) -> str:
        """Where the database is, without its password."""
        return str(self.path or self.url.set(query={}))

    def close(self) -> None:
        self._engine.dispose()

    def checkpoint(self) -> bool:
        """Move SQLite's log into its main file. False if another program's work prevents it."""
        if not (self.path and self.path.exists()):
            return True
        with self.read() as connection:
            _, logged, moved = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()
        return bool(logged == moved)

    def read(self) -> AbstractContextManager[Connection]:
        """Each statement sees what was committed when it began."""
        return self._connect(writing=False)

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
    def _connect(self, writing: bool) -> Iterator[Connection]:
        started = time.monotonic()
        self._stalls.refuse_if_waited(started, writing)
        try:
            with self._engine.connect() as connection:
                yield connection
        except Unavailable as failure:
            self._stalls.note(failure.template, started, writing)
            raise
        except (sa.exc.TimeoutError, sa.exc.DBAPIError, sqlite3.Error) as error:
            driver_error = getattr(error, "orig", error)
            cause = BUSY if isinstance(error, sa.exc.TimeoutError) else cause_of(driver_error)
            if not cause:
                raise
            self._stalls.note(cause, started, writing)
            raise Unavailable(cause) from driver_error

    @contextmanager
    def _write_sqlite(self, durable: bool) -> Iterator[Connection]:
        started = time.monotonic()
        self._stalls.refuse_if_waited(started, writing=True)
        if not self._write_lock.acquire(timeout=self.wait_seconds):
            self._stalls.note(BUSY, started, writing=True)
            raise Unavailable(BUSY)
        try:
            self._stalls.refuse_if_waited(started, writing=True)  # the last holder may have stalled
            with self._connect(writing=True) as connection:
                if connection.info.get("durable") != durable:
                    level = "FULL" if durable else "NORMAL"
                    connection.exec_driver_sql(f"PRAGMA synchronous={level}")
                    connection.info["durable"] = durable
                # A deferred transaction that reads first cannot wait its turn to write.
                with _transaction(connection, "BEGIN IMMEDIATE"):
                    yield connection
        finally:
            self._write_lock.release()

    @contextmanager
    def _write_postgres(self, alone: bool) -> Iterator[Connection]:
        committing = False
        try:
            with self._connect(writing=True) as connection, _transaction(connection, "BEGIN"):
                if alone:
                    connection.execute(_TAKE_POSTGRES_LOCK)
                yield connection
                committing = True
        except Unavailable as failure:
            if committing and failure.template in (SILENT, UNREACHABLE):
                raise Unavailable(UNCONFIRMED) from failure
            raise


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


def _sqlite_engine(url: sa.URL, wait: int) -> sa.Engine:
    engine = sa.create_engine(
        url,
        connect_args={"isolation_level": None, "timeout": wait},
        pool_use_lifo=True,  # a write empties the page cache of every other connection
        pool_timeout=wait,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA foreign_keys=ON")

    return engine


def _postgres_engine(url: sa.URL, wait: int) -> sa.Engine:
    try:
        from webapp.db import postgres
    except ImportError:
        raise InputError(
            'PostgreSQL needs its driver. In the checkout, run: pip install ".[postgres]"'
        ) from None
    return postgres.engine_for(url, wait)
