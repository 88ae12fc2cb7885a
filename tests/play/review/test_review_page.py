import re

import pytest

from tests.support.finished_games import store_trap_game
from tests.support.lab_pages import part_of

TRAPPED = [0, 5, 5, 0, 0, 1, 4, 5]
# In Tactics: every card seen and one turn left, with 0-1 for 50 and 0-2 for 40 on the table.
LAST_TURN = [0, 3, 1, 2, 0, 4, 0, 5, 0, 5]


@pytest.fixture
def review_of(site, client):
    def get(moves, mode="classic", **query):
        return client.get(f"/games/{store_trap_game(site, moves, mode)}/review", query_string=query)

    return get


def test_anyone_can_open_a_finished_game_and_read_why_it_fell_short(review_of):
    page = review_of(TRAPPED).text
    verdict = part_of(page, "verdict")
    assert verdict.startswith("30 points short of the target")
    assert "A gamble on turn 3 cost 20 of the 30 points lost" in verdict
    assert "After turn 3 the table could no longer be cleared. Why?" in verdict
    assert "Without Weapon 4, these 3 cards have no partner" in part_of(page, "why")
    assert "Pairs taken Weapon 0 + Weapon 1 (50)Weapon 4 + Weapon 5 (40)" in part_of(page, "board")
    assert part_of(page, "to-turn-1").startswith("1 A look at new cards 2 A miss with nothing new")
    assert "matching" not in part_of(page, "board") and 'id="to-game"' not in page


def test_the_witness_is_folded_unless_the_address_asks_for_it(review_of):
    for query, is_open in ({}, False), ({"show": "witness"}, True):
        assert ('id="why" open' in review_of(TRAPPED, turn=3, **query).text) == is_open


def test_a_miss_offers_to_skip_to_the_next_pair(review_of):
    assert re.search(r'id="skip-misses"[^>]*turn=3#', review_of(TRAPPED, turn=1).text)


def test_a_gamble_names_the_safe_card_and_shows_its_sum(review_of):
    verdict = part_of(review_of(TRAPPED, turn=3, show="before").text, "verdict")
    assert "Card 6 was safe to turn" in verdict
    assert "Before120 − This pair50 − After50 = Points lost20" in verdict


@pytest.mark.parametrize("moves", [[], [0], [0, 1]])
def test_an_unfinished_game_shows_nothing(review_of, moves):
    response = review_of(moves)
    assert response.status_code == 409
    assert not re.search(r"Weapon \d", response.text)


@pytest.mark.parametrize(("turn", "status"), [(5, 404), (-1, 404), ("x", 400)])
def test_a_turn_that_was_never_played_is_refused(review_of, turn, status):
    assert review_of(TRAPPED, turn=turn).status_code == status


@pytest.mark.parametrize(
    ("ending", "headline", "sentence"),
    [
        ([0, 1, "leave"], "Left on the table −50", "Taking it would have saved 50."),
        ([0, 1, "take"], "A sound pair", "It cost nothing, and the game ended on 50."),
        ([0, 2, "take"], "No turn to spare −10", "Taking it was right, but a 50-point pair was on"),
        ([0, 3], "A costly miss −50", "fell from 50 to 0."),
    ],
)
def test_the_last_turn_is_judged_as_the_last(review_of, ending, headline, sentence):
    verdict = part_of(review_of(LAST_TURN + ending, "tactics", turn=6).text, "verdict")
    assert verdict.startswith(headline) and sentence in verdict


def test_versus_shows_each_sides_points_under_its_own_name(player):
    player.start("versus", opponent="hard")
    while not any(player.game.scores) and not player.game.over:
        player.miss()
    if not player.game.over:
        player.do("resign")
    page = player.client.get(f"/games/{player.id}/review").text
    assert part_of(page, "figures").startswith(f"You 0 Computer {player.game.score} Turns")
    assert part_of(page, "about").startswith("Versus Hard")
    assert f'id="to-game" class="button primary" href="/games/{player.id}"' in page
    player.get(f"/games/{player.id}/review", 409)


def test_a_game_resigned_before_its_first_turn_has_a_review(review_of):
    assert "Player 1 resigned." in part_of(review_of(["resign"], "versus").text, "verdict")


def test_the_api_gives_each_turns_verdict_and_loss(site, player):
    fields = "number", "positions", "points", "taken", "verdict", "loss"
    turns = [
        (1, [5, 0], 0, False, "look", 0),
        (2, [0, 1], 50, True, "gamble", 20),
        (3, [4, 5], 40, True, "gamble", 10),
    ]
    assert player.get(f"/games/{store_trap_game(site, TRAPPED[2:])}/review") == {
        "score": 90,
        "target": 120,
        "turns": [dict(zip(fields, turn, strict=True)) for turn in turns],
    }
    player.get(f"/games/{store_trap_game(site, [0, 1])}/review", 409)


def test_todays_daily_is_reviewed_by_its_player_alone(player, new_player):
    player.play_daily(pairs=2)
    assert len(player.get(f"/games/{player.id}/review")["turns"]) == 12
    new_player().get(f"/games/{player.id}/review", 403)
    assert "Only you can open" in player.client.get(f"/games/{player.id}/review").text


def test_the_review_keeps_the_tabs_and_marks_that_of_its_game(player):
    player.play_daily(pairs=1)
    page = player.client.get(f"/games/{player.id}/review").text
    assert '<a href="/daily" aria-current="page">' in page and 'href="/ladder"' in page
