import random
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from tests.support.brute_force import Moment, moments_of, most_points
from tests.support.finished_games import random_games
from tests.support.rosters import roster_of, seed_graph
from webapp.game import reach
from webapp.game.deal import deal, deal_with_opening
from webapp.game.graph import RosterGraph
from webapp.game.players import Style, simulate
from webapp.game.rules import MODES, Game, Move, play, rewound
from webapp.game.verdicts import Verdict, judge
from webapp.game.view import view_of

SOLO = [mode for mode, rules in MODES.items() if rules.players == 1]


def test_verdicts_and_losses_follow_their_definitions_and_add_up_in_every_solo_mode():
    found = set()
    for game in (game for mode in SOLO for game in random_games(mode, 30)):
        judged = [(step.verdict, step.loss) for step in judge(game)]
        assert judged == [(moment.verdict, moment.loss) for moment in moments_of(game)]
        assert sum(loss for _, loss in judged) == game.board.target - game.score
        found |= {verdict for verdict, _ in judged}
    assert found == set(Verdict)


@pytest.mark.parametrize("mode", ["classic", "relaxed", "tactics"])
def test_the_view_has_the_reach_after_every_move_and_an_offer_leaves_it_alone(mode):
    for finished in random_games(mode, 12, size=10):
        game = Game(finished.board, finished.rules)
        assert view_of(game).reach == game.board.target
        for move in finished.moves:
            before = view_of(game).reach
            view = view_of(game := play(game, move))
            decided = len(game.turns) - bool(game.offer)
            assert view.reach == Moment(finished, decided + 1).reach
            assert view.loss == before - view.reach
        assert view.reach == game.score


@pytest.mark.parametrize("mode", ["puzzle", "versus"])
def test_a_puzzle_and_versus_have_no_reach(mode):
    assert view_of(next(random_games(mode, 1))).reach is None


def test_dummies_and_the_subset_search_agree_on_large_tables():
    rng = random.Random(1)
    for limit in range(3, 9):
        board = deal(seed_graph(), 18, rng)
        found = reach.best_left(board, frozenset(), limit)
        searched = reach._search_within([list(row) for row in board.weights], limit)
        assert found.weight == sum(board.weights[a][b] for a, b in searched)
        assert len(found.pairs) <= limit
        assert nx.is_matching(nx.Graph(np.array(board.weights)), set(found.pairs))


def test_a_flip_that_leaves_the_table_alone_runs_no_matching():
    finished = next(game for game in random_games("classic", 9, 12) if judge(game)[0].loss)
    view_of(game := rewound(finished, 1))
    solved = reach._solve.cache_info().misses
    view_of(play(game, Move("flip", game.remaining[0])))
    assert reach._solve.cache_info().misses == solved


@pytest.mark.parametrize("size", [8, 12, 20])
def test_an_opening_has_no_partner_in_common_so_care_always_reaches_the_target(size):
    rng = random.Random(size)
    for _ in range(240 // size):
        board = deal_with_opening(seed_graph(), size, rng)
        graph = nx.Graph(np.array(board.weights))
        assert nx.shortest_path_length(graph, *board.opening) > 2
        game = simulate(board, Style.CAREFUL, rng)
        assert game.score == board.target
        assert {step.verdict for step in judge(game)} == {"look", "sound"}


def test_a_roster_too_dense_for_an_opening_plays_without():
    graph = RosterGraph(roster_of([f"M{part}{part}" for part in "abcdefgh"]))
    assert deal_with_opening(graph, 6, random.Random(1)).opening == ()


def test_the_opening_is_up_until_the_first_flip_and_stays_seen():
    board = deal_with_opening(seed_graph(), 12, random.Random(1))
    game = Game(board, MODES["classic"])
    assert tuple(card.position for card in view_of(game).cards if card.card) == board.opening
    other = min(set(range(12)).difference(board.opening))
    cards = view_of(play(game, Move("flip", other))).cards
    assert [card.position for card in cards if card.card] == [other]
    assert {card.position for card in cards if card.seen} == {other, *board.opening}
    turned = board.rearranged(range(11, -1, -1))
    assert turned.opening == tuple(11 - position for position in board.opening)


@pytest.mark.parametrize("mode", SOLO)
def test_a_rewound_game_stands_where_the_turn_began(mode):
    for game in random_games(mode, 4):
        for moment in moments_of(game):
            earlier = rewound(game, moment.number - 1)
            assert (earlier.score, earlier.seen) == (moment.score, moment.seen)
            assert (earlier.over, earlier.offer, earlier.first) == (False, None, None)


@pytest.mark.parametrize("mode", SOLO)
def test_every_simulated_player_finishes_and_none_beats_the_best(mode):
    rng = random.Random(2)
    for game in random_games(mode, 3):
        best = most_points(game.board.weights, frozenset(range(8)), 4)
        for style in Style:
            for memory in 0, 2, None:
                played = simulate(game.board, style, rng, memory, mode)
                assert played.over and played.score <= best


def test_the_greedy_player_always_takes_a_highest_pair():
    board = replace(next(random_games("classic", 1, 12)).board, opening=())
    for moment in moments_of(simulate(board, Style.GREEDY, random.Random(3))):
        assert moment.turn.points == most_points(board.weights, moment.table, 1)
