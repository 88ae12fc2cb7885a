import re

import pytest

from tests.support.finished_games import store_trap_game
from tests.support.lab_pages import part_of

TRAPPED = [0, 5, 5, 0, 0, 1, 4, 5]


@pytest.fixture
def review_of(site, client):
    def get(moves, mode="classic", **query):
        return client.get(f"/games/{store_trap_game(site, moves, mode)}/review", query_string=query)

    return get


def test_anyone_can_open_a_finished_game_and_read_why_it_could_not_be_cleared(review_of):
    page = review_of(TRAPPED).text
    verdict = part_of(page, "verdict")
    assert part_of(page, "headline").startswith("30 points short of the target")
    assert "Turn 3 gave up the most: 20." in verdict
    assert "Turn 3 made a full clear impossible" in verdict
    assert "Without Weapon 4, these 3 cards have no partner" in verdict
    assert "Pairs taken Weapon 0 + Weapon 1 (50)Weapon 4 + Weapon 5 (40)" in part_of(page, "board")
    assert part_of(page, "to-turn-1").startswith("1–2 2 misses")


def test_a_miss_offers_to_skip_to_the_next_pair(review_of):
    assert re.search(r'id="skip-misses"[^>]*turn=3#', review_of(TRAPPED, turn=1).text)


def test_a_turn_shows_its_sum(review_of):
    verdict = part_of(review_of(TRAPPED, turn=3).text, "verdict")
    assert "Before120 − This pair50 − After50 = Given up20" in verdict


@pytest.mark.parametrize("moves", [[], [0], [0, 1]])
def test_an_unfinished_game_shows_nothing(review_of, moves):
    response = review_of(moves)
    assert response.status_code == 409
    assert not re.search(r"Weapon \d", response.text)


@pytest.mark.parametrize(("turn", "status"), [(5, 404), (-1, 404), ("x", 400)])
def test_a_turn_that_was_never_played_is_refused(review_of, turn, status):
    assert review_of(TRAPPED, turn=turn).status_code == status


def test_running_out_of_turns_is_told_apart_from_giving_up_points(review_of):
    moves = [0, 1, "leave", 0, 2, "take", *[1, 5] * 4]
    assert "still on the table, worth up to 80" in part_of(
        review_of(moves, "tactics").text, "verdict"
    )
    assert "would have given up 20" in part_of(review_of(moves, "tactics", turn=1).text, "verdict")


def test_two_players_pairs_are_told_apart(review_of):
    board = part_of(review_of([0, 2, 1, 5, 1, 3, 4, 5], "versus").text, "board")
    assert "Pairs of player 1 Weapon 0 + Weapon 2 (40)" in board
    assert "Pairs of player 2 Weapon 1 + Weapon 3 (40)Weapon 4 + Weapon 5 (40)" in board
    assert "Nothing was given up" in board


def test_a_game_resigned_before_its_first_turn_has_a_review(review_of):
    assert "worth up to 120" in part_of(review_of(["resign"], "versus").text, "verdict")
