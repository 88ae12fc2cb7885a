"""What transactions promise: they reach the disk, keep no session state, and free their locks."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from webapp.db.database import Database, try_lock
from webapp.db.failures import Unavailable


@pytest.fixture
def two_hosts(new_postgres):
    url = new_postgres()
    with closing(Database(url, 1)) as first, closing(Database(url, 1)) as second:
        with first.write() as connection:
            connection.exec_driver_sql("CREATE TABLE tally AS SELECT 0 AS count")
        yield first, second


def add(connection, amount):
    update = sa.text("UPDATE tally SET count = count + :amount RETURNING count")
    return connection.scalar(update, {"amount": amount})


@pytest.mark.parametrize("kind", ["write", "quick_write"])
def test_sqlite_syncs_every_commit(site, kind):
    with getattr(site.database, kind)() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_postgres_sessions_hold_nothing_that_pgbouncer_would_lose(two_hosts):
    database, _ = two_hosts
    for _ in range(10):  # psycopg would prepare a statement at its fifth use
        with database.write() as connection:
            add(connection, 1)
            assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == "1s"
    with database.read() as connection:
        for kept in "pg_prepared_statements", "pg_settings WHERE source = 'session'":
            assert connection.exec_driver_sql(f"SELECT name FROM {kept}").all() == []


def test_a_host_that_freezes_in_a_transaction_loses_its_locks(two_hosts):
    frozen, other = two_hosts
    other.wait_seconds = 30  # so that a busy machine cannot fail the test
    with pytest.raises(Unavailable), frozen.quick_write() as stuck:
        add(stuck, 100)
        with other.quick_write() as connection:
            count = add(connection, 1)
    assert count == 1
    with frozen.quick_write() as connection:
        assert add(connection, 1) == 2


def test_a_named_lock_has_one_holder_and_is_never_waited_for(two_hosts):
    first, second = two_hosts
    with first.write() as holder, second.quick_write() as other:
        assert try_lock(holder, "sweep")
        assert (try_lock(other, "sweep"), try_lock(other, "tally")) == (False, True)
    with second.quick_write() as connection:
        assert try_lock(connection, "sweep")
