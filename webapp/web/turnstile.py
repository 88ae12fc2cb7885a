"""Let quick requests run one after another, and everything else pass a slow one.

Each call into SQLite releases the GIL, so threads that run side by side hand it to and fro a dozen
times a move and together do far less than one alone. One thread would leave everyone waiting
behind an import or a locked database.
"""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

SLOW_SECONDS = 0.03


class Turnstile:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._lock = threading.Lock()
        self._entered_at = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        patience = self._entered_at + SLOW_SECONDS - time.monotonic()
        if not self._lock.acquire(timeout=max(0, patience)):
            return self._app(environ, start_response)
        self._entered_at = time.monotonic()
        try:
            return self._app(environ, start_response)
        finally:
            self._lock.release()
