"""`kill -9` on a real server: what was acknowledged is there, and nothing is half done."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException

import pytest

from tests.support.databases import everything_in, run_sql
from tests.support.games import game_of, two_cards
from tests.support.server import Server, run_command
from tests.support.visitor import Visitor

PASSWORD = "open sesame"
NEW_WEAPONS = "name,sub,special\n" + "".join(f"Gun {n},Splat Bomb,Inkjet\n" for n in range(300))
CUT_OFF = (OSError, HTTPException)


@pytest.mark.database
def test_every_acknowledged_move_survives(site, home, database_url):
    acknowledged, under_way = {}, threading.Semaphore(0)

    def play(server):
        visitor = Visitor()
        game_id = visitor.new_game(server)
        miss = two_cards(game_of(site, game_id), pairing=False)
        with suppress(*CUT_OFF):
            for position in miss * 900:
                acknowledged[game_id] = visitor.flip(server, game_id, position).json["version"]
                under_way.release()
        return visitor, game_id

    with (
        Server(home, workers=2, database_url=database_url) as server,
        ThreadPoolExecutor(6) as pool,
    ):
        players = [pool.submit(play, server) for _ in range(6)]
        assert all(under_way.acquire(timeout=30) for _ in range(150))
        server.kill()
        players = [player.result() for player in players]
        site.database.close()  # the last connection: the restart must recover the log itself
        server.restart()
        for visitor, game_id in players:
            assert visitor.view(server, game_id)["version"] - acknowledged.get(game_id, 0) in (0, 1)


def wait_for_a_stalled_writer(path):
    with closing(sqlite3.connect(path, timeout=1.5, isolation_level=None)) as probe:
        for _ in range(600):
            try:
                probe.executescript("BEGIN IMMEDIATE; ROLLBACK")
            except sqlite3.OperationalError:
                return
            time.sleep(0.05)
    pytest.fail("the import never began to write")


def test_an_import_cut_off_leaves_nothing_and_an_acknowledged_one_stays(home):
    path, admin = home / "inkmatch.db", Visitor()
    with Server(home, admin_password=PASSWORD) as server, ThreadPoolExecutor(1) as pool:
        admin.sign_in(server, PASSWORD)
        review = admin.draft_import(server, "splatoon2", NEW_WEAPONS)
        before = everything_in(path)
        # Holds the publish after its revision and weapons are written, and before its parts are.
        endless = "SELECT count(a.key) FROM weapons a, weapons b, weapons c, weapons d"
        run_sql(path, f"CREATE TRIGGER stall BEFORE INSERT ON parts BEGIN {endless}; END")
        publishing = pool.submit(admin.submit, review, "/publish")
        wait_for_a_stalled_writer(path)
        server.restart()
        assert isinstance(publishing.exception(), CUT_OFF)
        assert everything_in(path) == before

        run_sql(path, "DROP TRIGGER stall")
        assert admin.submit(review, "/publish").status == 200
        server.restart()
        assert "Gun 299" in admin.get(f"{server.url}/admin/rosters/splatoon2/export.csv").text
    exported = run_command(home, "export", "--roster", "splatoon2").stdout
    assert len(exported.splitlines()) == 1 + 139 + 300
