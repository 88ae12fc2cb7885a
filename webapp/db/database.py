"""Connections and transactions that behave alike on SQLite and PostgreSQL."""

import sqlite3
import threading
import time
import weakref
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection
from sqlalchemy.dialects import postgresql, sqlite

from webapp.core.errors import InputError
from webapp.db.failures import (
    BUSY,
    FULL,
    SILENT,
    UNCONFIRMED,
    UNREACHABLE,
    Stalls,
    Unavailable,
    cause_of,
    in_request,
)

__all__ = [
    "Connection",
    "Database",
    "WriteGuard",
    "after_commit",
    "try_lock",
    "upsert",
    "wait_for_writers",
    "write_guard",
]

_LOCK_ID = 0x696E6B  # any number that other programs in the database do not use
# How long PostgreSQL lets a host stay silent inside a transaction before it rolls that back and
# frees its locks, in multiples of `wait_seconds`. Below 1, whoever waits for a lock still gets it.
_IDLE_WAITS_IN_QUICK_WRITE = 0.8
_IDLE_WAITS_IN_REQUEST = 3
_IDLE_WAITS_IN_COMMAND = 12


class WriteGuard(NamedTuple):
    """A check that runs at the start of each write transaction, and may raise to prevent it.

    To turn a guard on, call `write_guard.set(guard)`. `lock` is a name for the transactions
    that run under the guard, such as a player's id. Pass that name to `wait_for_writers` to
    wait until they have ended.
    """

    check: Callable[[Connection], None]
    lock: str  # held shared from before the check until the commit; see `wait_for_writers`


# Set for the length of a request, so that nothing is written for a player who has been merged.
write_guard: ContextVar[WriteGuard | None] = ContextVar("write_guard", default=None)


class Database:
    """A pool of connections. Its methods raise Unavailable if the database is locked or down."""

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
        """Return the database's path or URL, without its password."""
        return str(self.path or self.url.set(query={}))

    def close(self) -> None:
        self._engine.dispose()

    def checkpoint(self) -> bool:
        """Move the changes in SQLite's write-ahead log into the main database file.

        Return True if all of them were moved, and False if another connection prevented it.
        On PostgreSQL, do nothing and return True.
        """
        if not (self.path and self.path.exists()):
            return True
        with self.read() as connection:
            _, logged, moved = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()
        return bool(logged == moved)

    def read(self) -> AbstractContextManager[Connection]:
        """Open a connection on which each statement sees the latest committed data."""
        return self._connect(writing=False)

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Open a read-only transaction in which all statements see the data of one moment."""
        begin = "BEGIN" if self.path else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        with self.read() as connection, _transaction(connection, begin):
            yield connection

    def write(self) -> AbstractContextManager[Connection]:
        """Open a write transaction for a `with` block.

        The transactions opened by this method run one at a time, even across servers. Each is
        committed and synced to disk when its block ends, or rolled back if the block raises.
        """
        return self._write_sqlite() if self.path else self._write_postgres(exclusive=True)

    def quick_write(self) -> AbstractContextManager[Connection]:
        """Open a short write transaction, such as for saving a game move, in a `with` block.

        On PostgreSQL it runs concurrently with other transactions, so guard each change against
        races with a WHERE clause or a unique key. By contrast, the transactions of `Database.write`
        run one at a time. Both are equally atomic and durable, and on SQLite the two methods do the
        same.
        """
        return self._write_sqlite() if self.path else self._write_postgres(exclusive=False)

    @contextmanager
    def _connect(self, writing: bool) -> Iterator[Connection]:
        """Borrow a connection from the pool for the length of a `with` block.

        Raise `Unavailable` if the database is busy or down. If a database call has timed out
        since the current web request arrived, raise `Unavailable` without trying to connect.
        This keeps queued requests from each waiting for a timeout of their own.

        `writing` says whether the caller will write. It matters when the timeout came from a
        write that was waiting for a lock. Readers may then still connect, but writers may not.
        """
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
    def _write_sqlite(self) -> Iterator[Connection]:
        started = time.monotonic()
        self._stalls.refuse_if_waited(started, writing=True)
        if not self._write_lock.acquire(timeout=self.wait_seconds):
            self._stalls.note(BUSY, started, writing=True)
            raise Unavailable(BUSY)
        try:
            self._stalls.refuse_if_waited(started, writing=True)  # the last holder may have stalled
            # A deferred transaction that reads first could not wait its turn to write.
            with (
                self._connect(writing=True) as connection,
                _transaction(connection, "BEGIN IMMEDIATE"),
            ):
                if guard := write_guard.get():
                    guard.check(connection)
                yield connection
        finally:
            self._write_lock.release()

    @contextmanager
    def _write_postgres(self, exclusive: bool) -> Iterator[Connection]:
        idle_waits = _IDLE_WAITS_IN_QUICK_WRITE
        if exclusive:
            idle_waits = _IDLE_WAITS_IN_REQUEST if in_request() else _IDLE_WAITS_IN_COMMAND
        wait_ms = 1000 * self.wait_seconds
        # SET LOCAL, since behind PgBouncer each transaction may run in another session.
        begin = (
            f"BEGIN; SET LOCAL lock_timeout = {wait_ms}; "
            f"SET LOCAL idle_in_transaction_session_timeout = {round(idle_waits * wait_ms)}"
        )
        # The locks are sent with BEGIN, which saves a round trip for each.
        if exclusive:
            begin += f"; SELECT pg_advisory_xact_lock({_LOCK_ID})"
        if guard := write_guard.get():
            begin += f"; SELECT pg_advisory_xact_lock_shared({_LOCK_ID}, {_number_of(guard.lock)})"
        committing = False
        try:
            with self._connect(writing=True) as connection, _transaction(connection, begin):
                if guard:
                    guard.check(connection)
                yield connection
                committing = True
        except Unavailable as failure:
            if committing and failure.template in (SILENT, UNREACHABLE):
                raise Unavailable(UNCONFIRMED) from failure
            raise


def try_lock(connection: Connection, name: str) -> bool:
    """Take the named lock until this write transaction ends. Return False if another holds it.

    It never waits. On SQLite it always succeeds, since only one transaction writes at a time.
    """
    if connection.dialect.name == "sqlite":
        return True
    lock = sa.func.pg_try_advisory_xact_lock(_LOCK_ID, _number_of(name))
    return bool(connection.scalar(sa.select(lock)))


def wait_for_writers(connection: Connection, lock: str) -> None:
    """Wait until the write transactions that use the lock named `lock` have ended.

    A transaction uses the lock if it began while a `WriteGuard` with that `lock` was set.
    Call this inside a `Database.write` block. New transactions that use the lock must then
    wait until the block ends.

    On SQLite this does nothing, since only one transaction writes at a time.
    """
    if connection.dialect.name != "sqlite":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK_ID, _number_of(lock))))


def _number_of(lock: str) -> int:
    return zlib.crc32(lock.encode()) >> 1  # PostgreSQL takes a signed 32-bit number


def after_commit(connection: Connection, callback: Callable[[], None]) -> None:
    """Call `callback` once this transaction has been committed, and never if it is rolled back."""
    connection.info["after commit"].append(callback)


def upsert(connection: Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """Return an INSERT statement for `table` to which an ON CONFLICT clause can be added.

    SQLAlchemy offers `on_conflict_do_nothing` and `on_conflict_do_update` only on each database's
    own INSERT class, so this picks SQLite's or PostgreSQL's to suit the connection.
    """
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


@contextmanager
def _transaction(connection: Connection, begin: str) -> Iterator[None]:
    """Wrap a `with` block in a transaction: commit when it ends, or roll back if it raises.

    `begin` is the SQL that starts the transaction, such as "BEGIN IMMEDIATE". After the
    commit, call the callbacks that were registered with `after_commit`.
    """
    # The drivers are in autocommit mode and BEGIN is sent explicitly, because pysqlite would not
    # start a transaction by itself before CREATE TABLE.
    connection.exec_driver_sql(begin)
    callbacks: list[Callable[[], None]] = []
    connection.info["after commit"] = callbacks
    try:
        yield
        connection.commit()
    except BaseException:
        connection.rollback()
        raise
    for callback in callbacks:
        callback()


def _reconnect_after_failure(context: sa.engine.ExceptionContext) -> None:
    """Make SQLAlchemy discard its pooled connections after a database failure.

    `context` describes the error. Nothing is discarded if the database is merely busy, if
    the disk is full, or if the fault is in the SQL statement itself.
    """
    # A connection that was opened while the database was read-only would stay read-only if kept.
    # When the database is busy or the disk is full, the old connections can still read, and on a
    # full disk SQLite could not open new ones.
    if cause_of(context.original_exception) not in (None, BUSY, FULL):
        context.is_disconnect = True


def _read_url(given: str | Path) -> sa.URL:
    """Convert a SQLite file's path, or a database URL, into a SQLAlchemy `URL` object.

    Raise InputError if `given` names neither a SQLite file nor a PostgreSQL database.
    """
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
        # Every commit reaches the disk before it returns. On macOS a plain fsync does not flush
        # the drive's own cache; other systems ignore `fullfsync`.
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA fullfsync=ON")

    return engine


def _postgres_engine(url: sa.URL, wait: int) -> sa.Engine:
    try:
        from webapp.db import postgres
    except ImportError:
        raise InputError(
            'PostgreSQL needs its driver. In the checkout, run: pip install ".[postgres]"'
        ) from None
    return postgres.engine_for(url, wait)
