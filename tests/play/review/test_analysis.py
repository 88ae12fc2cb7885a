import networkx as nx
import numpy as np
import pytest

from tests.support.finished_games import TRAP, random_games, trap_game
from webapp.game.graph import RosterGraph
from webapp.play.review.analysis import Blockage, review

GRAPH = RosterGraph(TRAP)


def table(game, gone):
    graph = nx.Graph(np.array(game.board.weights))
    graph.remove_nodes_from(gone)
    return graph


def most_pairs(graph):
    return len(nx.max_weight_matching(graph, maxcardinality=True))


def test_the_marked_turn_is_the_first_without_a_full_clear_and_its_witness_holds():
    marked = 0
    for game in random_games("classic", 40, size=12):
        found = review(game)
        assert bool(found.blockage) == (len(game.taken) < 12)
        if step := found.blocking_turn:
            marked += 1
            before, after = table(game, step.gone), table(game, {*step.gone, *step.pair})
            assert 2 * most_pairs(before) == len(before)
            assert len(after) - 2 * most_pairs(after) == found.blockage.stranded > 0
            after.remove_nodes_from(found.blockage.witness)
            odd = [sorted(part) for part in nx.connected_components(after) if len(part) % 2]
            assert sorted(odd) == sorted(map(list, found.blockage.odd_groups))
    assert 0 < marked < 40


def test_a_tempting_pair_gives_up_points_and_leaves_three_cards_waiting_for_one():
    found = review(trap_game(GRAPH, [0, 5, 0, 1, 4, 5]))
    assert found.board.target == 120
    assert [step.loss for step in found.turns] == [0, 20, 10]
    assert found.blocking_turn.number == 2
    assert found.blockage == Blockage((4,), ((2,), (3,), (5,)))
    assert found.stranded == [2, 3]


def test_a_player_who_reaches_the_target_is_shown_their_own_pairs_as_the_best():
    ties = 0
    for game in random_games("relaxed", 60):
        if game.score == game.board.target:
            found = review(game)
            assert set(map(frozenset, found.best_pairs)) == set(map(frozenset, found.pairs_of(0)))
            ties += {tuple(sorted(pair)) for pair in found.best_pairs} != set(game.board.pairs)
    assert ties


def test_an_unfinished_game_is_not_reviewed():
    with pytest.raises(ValueError, match="once it is over"):
        review(trap_game(GRAPH, [0, 1]))
