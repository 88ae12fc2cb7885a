import random
import subprocess
import sys
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from tests.support.server import CHECKOUT
from webapp.core.matching import best_matching, perfect, tutte


def random_weights(rng, size):
    density, top = rng.choice([0.1, 0.2, 0.35, 0.7]), rng.choice([1, 3, 100])
    weights = [[0] * size for _ in range(size)]
    for a, b in combinations(range(size), 2):
        if rng.random() < density:
            weights[a][b] = weights[b][a] = rng.randint(1, top)
    return weights


def every_matching(weights, free):
    if not free:
        yield []
        return
    first, *rest = free
    yield from every_matching(weights, rest)
    for partner in rest:
        if weights[first][partner]:
            for others in every_matching(weights, [v for v in rest if v != partner]):
                yield [(first, partner), *others]


def weight_of(weights, pairs):
    ends = [vertex for pair in pairs for vertex in pair]
    assert len(set(ends)) == len(ends)
    assert all(weights[a][b] for a, b in pairs)
    return sum(weights[a][b] for a, b in pairs)


def assert_tutte_is_right(weights):
    graph, result = nx.from_numpy_array(np.array(weights)), tutte(weights)
    missed = len(weights) - 2 * len(nx.max_weight_matching(graph, True, weight=None))
    assert result.perfect == (missed == 0)
    if missed:
        graph.remove_nodes_from(result.witness)
        odd = sorted(tuple(sorted(c)) for c in nx.connected_components(graph) if len(c) % 2)
        assert sorted(result.odd_components) == odd
        assert len(odd) - len(result.witness) == missed  # tight, by the Tutte-Berge formula


def test_best_matching_agrees_with_brute_force():
    rng = random.Random(1)
    for _ in range(500):
        weights = random_weights(rng, size := rng.randint(0, 10))
        scores = [(weight_of(weights, m), len(m)) for m in every_matching(weights, range(size))]
        best = best_matching(weights)
        assert (weight_of(weights, best.pairs), len(best.pairs)) == max(scores)
        assert best.weight == max(scores)[0]
        clears = [weight for weight, pairs in scores if 2 * pairs == size]
        clear = best_matching(weights, perfect=True)
        assert (clear and weight_of(weights, clear.pairs)) == max(clears, default=None)
        assert tutte(weights).perfect == bool(clears)


@pytest.mark.parametrize("size", [12, 15, 16, 17, 20, 24])
def test_best_matching_agrees_with_networkx_on_both_sides_of_the_switch(size):
    rng = random.Random(size)
    for _ in range(15):
        weights = random_weights(rng, size)
        graph = nx.from_numpy_array(np.array(weights))
        assert best_matching(np.array(weights)).weight == weight_of(
            weights, nx.max_weight_matching(graph)
        )
        fullest, clear = nx.max_weight_matching(graph, True), best_matching(weights, perfect=True)
        expected = weight_of(weights, fullest) if 2 * len(fullest) == size else None
        assert (clear and clear.weight) == expected


def test_the_witness_is_a_tight_tutte_set_on_random_graphs():
    rng = random.Random(2)
    for _ in range(300):
        assert_tutte_is_right(random_weights(rng, rng.randint(1, 26)))


@pytest.mark.parametrize(
    "graph",
    [
        nx.cycle_graph(5),
        nx.disjoint_union(nx.cycle_graph(3), nx.cycle_graph(5)),
        nx.disjoint_union(nx.cycle_graph(4), nx.path_graph(2)),
        nx.barbell_graph(3, 0),
        nx.star_graph(5),
        nx.petersen_graph(),
        nx.windmill_graph(3, 4),
        nx.empty_graph(4),
    ],
)
def test_tutte_on_odd_cycles_and_disconnected_graphs(graph):
    assert_tutte_is_right(nx.to_numpy_array(graph, dtype=int).tolist())


def test_an_unlucky_zero_determinant_never_gives_a_wrong_answer(monkeypatch):
    monkeypatch.setattr(perfect, "PRIME", 13)
    rng = random.Random(3)
    for _ in range(200):
        assert_tutte_is_right(random_weights(rng, rng.randint(2, 8)))


def test_huge_weights_stay_exact():
    big = 10**30
    weights = [[0, big, big + 1], [big, 0, 0], [big + 1, 0, 0]]
    assert best_matching(weights).pairs == ((0, 2),)


@pytest.mark.parametrize("function", [best_matching, tutte])
@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([[0, 1]], "square"),
        ([[0, 1], [2, 0]], "symmetric"),
        ([[0, -1], [-1, 0]], "whole number"),
        ([[0, 0.5], [0.5, 0]], "whole number"),
        ([[0, float("nan")], [float("nan"), 0]], "whole number"),
        ([[0, "1"], ["1", 0]], "whole number"),
        ([1, 2], "matrix"),
        (None, "matrix"),
    ],
)
def test_bad_weights_are_refused_with_the_cause(function, weights, cause):
    with pytest.raises(ValueError, match=cause):
        function(weights)


def test_the_core_imports_without_flask_or_a_database():
    code = (
        "import sys; from webapp.core import matching, worlds, assignment, seating;"
        "print({'flask', 'sqlalchemy', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=CHECKOUT).strip() == b"set()"
