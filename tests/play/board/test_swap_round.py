"""The swap round through the JSON API and through plain forms."""

import re

import pytest

from tests.support.games import pairs_that_fall_short, way_to_target
from tests.support.pages import HTMX, forms_in, game_id_in


def page_of(player):
    return player.client.get(f"/games/{player.id}").text


def dealt_by_form(player, **form):
    player.id = player.post_form("/games", **form).location.rpartition("/")[2]
    return player.view


@pytest.fixture
def swapping(player):
    player.start("classic", swaps=True)
    player.fall_short()
    return player


@pytest.mark.database
def test_a_game_goes_from_flips_through_swaps_to_par(player):
    view = player.start("classic", swaps=True)
    assert [view[key] for key in ("phase", "rows", "fewest_swaps", "over_par", "stars")] == [
        "flip",
        None,
        None,
        None,
        None,
    ]
    view = player.fall_short()
    points = player.game.board.weights
    assert (view["phase"], view["status"], view["reach"]) == ("swap", "playing", None)
    assert sorted(card for row in view["rows"] for card in row) == list(range(12))
    assert [card["position"] for card in view["cards"] if "weapon" in card] == list(range(12))
    assert view["score"] == sum(points[a][b] for a, b in view["rows"]) < view["target"]
    end = player.swap_to_target()
    assert (end["status"], end["score"], end["over_par"], end["stars"]) == (
        "over",
        end["target"],
        0,
        3,
    )
    assert end["swaps"] == end["fewest_swaps"] == view["fewest_swaps"]


def test_a_hint_is_paid_for_once_and_costs_stars(swapping):
    first, again = swapping.do("hint"), swapping.do("hint")
    assert first["hint"] == again["hint"] and first["hint"]["action"] == "swap"
    assert (again["hints"], again["assisted"]) == (1, True)
    end = swapping.swap_to_target()
    assert (end["over_par"], end["stars"], end["hint"]) == (1, 1, None)


def test_bad_swaps_are_refused_and_change_nothing(swapping):
    before = swapping.view
    swapping.do("swap", 409, positions=before["rows"][0])
    for positions in None, [1], [1, 2, 3], [1, "2"], [True, 2], [3, 3], [0, 12], [-1, 0], "01":
        swapping.do("swap", 400, positions=positions)
    swapping.do("flip", 409, position=0)
    assert swapping.view == before


def test_only_classic_and_relaxed_take_swaps_and_the_api_has_none_by_default(player):
    assert player.start("classic")["phase"] is None
    assert player.start("relaxed", swaps=True)["phase"] == "flip"
    for mode in "tactics", "puzzle", "versus":
        player.api("/games", 400, mode=mode, swaps=True)


def test_the_pages_deal_the_swap_round_unless_the_original_rules_are_ticked(player):
    for path in "/", "/relaxed":
        assert player.get(f"/games/{game_id_in(player.client.get(path).text)}")["phase"] == "flip"
    assert dealt_by_form(player, mode="tactics")["phase"] is None
    assert dealt_by_form(player, mode="classic", original="on")["phase"] is None
    again = [values for action, values in forms_in(page_of(player)) if action == "/games"][-1]
    assert dealt_by_form(player, **again)["phase"] is None


def test_the_last_roster_chosen_is_remembered_in_every_mode(player):
    player.client.get("/puzzle")
    dealt_by_form(player, mode="tactics", roster="splatoon3")
    for path in "/", "/puzzle", "/relaxed":
        assert (
            player.get(f"/games/{game_id_in(player.client.get(path).text)}")["roster"]
            == "splatoon3"
        )
    assert dict(forms_in(player.client.get("/versus").text))["/games"]["roster"] == "splatoon3"


def test_no_flip_is_called_a_cost_or_a_gamble_and_finishing_is_not_scolded(player):
    dealt_by_form(player, mode="classic")
    pages = [page_of(player)]
    for pair in pairs_that_fall_short(player.game):
        player.flip(*pair)
        pages.append(page_of(player))
    player.do("finish")
    pages.append(page_of(player))
    assert re.search(r"\d pairs made!", pages[-1])
    assert [
        word for page in pages for word in re.findall("(?i)gamble|in reach|cost|so close", page)
    ] == []


def test_only_a_players_first_swap_round_is_guided(swapping):
    assert "is-guide-0" in page_of(swapping)
    assert swapping.swap_to_target()["assisted"] is False
    swapping.start("classic", swaps=True)
    view = swapping.fall_short()
    page = page_of(swapping)
    assert "is-guide-0" not in page
    assert f"{view['target'] - view['score']} point" in page
    assert f"It can be done in {view['fewest_swaps']} swap" in page


def test_a_swap_by_plain_forms_takes_two_posts_and_a_repeat_is_refused(swapping):
    moves, (a, b) = f"/games/{swapping.id}/moves", way_to_target(swapping.game)[0]
    version = swapping.game.version
    chosen = swapping.post_form(moves, chosen="", position=a, version=version).text
    assert swapping.game.version == version
    form = dict(forms_in(chosen))[moves]
    assert form["chosen"] == str(a)
    statuses = [swapping.post_form(moves, HTMX, **form, position=b).status_code for _ in range(2)]
    assert statuses == [200, 409] and swapping.game.swaps == 1


def test_a_challenge_keeps_the_swap_round_and_ranks_by_par(swapping, new_player):
    swapping.do("hint")
    swapping.swap_to_target()
    challenge, friend = swapping.api(f"/games/{swapping.id}/challenge", 201)["id"], new_player()
    friend.id = friend.api(f"/challenges/{challenge}/games", 201)["id"]
    friend.fall_short()
    assert "is-guide-0" not in page_of(friend)
    friend.swap_to_target()
    places = friend.get(f"/challenges/{challenge}")["places"]
    assert [(place["yours"], place["over_par"]) for place in places] == [(True, 0), (False, 1)]
