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

    While serving a request, it waits up to `wait` + 1 seconds for the answer to a statement.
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
    """Wrap a psycopg generator so that it raises Unavailable after the monotonic time `deadline`.

    `exchange` is the generator that carries out one round trip to the server. psycopg resumes it
    ten times a second even if the socket is silent, which is when the deadline is checked.
    """
    try:
        wanted = next(exchange)
        while True:
            event = yield wanted
            if not event and time.monotonic() > deadline:
                raise Unavailable(SILENT)
            wanted = exchange.send(event)
    except StopIteration as end:
        return end.value
