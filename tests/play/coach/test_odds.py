"""The Odds coach's estimate, and that it rests only on what the player is shown."""

import random
from itertools import combinations
from statistics import mean

import pytest

from tests.benchmarks.odds import brier, calibration_error, forecasts
from tests.support.rosters import roster_of, seed_graph
from webapp.game.deal import board_of, deal
from webapp.game.graph import RosterGraph
from webapp.game.rules import MODES, Move, replay
from webapp.game.scoring import shared_slots
from webapp.play.coach.odds import clues_of, pair_chance


def after(board, *positions):
    return replay(board, MODES["classic"], [Move("flip", position) for position in positions])


def test_two_boards_that_look_alike_get_the_same_odds():
    graph = RosterGraph(roster_of(["ax1", "ay2", "bx3", "cy3", "dy3", "ex2", "fz4", "gz4"]))
    one, other = board_of(graph, [0, 1, 2, 3, 6, 7]), board_of(graph, [0, 7, 6, 5, 4, 3])
    # Both hide the subs x, y, y, z, z and the specials 2, 3, 3, 4, 4, but on different weapons.
    partners = [sum(points > 0 for points in board.weights[0]) for board in (one, other)]
    assert partners == [2, 1]
    clues = [clues_of(after(board, 0)) for board in (one, other)]
    assert clues[0] == clues[1]
    assert pair_chance(clues[0], graph.roster) == pair_chance(clues[1], graph.roster)


def test_the_unseen_cards_positions_change_nothing():
    board = deal(seed_graph(), 12, random.Random(1))
    mirrored = board.rearranged([0, *range(11, 0, -1)])
    assert clues_of(after(board, 0)) == clues_of(after(mirrored, 0))


@pytest.mark.parametrize("seed", range(8))
def test_the_chance_is_the_average_over_every_set_that_fits_the_clues(seed):
    rng = random.Random(seed)
    kits = [(rng.randrange(5), rng.randrange(3), rng.randrange(4)) for _ in range(16)]
    graph = RosterGraph(roster_of(kits))
    board = deal(graph, 8, rng)
    seen, unseen = board.cards[:3], board.cards[3:]

    def look(cards):
        return sorted(card.sub.key for card in cards), sorted(card.special.key for card in cards)

    others = [card for card in graph.cards if card not in seen]
    expected = mean(
        bool(shared_slots(seen[2], card))
        for cards in combinations(others, 5)
        if look(cards) == look(unseen)
        for card in cards
    )
    assert pair_chance(clues_of(after(board, 0, 1, 2)), graph.roster) == pytest.approx(expected)


def test_there_is_no_chance_without_a_first_card_and_an_unseen_one():
    graph = RosterGraph(roster_of(["ax1", "by2", "cz3", "dx4", "ey5", "fz6"]))
    board = board_of(graph, range(6))
    for flips in ((), (0, 1), (0, 1, 2, 3, 4, 5, 0)):
        assert pair_chance(clues_of(after(board, *flips)), graph.roster) is None
    assert clues_of(after(board, 0, 1, 0)).unseen == 4


def test_over_simulated_games_the_odds_are_near_the_truth_and_beat_a_blind_guess():
    said, truth, _ = forecasts(seed_graph(), "classic", games=30)
    assert calibration_error(said, truth) < 0.04
    assert brier(said, truth) < brier(truth.mean(), truth)
