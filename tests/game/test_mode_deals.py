import random
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from tests.support.rosters import roster_of, seed_graph
from webapp.game.deal import SIZES, NoBoard
from webapp.game.graph import RosterGraph
from webapp.game.mode_deals import deal_for, greedy_score

ROSTERS = ["splatoon1", "splatoon2", "splatoon3"]


def greedy_scores(weights, left):
    """What every order of taking a highest pair scores."""
    pairs = [(weights[a][b], {a, b}) for a, b in combinations(left, 2) if weights[a][b]]
    highest = max((points for points, _ in pairs), default=0)
    rests = (left - cards for points, cards in pairs if points == highest)
    return {highest + rest for cards in rests for rest in greedy_scores(weights, cards)} or {0}


def test_the_greedy_score_is_the_best_over_all_ways_to_break_ties():
    rng = np.random.default_rng(1)
    for _ in range(150):
        upper = np.triu(rng.choice([0, 0, 0, 3, 3, 4], (8, 8)), 1)
        weights = (upper + upper.T).tolist()
        assert greedy_score(weights) == max(greedy_scores(weights, set(range(8))))


@pytest.mark.parametrize("roster", ROSTERS)
def test_a_tactics_target_clears_the_table_and_greed_falls_short_of_it(roster):
    rng = random.Random(2)
    for size in SIZES:
        board = deal_for("tactical", seed_graph(roster), size, rng)
        graph = nx.from_numpy_array(np.array(board.weights))
        best = sum(board.weights[a][b] for a, b in nx.max_weight_matching(graph))
        assert nx.is_connected(graph) and len(set(board.cards)) == size == 2 * len(board.pairs)
        assert greedy_score(board.weights) < board.target == board.best_clear == best


@pytest.mark.parametrize("roster", ROSTERS)
def test_a_relaxed_board_is_several_even_groups_within_which_all_cards_pair(roster):
    rng = random.Random(3)
    for size in SIZES:
        board = deal_for("clearing", seed_graph(roster), size, rng)
        graph = nx.from_numpy_array(np.array(board.weights))
        groups = [graph.subgraph(nodes) for nodes in nx.connected_components(graph)]
        assert len(set(board.cards)) == size and len(groups) > 1
        assert all(len(group) % 2 == 0 and nx.density(group) == 1 for group in groups)


@pytest.mark.parametrize(("kind", "words"), [("tactical", "trap"), ("clearing", "strand")])
def test_a_roster_in_which_everything_pairs_alike_is_refused_with_the_reason(kind, words):
    graph = RosterGraph(roster_of((n, "same", n) for n in range(30)))
    with pytest.raises(NoBoard, match=words):
        deal_for(kind, graph, 12, random.Random(4))
