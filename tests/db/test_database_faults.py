"""A real server whose database fails answers 503 with the cause, loses nothing, and recovers."""

import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest
import sqlalchemy as sa

from tests.support.server import Server
from tests.support.visitor import Visitor


def assert_survives(server, fault, cause):
    visitor = Visitor()
    game_id = visitor.new_game(server)
    assert visitor.flip(server, game_id, 0).status == 200
    with fault:
        refused = visitor.flip(server, game_id, 1)
        assert (refused.status, cause in refused.text) == (503, True), refused.text
        assert visitor.get(server.url + "/healthz").status == 200
    assert visitor.flip(server, game_id, 1).json["version"] == 2
    assert "Traceback" not in server.output


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def no_room(server):
    """The kernel refuses the server's writes past the first bytes of any file."""
    limits = {process: process.rlimit(psutil.RLIMIT_FSIZE) for process in server.processes()}
    for process, (_, hard) in limits.items():
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, hard))
    yield
    for process, limit in limits.items():
        process.rlimit(psutil.RLIMIT_FSIZE, limit)


@contextmanager
def altered(database_url, change, undo):
    url = sa.make_url(database_url)
    engine = sa.create_engine(
        url.set(database="postgres"), isolation_level="AUTOCOMMIT", poolclass=sa.NullPool
    )
    with engine.connect() as admin:
        admin.exec_driver_sql(f"ALTER DATABASE {url.database} {change}")
        admin.exec_driver_sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            f"WHERE datname = '{url.database}'"
        )
        yield
        admin.exec_driver_sql(f"ALTER DATABASE {url.database} {undo}")


def test_a_locked_sqlite_database(home):
    with Server(home) as server:
        assert_survives(server, locked(home / "inkmatch.db"), "locked")


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's prlimit")
def test_a_full_disk(home):
    with Server(home, admin_password="open sesame") as server:
        (admin := Visitor()).sign_in(server, "open sesame")
        assert_survives(server, no_room(server), "full")
        with no_room(server):  # with moves that are not yet counted into the totals
            for path in "/admin/", "/admin/insights", "/admin/rosters/splatoon2/export.json":
                page = admin.get(server.url + path)
                assert (page.status, page.url) == (200, server.url + path)


def test_a_read_only_and_then_an_unreachable_postgres_database(tmp_path, new_postgres):
    url = new_postgres()
    with Server(tmp_path, database_url=url) as server:
        read_only = altered(url, "SET default_transaction_read_only = on", "RESET ALL")
        assert_survives(server, read_only, "read-only")
        closed = altered(url, "ALLOW_CONNECTIONS false", "ALLOW_CONNECTIONS true")
        assert_survives(server, closed, "cannot be reached")
