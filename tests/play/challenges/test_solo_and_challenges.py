import re

import pytest

from tests.support.pages import game_id_in
from tests.support.rosters import roster_of
from webapp.play.games import service as games
from webapp.rosters import store as rosters_store
from webapp.settings import Settings


@pytest.mark.parametrize("mode", ["relaxed", "tactics", "puzzle"])
def test_a_solo_mode_is_resumed_at_its_address_and_leaves_classic_alone(player, mode):
    player.start(mode)
    player.take_best(1)
    assert game_id_in(player.client.get(f"/{mode}").text) == player.id
    assert game_id_in(player.client.get("/").text) != player.id
    view = player.take_best()
    assert (view["status"], view["ending"], view["score"]) == ("over", "cleared", view["target"])
    assert player.client.get(f"/games/{player.id}/review").status_code == 200


def test_the_api_gives_the_offer_and_the_budget(player):
    assert player.start("tactics", cards=8)["turns_left"] == 8
    a, b = player.game.board.pairs[0]
    view = player.flip(a, b)
    assert (view["offer"], view["turns_left"]) == (player.game.board.weights[a][b], 7)
    assert player.do("leave")["offer"] is None
    player.do("take", 409)


def test_following_hints_solves_a_puzzle_and_marks_it_assisted(player):
    view = player.start("puzzle")
    assert not view["assisted"]
    while view["status"] != "over":
        view = player.flip(*player.do("hint")["hint"]["positions"])
    assert view["score"] == view["target"] and player.view["assisted"]
    assert 'id="assisted"' in player.client.get(f"/games/{player.id}").text


def test_the_puzzle_is_offered_until_a_game_is_finished(player):
    assert 'id="learn"' in player.client.get("/").text
    player.start("puzzle", cards=6)
    player.take_best()
    assert 'id="learn"' not in player.client.get("/").text


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"mode": "versus", "opponent": "expert"}, 400),
        ({"mode": "versus", "opponent": 1}, 400),
        ({"mode": "tactics", "opponent": "easy"}, 400),
        ({"mode": "tactics", "day": "2027-01-14"}, 400),
        ({"mode": "relaxed", "cards": 7}, 400),
        ({"mode": "daily", "day": "2027-02-30"}, 400),
        ({"mode": "daily", "day": "20270114"}, 400),
        ({"mode": "daily", "day": "2027-01-16"}, 404),
        ({"mode": "daily", "day": "0001-01-01"}, 404),
        ({"mode": "daily", "day": "9999-12-31"}, 404),
    ],
)
def test_a_game_that_cannot_be_started_is_refused(player, body, status):
    assert player.api("/games", status, **body)["error"]


def test_a_roster_without_a_modes_board_says_so_and_the_daily_uses_another(player, site):
    with site.database.write() as connection:
        flat = roster_of((n, n // 2, n) for n in range(14))
        rosters_store.add_revision(connection, "flat", flat, note="", now=site.now(), offered=True)
        rosters_store.set_default(connection, "flat")
    page = player.client.get("/tactics")
    assert page.status_code == 400 and "No board of 12 cards" in page.text
    assert 'value="splatoon2"' in page.text
    assert player.start("daily")["roster"] != "flat"


@pytest.mark.database
def test_a_challenge_deals_the_same_cards_once_and_compares_the_results(player, new_player):
    player.start("tactics", cards=8)
    player.api(f"/games/{player.id}/challenge", 409)
    player.take_best(1)
    player.run_out()
    friend = new_player()
    friend.api(f"/games/{player.id}/challenge", 403)
    link = player.api(f"/games/{player.id}/challenge", 201)["id"]
    assert player.api(f"/games/{player.id}/challenge", 201)["id"] == link

    landing = friend.client.get(f"/challenges/{link}").text
    assert not any(card.weapon.name in landing for card in player.game.board.cards)
    assert player.id not in landing  # its review would show the cards
    friend.id = friend.api(f"/challenges/{link}/games", 201)["id"]
    assert (friend.game.board, friend.game.rules) == (player.game.board, player.game.rules)
    friend.take_best()
    assert friend.api(f"/challenges/{link}/games", 201)["id"] == friend.id
    assert "You beat the challenger" in friend.client.get(f"/games/{friend.id}").text
    places = player.get(f"/challenges/{link}")["places"]
    assert [(p["rank"], p["turns"], p["yours"], p["challenger"]) for p in places] == [
        (1, 4, False, False),
        (2, 8, True, True),
    ]
    player.get("/challenges/unknown", 404)


def test_the_first_result_of_a_puzzle_stands_for_both_sides(player, new_player):
    player.start("puzzle", cards=6)
    score = player.take_highest()["score"]
    link = player.api(f"/games/{player.id}/challenge", 201)["id"]
    friend = new_player()
    friend.id = friend.api(f"/challenges/{link}/games", 201)["id"]
    friend.take_highest()
    for side in (player, friend):
        assert not side.view["can_undo"]
        assert "first result stands" in side.do("undo", 409)["error"]
    assert [place["score"] for place in friend.get(f"/challenges/{link}")["places"]] == [score] * 2


def test_a_challenge_keeps_its_opening(player, new_player):
    dealt = player.start("classic", opening=True)["cards"]
    player.take_best()
    link = player.api(f"/games/{player.id}/challenge", 201)["id"]
    assert [card["state"] for card in dealt].count("up") == 2
    assert new_player().api(f"/challenges/{link}/games", 201)["cards"] == dealt


@pytest.mark.parametrize("mode", ["classic", "relaxed", "tactics", "daily", "versus"])
def test_no_mode_sends_a_face_down_card(player, site, mode):
    player.start(mode, **{"opponent": "local"} if mode == "versus" else {})
    player.flip(0)
    paths = (f"/games/{player.id}", f"/api/v1/games/{player.id}")
    sent = "".join(player.client.get(path).text for path in paths)
    shown, *hidden = games.load(site, player.id).game.board.cards
    sent = sent.replace(shown.weapon.name, "").replace(shown.main.name, "")
    assert [c for c in hidden if re.search(rf'[">]{re.escape(c.weapon.name)}["<]', sent)] == []


class TestWithFewGamesAnHour:
    @pytest.fixture
    def settings(self, home):
        return Settings(home, games_per_hour=2)

    def test_every_way_to_a_new_game_counts_against_the_limit(self, player, new_player):
        player.start("relaxed", cards=6)
        player.take_best()
        link = player.api(f"/games/{player.id}/challenge", 201)["id"]
        friend = new_player()
        friend.join(player.start("versus", opponent="friend")["id"])
        friend.do("resign")
        friend.api(f"/games/{friend.id}/rematch", 429)
        friend.api(f"/challenges/{link}/games", 429)
        friend.api("/games", 429, mode="daily")
        friend.api("/games", 429, mode="daily", day="2027-01-10")
        assert friend.view["rematch"] is None
