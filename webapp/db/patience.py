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
    """Serve a request that came at this `time.monotonic()`, and may have queued since."""
    token = _arrival.set(arrival)
    try:
        yield
    finally:
        _arrival.reset(token)


def in_request() -> bool:
    return _arrival.get() is not None


class Stalls:
    """When someone last waited in vain. Whoever was queued behind them has waited too."""

    def __init__(self, seconds: float) -> None:
        self._long = 0.9 * seconds  # drivers count their timeouts roughly
        self._of_reads = self._of_writes = (-math.inf, BUSY)

    def note(self, cause: str, started: float, writing: bool) -> None:
        if (now := time.monotonic()) - started >= self._long:
            self._of_writes = now, cause
            if not (writing and cause == BUSY):  # a lock lets readers pass
                self._of_reads = self._of_writes

    def refuse_if_waited(self, started: float, writing: bool) -> None:
        ended, cause = self._of_writes if writing else self._of_reads
        if ended > (_arrival.get() or started):
            raise Unavailable(cause)
