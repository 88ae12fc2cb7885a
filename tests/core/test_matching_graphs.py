"""networkx graphs, the lightest dead end and improving swaps, against independent answers."""

import random
import subprocess
import sys
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

from webapp.core.matching import always_clears, best_matching, tutte, worst_matching
from webapp.core.matching.alternating import improving_swaps


def random_graphs(count, sizes, weights):
    rng = random.Random(16)
    for seed in range(count):
        graph = nx.gnp_random_graph(rng.choice(sizes), rng.uniform(0.15, 0.8), seed)
        nx.set_edge_attributes(graph, {edge: rng.choice(weights) for edge in graph.edges}, "weight")
        yield graph


def all_matchings(edges):
    if not edges:
        return [[]]
    first, *rest = edges
    apart = [edge for edge in rest if not set(edge) & set(first)]
    return all_matchings(rest) + [[first, *others] for others in all_matchings(apart)]


def weight_of(graph, pairs):
    return sum(graph.edges[pair]["weight"] for pair in pairs)


@pytest.mark.parametrize("weights", [range(1, 60), (1, 2), (-2, -0.25, 0, 0.5, 1, 3.75)])
def test_a_networkx_graph_gets_what_brute_force_finds_in_its_own_labels(weights):
    for numbered in random_graphs(70, range(9), weights):
        graph = nx.relabel_nodes(numbered, lambda n: ("v", n) if n % 2 else f"v{n}")
        every = [(pairs, weight_of(graph, pairs)) for pairs in all_matchings(list(graph.edges))]
        maximal = [(len(m), w) for m, w in every if nx.is_maximal_matching(graph, set(m))]
        perfect = [weight for count, weight in maximal if 2 * count == len(graph)]

        best, worst = best_matching(graph), worst_matching(graph)
        assert nx.is_matching(graph, set(best.pairs))
        assert (best.weight, len(best.pairs)) == max((w, len(m)) for m, w in every)
        assert nx.is_maximal_matching(graph, set(worst.pairs))
        assert (len(worst.pairs), worst.weight) == min(maximal)
        clear = best_matching(graph, perfect=True)
        assert (clear and clear.weight) == max(perfect, default=None)
        assert always_clears(graph) == (len(perfect) == len(maximal))
        result = tutte(graph)
        assert result.perfect == bool(perfect)
        if not perfect:
            rest = nx.connected_components(graph.subgraph(set(graph) - result.witness))
            odd = {frozenset(part) for part in rest if len(part) % 2}
            assert odd == set(map(frozenset, result.odd_components))
            assert len(odd) > len(result.witness)


def test_an_edge_without_a_weight_weighs_one_and_a_loop_is_ignored():
    graph = nx.Graph([("a", "a"), ("a", "b"), ("c", "d", {"weight": np.int64(4)})])
    assert best_matching(graph).weight == 5


@pytest.mark.parametrize(
    ("graph", "words"),
    [
        (nx.DiGraph([(0, 1)]), "not a DiGraph"),
        (nx.MultiGraph([(0, 1)]), "not a MultiGraph"),
        (nx.Graph([(0, 1, {"weight": "3"})]), "finite number, not '3'"),
        (nx.Graph([(0, 1, {"weight": float("nan")})]), "finite number, not nan"),
    ],
)
def test_a_graph_that_has_no_answer_is_refused(graph, words):
    with pytest.raises(ValueError, match=words):
        best_matching(graph)


def test_a_matrix_does_not_import_networkx():
    code = (
        "import sys; from webapp.core import matching as m; w = [[0, 1], [1, 0]];"
        "m.best_matching(w), m.tutte(w), m.always_clears(w); sys.exit('networkx' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("weights", [range(1, 60), (1, 2), (1,)])
def test_swaps_alternate_and_gain_until_the_matching_is_a_best_one(weights):
    rng, cycles = random.Random(1), 0
    for graph in random_graphs(60, [4, 6, 7, 8, 8, 13, 20], weights):
        matrix, held = nx.to_numpy_array(graph, dtype=int).tolist(), set()
        for edge in rng.sample(list(graph.edges), len(graph.edges)):
            if rng.random() < 0.8 and nx.is_matching(graph, held | {edge}):
                held.add(edge)
        for swap in improving_swaps(matrix, held):
            edges = [tuple(sorted(edge)) for edge in pairwise(swap.walk)]
            assert len(set(swap.walk)) == len(swap.walk) - swap.is_cycle
            assert all((a in held) != (b in held) for a, b in pairwise(edges))
            after = held.symmetric_difference(edges)
            assert set(swap.after.pairs) == after and nx.is_matching(graph, after)
            assert swap.gain == weight_of(graph, after) - weight_of(graph, held)
            assert (swap.gain, len(after)) > (0, len(held))
            held, cycles = after, cycles + swap.is_cycle
        assert weight_of(graph, held) == weight_of(graph, nx.max_weight_matching(graph))
        if len(graph) <= 8:
            scores = [(weight_of(graph, m), len(m)) for m in all_matchings(list(graph.edges))]
            assert (weight_of(graph, held), len(held)) == max(scores)
        assert improving_swaps(matrix, held) == []
    assert bool(cycles) == (len(weights) > 1)
