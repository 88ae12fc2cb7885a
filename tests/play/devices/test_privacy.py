"""Downloading and deleting a player's data."""

import pytest

from tests.support.devices import (
    accept,
    columns_holding,
    device_id,
    game_ids,
    link,
    recovery_path,
    send_challenge,
)
from tests.support.pages import forms_in
from webapp.play.games.tallies.service import catch_up

pytestmark = pytest.mark.database


def do_everything(site, player, friend):
    """Return a challenge that `friend` has played, and leave both at a game between them."""
    player.play_daily()
    friend.play_daily(misses=2)
    player.api("/nickname", method="PUT", nickname="Secret Ika")
    player.id = player.api("/games", 201, level=1)["id"]
    player.take_best()
    player.post_form("/desk", name="Secret night", seats=9, names="Ann\nBob\nCy")
    accept(friend, challenge := send_challenge(player))
    friend.take_best()
    friend.join(player.start("versus", opponent="friend")["id"])
    player.miss()
    catch_up(site)
    return challenge


def test_the_download_has_the_players_own_data_and_no_secret(site, phone, laptop):
    do_everything(site, phone, laptop)
    code = recovery_path(phone).rpartition("/")[2]
    response = phone.client.get("/privacy/data")
    data = response.json
    assert response.headers["Content-Disposition"].startswith("attachment")
    assert {game["id"] for game in data["games"]} == game_ids(phone)
    assert [bool(game["cards"]) for game in data["games"]] == [False, True, True, False]
    assert data["nicknames"][0]["name"] == "Secret Ika"
    assert data["tournaments"][0]["name"] == "Secret night"
    assert data["ladder_progress"][0]["stars"] == 3
    assert data["daily_attempts"][0]["finished_at"].startswith("2027-01-15T08:00")
    for secret in device_id(phone), device_id(laptop), code, "desk_key":
        assert secret not in response.text
    assert laptop.client.get("/privacy/data").json["games"][-1]["seat"] == 1


def test_deleting_leaves_nothing_of_the_player_and_all_of_the_friend(
    site, phone, laptop, new_player
):
    friend = new_player()
    challenge = do_everything(site, phone, friend)
    link(phone, laptop)
    recovery, player, theirs = recovery_path(phone), device_id(phone), game_ids(friend)
    laptop.api("/player", 204, "DELETE")

    assert columns_holding(site, player) == {"devices.id"}
    assert columns_holding(site, "Secret") == set()
    assert game_ids(phone) == game_ids(laptop) == set()
    assert new_player().client.get(recovery).status_code == 404
    assert game_ids(friend) == theirs
    board = friend.get("/leaderboard")
    assert (board["players"], [place["rank"] for place in board["places"]]) == (1, [1])
    [place] = friend.get(f"/challenges/{challenge}")["places"]
    assert place["yours"] and not place["challenger"]
    assert accept(new_player(), challenge)
    assert friend.do("resign")["status"] == "over"
    for path in "/games", "/statistics", f"/challenges/{challenge}", f"/games/{friend.id}":
        assert friend.client.get(path).status_code == 200
    assert phone.start("daily")["ranked"]

    friend.api("/player", 204, "DELETE")
    assert columns_holding(site, friend.id) == set()


def test_the_page_deletes_only_what_it_showed_and_only_when_sure(phone, laptop):
    phone.play_daily()

    def delete_form():
        return dict(forms_in(laptop.client.get("/privacy").text))["/privacy"]

    stale = delete_form()
    link(phone, laptop)
    assert laptop.client.post("/privacy", data=stale | {"sure": 1}).status_code == 409
    form = delete_form()
    assert laptop.client.post("/privacy", data=form).status_code == 400
    assert game_ids(phone)
    for _ in range(2):  # a double click
        page = laptop.client.post("/privacy", data=form | {"sure": 1}, follow_redirects=True)
        assert "has been deleted" in page.text
    assert not game_ids(phone)
