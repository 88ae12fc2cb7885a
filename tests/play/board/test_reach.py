import re

import pytest

from tests.support.games import two_cards
from tests.support.lab_pages import part_of
from webapp.game.reach import best_left


def page_of(player):
    return player.client.get(f"/games/{player.id}").text


def test_the_api_deals_an_opening_only_when_asked(player):
    for options, up in ({}, 0), ({"opening": False}, 0), ({"opening": True}, 2):
        view = player.start("classic", **options)
        assert [card["state"] for card in view["cards"]].count("up") == up
        assert (view["version"], view["turns"], view["reach"]) == (0, 0, view["target"])


@pytest.mark.parametrize(
    ("body", "cause"),
    [({"mode": "tactics", "opening": True}, "Only Classic"), ({"opening": 1}, "true or false")],
)
def test_a_wrong_opening_is_refused(player, body, cause):
    assert cause in player.api("/games", 400, **body)["error"]


def test_the_pages_always_start_classic_from_an_opening(player):
    dealt = player.post_form("/games", mode="classic").location
    for address in dealt, "/":
        assert player.client.get(address).text.count('data-state="up"') == 2


def test_a_costly_pair_shows_its_cost_and_the_result_names_the_turn(player):
    player.start("tactics", cards=8)
    board = player.game.board
    costs = {
        (a, b): board.target - row[b] - best_left(board, frozenset((a, b))).weight
        for a, row in enumerate(board.weights)
        for b in range(a)
        if row[b]
    }
    pair = max(costs, key=costs.get)
    player.flip(*pair)
    assert 'id="cost"' not in page_of(player)
    reach = player.do("take")["reach"]
    assert f"It cost {costs[pair]}: the reach falls to {reach}." in page_of(player)
    assert f'id="reach">{board.target - costs[pair]}<' in page_of(player)
    for rest in best_left(board, frozenset(pair)).pairs:
        player.flip(*rest)
        player.do("take")
    page = page_of(player)
    assert part_of(page, "why").startswith(f"Turn 1 cost {costs[pair]} point")
    assert re.search(r'id="review" class="button small" href="[^"]*/review\?turn=1#', page)
    assert part_of(page, "result").count("Review") == 1


def test_running_out_of_turns_is_never_just_so_close(player):
    player.start("tactics", cards=24)
    board = player.game.board
    *taken, last = sorted(board.pairs, key=lambda pair: -board.weights[pair[0]][pair[1]])
    for _ in range(24 - len(taken)):
        player.flip(*two_cards(player.game, pairing=False))
    for pair in taken:
        player.flip(*pair)
        view = player.do("take")
    assert view["score"] >= 0.85 * view["target"] and player.game.remaining == list(last)
    result = part_of(page_of(player), "result")
    assert "Out of turns" in result and "So close" not in result
