"""How long the database is waited for, so that requests in a queue do not add their waits up."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from webapp.db.failures import BUSY, Unavailable

_arrival: ContextVar[float | None] = ContextVar("arrival", default=None)


@contextmanager
def waiting_since(arrival: float) -> Iterator[None]:
    """Mark the block as serving a request that arrived at this `time.monotonic()`."""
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
        """Record a failure as a timeout, if the attempt begun at `started` took that long."""
        if (now := time.monotonic()) - started >= self._long:
            self._of_writes = now, cause
            if not (writing and cause == BUSY):  # a lock lets readers pass
                self._of_reads = self._of_writes

    def refuse_if_waited(self, started: float, writing: bool) -> None:
        """Raise Unavailable if a timeout has been recorded since this request arrived."""
        ended, cause = self._of_writes if writing else self._of_reads
        if ended > (_arrival.get() or started):
            raise Unavailable(cause)
