"""Two histories become one."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.devices import accept, columns_holding, device_id, game_ids, link, send_challenge
from webapp.db import player_rows
from webapp.db.schema import metadata
from webapp.play.challenges import service as challenges
from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.play.games.tallies.service import catch_up
from webapp.play.ladder import store as ladder_store

pytestmark = pytest.mark.database
DAY = 86400


def test_every_column_that_holds_a_player_has_a_rule(app):
    named = re.compile(r"(\w+_)?(player|guest|host|owner|creator)(_id)?")
    columns = {c for t in metadata.tables.values() for c in t.c if named.fullmatch(c.name)}
    assert len(columns) >= 10
    assert {str(column) for column in columns - set(player_rows.player_columns)} == set()


def test_both_browsers_have_both_histories(site, phone, laptop, new_player, clock):
    phone.play_daily()
    clock.time += DAY
    laptop.play_daily()
    laptop.api("/nickname", method="PUT", nickname="Tako")
    for player, level, hint in (phone, 1, True), (laptop, 1, False), (phone, 2, False):
        player.id = player.api("/games", 201, level=level)["id"]
        if hint:
            player.do("hint")
        player.take_best()
    laptop.post_form("/desk", name="Friday", seats=9, names="Ann\nBob\nCy")
    catch_up(site)
    tablet = new_player()
    link(laptop, tablet)
    kept, merged, both = device_id(phone), device_id(laptop), game_ids(phone) | game_ids(laptop)

    joined = link(phone, laptop)
    assert (joined["nickname"], joined["streak"], joined["stars"]) == ("Tako", 2, 6)
    assert game_ids(phone) == game_ids(laptop) == game_ids(tablet) == both
    assert (
        "Friday" in phone.client.get("/desk").text and "Friday" in tablet.client.get("/desk").text
    )
    assert columns_holding(site, merged) <= {
        "devices.id",
        "link_codes.made_by",
        "link_codes.used_by",
    }
    with site.database.read() as connection:
        assert ladder_store.stars_of(connection, kept) == {1: 3, 2: 3}
    phone.id = tablet.id = tablet.start("relaxed")["id"]
    phone.take_best(1)
    assert tablet.take_best()["status"] == "over"


def test_a_merge_that_fails_changes_nothing(site, phone, laptop, monkeypatch):
    own, code = laptop.start("relaxed")["id"], phone.api("/player/link", 201)["code"]
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("webapp.site.devices.store.mark_used", lambda *_: 1 / 0)
        laptop.api("/player/join", code=code)
    assert (game_ids(phone), game_ids(laptop)) == (set(), {own})
    laptop.api("/player/join", code=code)


@pytest.mark.parametrize("first_is_kept", [True, False])
def test_the_daily_that_was_begun_first_stands(phone, laptop, new_player, first_is_kept):
    laptop.start("daily")  # dealt first, but begun second
    begun_first = phone.start("daily")["id"]
    phone.miss()
    laptop.take_best()
    rival = new_player()
    rival.play_daily(misses=3)
    link(*((phone, laptop) if first_is_kept else (laptop, phone)))

    assert laptop.view["ranked"] is False
    board = rival.get("/leaderboard")
    assert (board["players"], [place["rank"] for place in board["places"]]) == (1, [1])
    assert laptop.start("daily")["id"] == begun_first
    assert laptop.take_best()["ranked"] is True
    assert rival.get("/leaderboard")["players"] == 2


@pytest.mark.parametrize("played_is_kept", [True, False])
def test_a_daily_that_was_only_dealt_is_no_second_attempt(phone, laptop, played_is_kept):
    played = phone.play_daily()["id"]
    laptop.start("daily")
    link(*((phone, laptop) if played_is_kept else (laptop, phone)))
    laptop.do("flip", 404, position=0)
    assert laptop.start("daily")["id"] == phone.start("daily")["id"] == played


def test_one_place_stays_in_a_challenge(phone, laptop, new_player, monkeypatch):
    sender = new_player()
    challenge = send_challenge(sender)
    second, first = accept(phone, challenge), accept(laptop, challenge)
    laptop.miss()
    phone.take_best()
    laptop.take_best()
    link(phone, laptop)
    assert [place["turns"] for place in sender.get(f"/challenges/{challenge}")["places"]] == [6, 7]
    monkeypatch.setattr(challenges, "ENTRIES_COMPARED", 1)
    assert accept(phone, challenge) == first and game_ids(phone) == {first, second}

    link(phone, sender)
    [place] = phone.get(f"/challenges/{challenge}")["places"]
    assert place["challenger"] and place["yours"]


def test_a_game_between_the_two_goes_on_as_two_on_one_device(phone, laptop):
    laptop.join(phone.start("versus", opponent="friend")["id"])
    phone.miss()
    link(phone, laptop)
    assert phone.view["opponent"] == "local"
    laptop.miss()
    assert laptop.take_best()["status"] == "over"
    assert len(phone.get("/games")["games"]) == 1


def before_next_write(site, monkeypatch, interruption):
    """Run `interruption` in another thread, just before the next short transaction begins."""
    quick_write = site.database.quick_write

    def interrupted():
        monkeypatch.setattr(site.database, "quick_write", quick_write)
        with ThreadPoolExecutor() as pool:
            pool.submit(interruption).result()
        return quick_write()

    monkeypatch.setattr(site.database, "quick_write", interrupted)


def test_a_move_that_a_merge_overtakes_counts_for_the_merged_player(
    site, phone, laptop, new_player, monkeypatch
):
    tablet = new_player()
    link(laptop, tablet)
    tablet.id = tablet.api("/games", 201, level=1)["id"]
    *others, (a, b) = tablet.game.board.pairs
    tablet.take_best(len(others))
    tablet.flip(a)
    before_next_write(site, monkeypatch, lambda: link(phone, laptop))
    assert tablet.flip(b)["stars"] == 3
    with site.database.read() as connection:
        assert ladder_store.stars_of(connection, device_id(phone)) == {1: 3}


def test_a_last_move_does_not_overwrite_the_daily_that_stands(site, phone, laptop, monkeypatch):
    turns = laptop.play_daily(misses=2)["turns"]
    phone.start("daily")
    *others, (a, b) = phone.game.board.pairs
    phone.take_best(len(others))
    phone.flip(a)
    before_next_write(site, monkeypatch, lambda: link(phone, laptop))
    assert phone.flip(b)["ranked"] is False
    assert [place["turns"] for place in phone.get("/leaderboard")["places"]] == [turns]


def test_a_merge_waits_for_a_write_that_has_begun(site, phone, laptop, new_player, monkeypatch):
    tablet = new_player()
    link(laptop, tablet)
    code, insert, merges = phone.api("/player/link", 201)["code"], games_store.insert, []

    def insert_slowly(*arguments):
        merges.append(threading.Thread(target=lambda: laptop.api("/player/join", code=code)))
        merges[0].start()
        merges[0].join(0.3)  # a merge that did not wait would most likely be over by now
        return insert(*arguments)

    monkeypatch.setattr(games_store, "insert", insert_slowly)
    dealt = tablet.start("relaxed")["id"]
    merges[0].join()
    assert games.load(site, dealt).player == device_id(phone)
