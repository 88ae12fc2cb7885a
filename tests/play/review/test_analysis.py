import random

import networkx as nx
import numpy as np
import pytest

from tests.support.finished_games import TRAP, played_at_random, trap_game
from tests.support.rosters import seed_graph
from webapp.game.graph import RosterGraph
from webapp.game.mode_deals import deal_for
from webapp.game.rules import MODES
from webapp.play.review.analysis import Blockage, review

GRAPH = RosterGraph(TRAP)


def games_of(mode, count, size=12):
    rng = random.Random(mode)
    for _ in range(count):
        yield played_at_random(deal_for(MODES[mode].boards, seed_graph(), size, rng), rng, mode)


def table(game, gone):
    graph = nx.Graph(np.array(game.board.weights))
    graph.remove_nodes_from(gone)
    return graph


def best_of(graph):
    return sum(graph.edges[pair]["weight"] for pair in nx.max_weight_matching(graph))


def most_pairs(graph):
    return len(nx.max_weight_matching(graph, maxcardinality=True))


@pytest.mark.parametrize("size", [6, 12, 24])
def test_the_losses_of_a_game_played_to_its_end_add_up_to_target_minus_score(size):
    losses = []
    for game in games_of("classic", 240 // size, size):
        losses.append(sum(step.loss for step in review(game).turns))
        assert losses[-1] == game.board.target - game.score
    assert max(losses) > 0


@pytest.mark.parametrize("mode", MODES)
def test_in_every_mode_each_loss_is_what_networkx_says_and_nothing_goes_missing(mode):
    for game in games_of(mode, 8):
        found, gone = review(game), set()
        for step in found.taken:
            before = best_of(table(game, gone))
            gone |= set(step.pair)
            assert step.loss == before - step.turn.points - best_of(table(game, gone))
        assert found.score == found.running_scores[-1] == game.score
        assert found.unplayed.weight == best_of(table(game, game.taken))
        assert found.score + found.lost + found.unplayed.weight == game.board.target
        assert found.ceilings[-1] == game.board.target - found.lost


def test_the_marked_turn_is_the_first_without_a_full_clear_and_its_witness_holds():
    marked = 0
    for game in games_of("classic", 40):
        found = review(game)
        assert sum(bool(step.blockage) for step in found.turns) == (len(game.taken) < 12)
        if step := found.blocking_turn:
            marked += 1
            before, after = table(game, step.gone), table(game, {*step.gone, *step.pair})
            assert 2 * most_pairs(before) == len(before)
            assert len(after) - 2 * most_pairs(after) == step.blockage.stranded > 0
            after.remove_nodes_from(step.blockage.witness)
            odd = [sorted(part) for part in nx.connected_components(after) if len(part) % 2]
            assert sorted(odd) == sorted(map(list, step.blockage.odd_groups))
    assert 0 < marked < 40


def test_a_tempting_pair_gives_up_points_and_leaves_three_cards_waiting_for_one():
    found = review(trap_game(GRAPH, [0, 5, 0, 1, 4, 5]))
    assert found.board.target == 120
    assert [step.loss for step in found.turns] == [0, 20, 10]
    assert found.blocking_turn.number == 2
    assert found.blocking_turn.blockage == Blockage((4,), ((2,), (3,), (5,)))
    assert found.stranded == [2, 3]


def test_a_pair_left_on_the_table_loses_nothing_but_has_its_price():
    moves = [0, 1, "leave", 0, 2, "take", 1, 3, "take", 4, 5, "take"]
    left = review(trap_game(GRAPH, moves, "tactics")).turns[0]
    assert (left.loss, left.cost, left.blockage) == (0, 20, None)


def test_a_player_who_reaches_the_target_is_shown_their_own_pairs_as_the_best():
    ties = 0
    for game in games_of("relaxed", 60, size=8):
        if game.score == game.board.target:
            found = review(game)
            assert set(map(frozenset, found.best.pairs)) == set(map(frozenset, found.pairs_of(0)))
            ties += found.best.pairs != game.board.pairs
    assert ties


def test_an_unfinished_game_is_not_reviewed():
    with pytest.raises(ValueError, match="once it is over"):
        review(trap_game(GRAPH, [0, 1]))
