"""Detects when another process writes to the database.

What can be detected depends on the database:

- PostgreSQL reports what changed, through LISTEN and NOTIFY.
- SQLite reports only that something changed.
- PostgreSQL behind a connection pooler, such as PgBouncer, reports nothing. This module
  then tells its caller at short intervals that something may have changed.
"""

import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from webapp.db.database import Connection, Database

Report = Callable[[str | None], None]

_CHANNEL = "inkmatch"
_NOTIFY = sa.select(sa.func.pg_notify(_CHANNEL, sa.bindparam("subject")))
_POLL_SECONDS = 0.02
_RETRY_SECONDS = 2


def notify(connection: Connection, subject: str) -> None:
    """Tell other processes that something has changed, once the connection's transaction commits.

    `subject` is the text that they receive, and names what has changed. This uses PostgreSQL's
    NOTIFY, and does nothing on SQLite.
    """
    if connection.dialect.name != "sqlite":
        connection.execute(_NOTIFY, {"subject": subject})


def watch(database: Database, report: Report, wanted: threading.Event) -> None:
    """Call `report` whenever the database may have changed. This function never returns.

    `report` receives the `subject` that the writer passed to `notify`, or None if it is
    not known what changed. If the connection fails, this function reconnects.

    Set the event `wanted` while reports are needed. When changes have to be found by
    polling, as on SQLite, clearing the event pauses the polling.
    """
    while wanted.wait():
        if database.path:
            _poll_sqlite(database.path, report, wanted)
        else:
            _listen_to_postgres(database, report, wanted)
        time.sleep(_RETRY_SECONDS)


def _poll_sqlite(path: Path, report: Report, wanted: threading.Event) -> None:
    """Poll the SQLite file at `path`, and call `report(None)` after each new commit.

    None is passed because SQLite cannot say what changed. Polling pauses while the event
    `wanted` is not set. The function returns only on a database error.
    """
    uri, seen = f"{path.absolute().as_uri()}?mode=rw", None
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as connection:
        while wanted.wait():
            if (version := connection.execute("PRAGMA data_version").fetchall()) != seen:
                seen = version
                report(None)
            time.sleep(_POLL_SECONDS)


def _listen_to_postgres(database: Database, report: Report, wanted: threading.Event) -> None:
    """Listen for PostgreSQL notifications of changes, and call `report` with the payload of each.

    This function opens a connection of its own, outside the pool, and returns if that connection
    fails.

    LISTEN does not work through a connection pooler such as PgBouncer. If the function detects one,
    it falls back to calling `report(None)` at short intervals, which means that anything may have
    changed. It pauses those calls while the event `wanted` is not set.
    """
    import psycopg

    url = database.url.set(drivername="postgresql").render_as_string(hide_password=False)
    try:
        with psycopg.connect(url, autocommit=True, connect_timeout=database.wait_seconds) as link:
            # A pooler makes up the process id that it gives a client. It would run LISTEN in a
            # session that it then lends to others, so the notifications would never come here.
            if link.execute("SELECT pg_backend_pid()").fetchone() == (link.info.backend_pid,):
                link.execute(f"LISTEN {_CHANNEL}")
                for notification in link.notifies():
                    report(notification.payload)
    except psycopg.Error:
        return
    while wanted.wait():
        report(None)
        time.sleep(_POLL_SECONDS)
