"""A database that stops answering: each player gets a 503 after one wait, not after everyone's."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from tests.support.relay import Relay
from tests.support.server import Server
from tests.support.visitor import Visitor
from webapp.db.database import Database
from webapp.db.failures import Unavailable
from webapp.play.games import housekeeping
from webapp.settings import Settings
from webapp.site.limits import service as limits
from webapp.startup import open_site

PLAYERS = 30


def seated(server):
    return [(visitor := Visitor(), visitor.new_game(server)) for _ in range(PLAYERS)]


def refusals_of(server, players):
    """Everyone moves at once. /healthz answers before any of them."""
    with ThreadPoolExecutor(PLAYERS) as pool:
        moves = [pool.submit(visitor.flip, server, game_id, 0) for visitor, game_id in players]
        assert not wait(moves, timeout=0.3).done
        assert Visitor().get(f"{server.url}/healthz").status == 200
        assert sum(move.done() for move in moves) < PLAYERS / 2
        return {(move.result().status, move.result().json["error"]) for move in moves}


def assert_recovered(server, players):
    versions = {visitor.flip(server, game_id, 0).json["version"] for visitor, game_id in players}
    assert versions == {1}
    assert "Traceback" not in server.output


def test_a_locked_sqlite_database(home):
    """Had their waits added up, the queue's own deadline would have refused them as overload."""
    with Server(home, wait_seconds=2) as server:
        players = seated(server)
        with closing(sqlite3.connect(home / "inkmatch.db", isolation_level=None)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            [(status, message)] = refusals_of(server, players)
            assert (status, "locked" in message) == (503, True)
            visitor, game_id = players[0]
            assert visitor.view(server, game_id)["version"] == 0  # reading goes on
        assert_recovered(server, players)


def test_a_frozen_postgres_server(tmp_path, new_postgres):
    with (
        Relay(new_postgres()) as relay,
        Server(tmp_path, database_url=relay.url, wait_seconds=2) as server,
    ):
        players = seated(server)
        with relay.frozen():
            for status, message in refusals_of(server, players):
                assert (status, message.startswith("The database")) == (503, True)
        assert_recovered(server, players)

        # A commit that is under way may yet arrive, so its answer must not say "try again".
        visitor, game_id = players[0]
        with relay.frozen(at=b"COMMIT"):
            refused = visitor.flip(server, game_id, 1)
        assert (refused.status, "Reload to see what was saved" in refused.text) == (503, True)


def test_a_host_that_freezes_while_dealing_holds_up_no_other_host(tmp_path, new_postgres):
    url = new_postgres()
    # The frozen host keeps its locks for 24 s, and the other one would give up on them after 1 s.
    frozen = open_site(Settings(tmp_path, url, "k" * 64, wait_seconds=30))
    with (
        closing(frozen.database),
        Server(tmp_path, database_url=url, secret_key="k" * 64, wait_seconds=1) as other,
        frozen.database.quick_write() as connection,
    ):
        limits.spend(frozen, connection, "game", "203.0.113.1", 1)
        housekeeping.after_new_game(frozen, connection)  # its first, so it sweeps too
        visitor = Visitor()
        for _ in range(3):
            assert visitor.flip(other, visitor.new_game(other), 0).status == 200


def test_a_command_gives_up_on_a_frozen_postgres_server(new_postgres):
    with (
        Relay(new_postgres()) as relay,
        relay.frozen(),
        closing(Database(relay.url, wait_seconds=1)) as database,
        pytest.raises(Unavailable, match="cannot be reached"),
        database.read(),
    ):
        pass
