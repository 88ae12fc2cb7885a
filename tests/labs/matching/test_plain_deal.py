import random

import networkx as nx
import numpy as np
import pytest

from tests.support.rosters import seed_graph
from webapp.core.matching import tutte
from webapp.game.deal import NoBoard
from webapp.game.graph import RosterGraph
from webapp.game.roster import Roster
from webapp.labs.matching.plain_deal import check_all_subsets, deal_plainly, grow_plainly

GRAPH = seed_graph()


def as_networkx(nodes):
    return nx.Graph(np.array(GRAPH.weights([GRAPH.cards[node] for node in nodes])))


def can_be_cleared(graph):
    return 2 * len(nx.max_weight_matching(graph, maxcardinality=True)) == len(graph)


def test_the_all_subsets_check_agrees_with_networkx_and_its_witness_holds():
    verdicts = set()
    for seed in range(25):
        graph = nx.gnp_random_graph(6, 0.4, seed)
        witness = check_all_subsets(nx.to_numpy_array(graph, dtype=int))
        verdicts.add(witness is None)
        assert (witness is None) == can_be_cleared(graph)
        if witness is not None:
            graph.remove_nodes_from(witness)
            assert sum(len(part) % 2 for part in nx.connected_components(graph)) > len(witness)
    assert verdicts == {True, False}


def test_each_card_is_a_new_neighbour_of_an_earlier_one():
    for seed in range(30):
        nodes, sources = grow_plainly(GRAPH, 12, random.Random(seed))
        assert len(set(nodes)) == 12
        assert sources[0] is None
        for position, source in enumerate(sources[1:], 1):
            assert source < position
            assert nodes[position] in GRAPH.neighbours(nodes[source])


def test_the_plain_method_starts_again_until_a_board_can_be_cleared():
    rng = random.Random(1)
    deals = [deal_plainly(GRAPH, 6, rng, lambda weights: tutte(weights).witness) for _ in range(80)]
    assert max(map(len, deals)) > 1
    for *failed, last in deals:
        assert can_be_cleared(as_networkx(last.nodes))
        assert not any(can_be_cleared(as_networkx(attempt.nodes)) for attempt in failed)


def test_the_plain_method_gives_up_when_no_board_passes():
    with pytest.raises(NoBoard, match="200 boards"):
        deal_plainly(GRAPH, 6, random.Random(1), lambda weights: frozenset())


def test_a_roster_too_small_for_the_board_is_refused():
    tiny = RosterGraph(Roster("Tiny", "", GRAPH.roster.weapons[:4], GRAPH.roster.parts))
    with pytest.raises(NoBoard, match="no 6 weapons"):
        deal_plainly(tiny, 6, random.Random(1))
