"""The SQLAlchemy engine for PostgreSQL. Only this module imports the driver, which is optional."""

import time
from collections.abc import Generator
from typing import Any

import psycopg
import sqlalchemy as sa

from webapp.db.failures import SILENT, Unavailable, in_request

# For one statement of a command or a migration, which may rewrite a whole table.
_LONGEST_STATEMENT_SECONDS = 600


def engine_for(url: sa.URL, wait: int) -> sa.Engine:
    """Create a PostgreSQL engine that waits up to `wait` seconds for a connection.

    During a web request, an SQL statement times out after `wait` + 1 seconds. At other
    times, such as in a migration, it times out after ten minutes.
    """
    engine = sa.create_engine(url, pool_timeout=wait, pool_pre_ping=True, hide_parameters=True)

    @sa.event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, arguments: Any, options: Any) -> Any:
        # Nothing may depend on the session, such as a prepared statement: PgBouncer swaps sessions.
        options = options | {"autocommit": True, "connect_timeout": wait, "prepare_threshold": None}
        connection = _ImpatientConnection.connect(*arguments, **options)
        connection.seconds = wait + 1  # a server that is alive reports its lock timeout first
        return connection

    return engine


class _ImpatientConnection(psycopg.Connection[Any]):
    """A PostgreSQL connection that gives up on a statement after a timeout.

    The timeout is measured here in the client. A frozen server would not enforce a timeout of its
    own, and its TCP connection would stay open, so the client would wait for ever.
    """

    seconds: float = _LONGEST_STATEMENT_SECONDS

    def wait(self, gen: Any, *arguments: Any, **options: Any) -> Any:
        seconds = self.seconds if in_request() else _LONGEST_STATEMENT_SECONDS
        try:
            return super().wait(_until(time.monotonic() + seconds, gen), *arguments, **options)
        except Unavailable:
            self.close()
            raise


def _until(deadline: float, exchange: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
    """Wrap the psycopg generator `exchange` so that it raises `Unavailable` if it takes too long.

    `exchange` sends one request to the database server and reads the reply. `deadline` is
    when to stop waiting, as a `time.monotonic()` value.
    """
    try:
        wanted = next(exchange)
        while True:
            event = yield wanted
            # psycopg resumes this generator ten times a second, even if the socket is silent.
            if not event and time.monotonic() > deadline:
                raise Unavailable(SILENT)
            wanted = exchange.send(event)
    except StopIteration as end:
        return end.value
