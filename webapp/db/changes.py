"""Noticing that another process has written to the database.

PostgreSQL can say what has changed, through LISTEN and NOTIFY. SQLite can only say whether
anything has. Through a pooler such as PgBouncer there is no way to tell, so callers must look.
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
    """Name what this transaction changes to the processes that listen, when it is committed."""
    if connection.dialect.name != "sqlite":
        connection.execute(_NOTIFY, {"subject": subject})


def watch(database: Database, report: Report, wanted: threading.Event) -> None:
    """Report changes for ever, through outages too. Polling pauses while `wanted` is not set.

    `report` gets the subject that was passed to `notify`, or None if anything may have changed.
    """
    while wanted.wait():
        if database.path:
            _poll_sqlite(database.path, report, wanted)
        else:
            _listen_to_postgres(database, report, wanted)
        time.sleep(_RETRY_SECONDS)


def _poll_sqlite(path: Path, report: Report, wanted: threading.Event) -> None:
    """Poll a number that SQLite changes with each commit. Return if the database fails."""
    uri, seen = f"{path.absolute().as_uri()}?mode=rw", None
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as connection:
        while wanted.wait():
            if (version := connection.execute("PRAGMA data_version").fetchall()) != seen:
                seen = version
                report(None)
            time.sleep(_POLL_SECONDS)


def _listen_to_postgres(database: Database, report: Report, wanted: threading.Event) -> None:
    """Pass notifications on, over a connection of their own. Return if that connection fails."""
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
