"""The Odds coach's estimate, and that it rests only on what the player is shown."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from statistics import mean

import networkx as nx
import numpy as np
import pytest

from tests.support.forecasts import brier, calibration_error, forecasts, new_game
from tests.support.rosters import roster_of, seed_graph
from webapp.game.deal import board_of, deal
from webapp.game.graph import RosterGraph
from webapp.game.rules import MODES, Move, play, replay
from webapp.game.scoring import shared_slots
from webapp.play.coach import odds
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
    assert pair_chance(clues[0], graph) == pair_chance(clues[1], graph)


def test_the_unseen_cards_positions_change_nothing():
    board = deal(seed_graph(), 12, random.Random(1))
    mirrored = board.rearranged([0, *range(11, 0, -1)])
    assert clues_of(after(board, 0)) == clues_of(after(mirrored, 0))


def obeys(mode, graph, cards):
    """The rules' account of each mode's boards, by networkx and plain recursion."""
    board = nx.from_numpy_array(np.array(graph.weights(cards)))
    groups = [board.subgraph(group) for group in nx.connected_components(board)]
    if mode == "relaxed":
        return len(groups) > 1 and all(len(g) % 2 == 0 and nx.density(g) == 1 for g in groups)
    if len(groups) > 1 or 2 * len(nx.max_weight_matching(board, weight=None)) < len(cards):
        return False
    if mode == "classic":
        return True

    def greedy(edges):
        top = max((points for _, _, points in edges), default=0)
        return max(
            (
                top + greedy([e for e in edges if not {a, b} & {*e[:2]}])
                for a, b, w in edges
                if w == top
            ),
            default=0,
        )

    # Among matchings of equal weight, the one with the most pairs.
    for a, b, points in board.edges(data="weight"):
        board[a][b]["rank"] = 100 * points + 1
    best = nx.max_weight_matching(board, weight="rank")
    target = sum(board[a][b]["weight"] for a, b in best)
    return 2 * len(best) == len(cards) and greedy(list(board.edges(data="weight"))) < target


def enumerated(game, graph, seen, guaranteed=True):
    """The share of partners over every set of weapons that could be the unseen cards."""
    cards = game.board.cards
    shown = [cards[p] for p in seen]
    table = [cards[p] for p in seen if p not in game.taken]
    hidden = [card for card in cards if card not in shown]
    specials = sorted(card.special.key for card in hidden)
    pool = [c for c in graph.cards if c not in shown and c.special.key in specials]
    by_sub = [
        combinations([c for c in pool if c.sub == sub], count)
        for sub, count in Counter(card.sub for card in hidden).items()
    ]
    sets = [sum(choice, ()) for choice in product(*by_sub)]
    sets = [s for s in sets if sorted(card.special.key for card in s) == specials]
    if guaranteed:
        opening = [cards[p] for p in game.board.opening]
        sets = [
            s
            for s in sets
            if any(shared_slots(a, b) for a, b in combinations([*table, *s], 2))
            and not (opening and any(all(shared_slots(c, o) for o in opening) for c in s))
            and obeys(game.rules.mode, graph, [*shown, *s])
        ]
    return mean(bool(shared_slots(cards[game.first], card)) for s in sets for card in s)


def positions(graph, mode, size, unseen, games):
    """From random play: first flips that leave a number of unseen cards in this range."""
    rng = random.Random(1)
    for _ in range(games):
        game = new_game(graph, mode, size, rng)
        seen = set(game.board.opening)
        while not game.over and size - len(seen) >= min(unseen) and game.turns_left != 0:
            position = rng.choice([p for p in game.remaining if p != game.first])
            game, is_new = play(game, Move("flip", position)), position not in seen
            seen.add(position)
            if game.first is not None and is_new and size - len(seen) in unseen:
                yield game, sorted(seen)


@pytest.mark.parametrize("mode", ["classic", "opening", "relaxed", "tactics"])
def test_in_the_last_few_cards_the_chance_is_that_of_enumeration(mode):
    graph, mattered = seed_graph(), 0
    for game, seen in positions(graph, mode, 8, range(1, 5), games=16):
        expected = enumerated(game, graph, seen)
        assert pair_chance(clues_of(game), graph) == pytest.approx(expected)
        mattered += abs(expected - enumerated(game, graph, seen, guaranteed=False)) > 0.02
    assert mattered or mode == "opening"  # which has its own test


@pytest.mark.parametrize("mode", ["classic", "opening", "relaxed", "tactics"])
def test_a_sample_of_boards_comes_near_enumeration(mode, monkeypatch):
    monkeypatch.setattr(odds, "SEARCH_WIDTHS", (8, 2000))
    monkeypatch.setattr(odds, "FEW_UNSEEN", 0)
    graph = seed_graph("splatoon1")
    for game, seen in positions(graph, mode, 8, [5], games=3):
        expected = enumerated(game, graph, seen)
        assert pair_chance(clues_of(game), graph) == pytest.approx(expected, abs=0.03)


def test_no_unseen_card_pairs_with_both_cards_of_the_opening():
    # The last card is "cy3" or "ay3", and "ay3" would pair with both "ax1" and "by2".
    graph = RosterGraph(roster_of(["ax1", "by2", "dx4", "ez4", "fz2", "cy3", "ay3"]))
    board = board_of(graph, range(6))
    flips = 2, 4, 3, 1, 0
    assert pair_chance(clues_of(after(board, *flips)), graph) == 0.5
    assert pair_chance(clues_of(after(replace(board, opening=(0, 1)), *flips)), graph) == 0


def test_the_last_unseen_card_must_pair_if_the_game_goes_on():
    # The tallies allow "cy2", and so does the deal, but the game would then have ended.
    graph = RosterGraph(roster_of(["ax1", "bx3", "dx2", "ex4", "fx5", "ay2", "cy2"]))
    game = after(board_of(graph, range(6)), 1, 2, 3, 4, 0)
    assert enumerated(game, graph, range(5), guaranteed=False) == 0.5
    assert pair_chance(clues_of(game), graph) == 1


@pytest.mark.parametrize("size", [12, 20])
def test_a_large_relaxed_board_has_an_estimate_from_the_first_flip(size):
    graph = seed_graph("splatoon3")
    for game, _ in positions(graph, "relaxed", size, [size - 1], games=4):
        assert 0 < pair_chance(clues_of(game), graph) < 1


def test_there_is_no_chance_without_a_first_card_and_an_unseen_one():
    graph = RosterGraph(roster_of(["ax1", "by2", "cz3", "dx4", "ey5", "fz6"]))
    board = board_of(graph, range(6))
    for flips in ((), (0, 1), (0, 1, 2, 3, 4, 5, 0)):
        assert pair_chance(clues_of(after(board, *flips)), graph) is None
    assert clues_of(after(board, 0, 1, 0)).unseen == 4


def test_over_simulated_games_the_odds_are_near_the_truth_and_beat_a_blind_guess():
    said, truth, _ = forecasts(seed_graph(), "classic", games=20)
    assert calibration_error(said, truth) < 0.04
    assert brier(said, truth) < brier(truth.mean(), truth)
