"""Recognises database outages, and defines the error and the messages that report them.

It also records timeouts, so that requests which were queued during one can be refused at once,
instead of each waiting for a timeout of its own.
"""

import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from webapp.core.errors import N_, WordedError

BUSY = N_("The database is busy or locked. Try again in a moment.")
_READ_ONLY = N_("The database is read-only, so nothing can be saved.")
FULL = N_("The database's disk is full or failing, so nothing can be saved.")
DAMAGED = N_("The database file is damaged, or is not a database.")
UNREACHABLE = N_("The database cannot be reached. Try again in a moment.")
SILENT = N_("The database does not answer. Try again in a moment.")
UNCONFIRMED = N_("The database stopped answering while saving. Reload to see what was saved.")
_NOT_ALLOWED = N_("The database account is not allowed to do this.")

_SQLITE_CAUSES = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_PROTOCOL: BUSY,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FULL,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CANTOPEN: UNREACHABLE,
}
_POSTGRES_CAUSES = {
    "55P03": BUSY,
    "40P01": BUSY,
    "57014": BUSY,
    "25P03": UNREACHABLE,  # the server ended a transaction in which this host fell silent
    "25006": _READ_ONLY,
    "53100": FULL,
    "42501": _NOT_ALLOWED,
}

_arrival: ContextVar[float | None] = ContextVar("arrival", default=None)


class Unavailable(WordedError):
    """The error raised when the database is temporarily out of service.

    Nothing was saved, except perhaps when the message says that the database stopped answering
    while saving. In that case it is unknown whether the change was saved.
    """


def cause_of(error: BaseException | None) -> str | None:
    """Return a message that says which kind of database outage caused the exception `error`.

    Return None if it was not caused by an outage, but for example by a bug in our SQL.
    """
    if isinstance(error, Unavailable):
        return error.template
    if isinstance(error, sqlite3.Error):
        return _SQLITE_CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if known := _POSTGRES_CAUSES.get(getattr(error, "sqlstate", "")):
        return known
    # psycopg is optional, so its classes are recognised by their DB-API names.
    names = {kind.__name__ for kind in type(error).__mro__}
    return UNREACHABLE if names & {"OperationalError", "InterfaceError"} else None


@contextmanager
def waiting_since(arrival: float) -> Iterator[None]:
    """Mark the code in a `with` block as serving a web request that arrived at `arrival`.

    `arrival` is a `time.monotonic()` value. `Stalls.refuse_if_waited` reads it to tell
    whether a database call has timed out since the request arrived.
    """
    token = _arrival.set(arrival)
    try:
        yield
    finally:
        _arrival.reset(token)


def in_request() -> bool:
    """Return whether this thread is serving a request, rather than a command or a job."""
    return _arrival.get() is not None


class Stalls:
    """A record of the latest database timeout.

    Requests that were queued during a timeout are refused at once. Otherwise each would wait out a
    timeout of its own, and the last in the queue would wait for minutes.
    """

    def __init__(self, seconds: float) -> None:
        self._long = 0.9 * seconds  # drivers count their timeouts roughly
        self._of_reads = self._of_writes = (-math.inf, BUSY)

    def note(self, cause: str, started: float, writing: bool) -> None:
        """Remember a failed database call, if it took long enough to count as a timeout.

        It counts if it took at least 90% of the `seconds` given to `Stalls`. `cause` is its
        error message, `started` is the `time.monotonic()` value at which it began, and
        `writing` says whether it was a write.

        `refuse_if_waited` uses this record to decide which requests to refuse.
        """
        if (now := time.monotonic()) - started >= self._long:
            self._of_writes = now, cause
            if not (writing and cause == BUSY):  # a lock lets readers pass
                self._of_reads = self._of_writes

    def refuse_if_waited(self, started: float, writing: bool) -> None:
        """Raise `Unavailable` if a database call has timed out since the current request arrived.

        Requests that were queued behind that call thus fail at once, instead of each waiting for a
        timeout of its own. Code that runs outside a request has no time of arrival, so `started`, a
        `time.monotonic()` value, is used instead.

        `writing` says whether the caller is about to write. If the call that timed out was a write
        waiting for a lock, only callers that write are refused.
        """
        ended, cause = self._of_writes if writing else self._of_reads
        if ended > (_arrival.get() or started):
            raise Unavailable(cause)
