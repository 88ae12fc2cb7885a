"""Sets up the logging of HTTP requests and their errors.

A request is logged by its Flask route pattern and never by its actual URL, since a URL can contain
a secret.
"""

import logging
import sys
import time
from types import TracebackType

from flask import Flask, Response, g, request

SLOW_SECONDS = 1.0

log = logging.getLogger("inkmatch")

ExceptionInfo = tuple[type, BaseException, TracebackType] | tuple[None, None, None]


class LoggingFlask(Flask):
    """A Flask app that logs an unhandled exception with the request's route pattern.

    Flask itself would log the URL's actual path, which can contain a secret.
    """

    def log_exception(self, exc_info: ExceptionInfo) -> None:
        log.error("%s failed", _route(), exc_info=exc_info)


def install(app: Flask, every_request: bool) -> None:
    """Set up the app's log of errors, refused requests, admin changes and slow requests.

    If `every_request` is true, all other requests are logged too.
    """
    if not log.hasHandlers():
        handler = logging.StreamHandler(sys.stderr)
        handler.setFormatter(
            logging.Formatter("%(asctime)s [%(process)d] %(levelname)s %(message)s")
        )
        log.addHandler(handler)
    log.setLevel(logging.INFO)

    @app.before_request
    def start_clock() -> None:
        g.started = time.perf_counter()

    @app.after_request
    def write_line(response: Response) -> Response:
        seconds, status = time.perf_counter() - g.started, response.status_code
        is_admin_change = request.method == "POST" and request.path.startswith("/admin")
        is_refusal = status >= 400 and request.url_rule is not None
        if every_request or is_admin_change or is_refusal or seconds > SLOW_SECONDS:
            level = logging.ERROR if status >= 500 else logging.INFO
            log.log(level, "%s %s %.0f ms", _route(), status, 1000 * seconds)
        return response


def _route() -> str:
    return f"{request.method} {request.url_rule or '(no such route)'}"
