import random
from itertools import combinations

import networkx as nx
import pytest

from webapp.core.errors import TooLarge
from webapp.core.matching import always_clears, worst_matching


def matrix_of(graph):
    return nx.to_numpy_array(graph, dtype=int).tolist()


def sizes_of_maximal_matchings(matrix):
    """Take any pair until none is left, in every possible way."""
    sizes, level, taken = set(), {frozenset(range(len(matrix)))}, 0
    while level:
        following = set()
        for free in level:
            options = {free - {a, b} for a, b in combinations(free, 2) if matrix[a][b]}
            following |= options
            if not options:
                sizes.add(taken)
        level, taken = following, taken + 1
    return sizes


@pytest.fixture(scope="module")
def solved_graphs():
    rng = random.Random(4)
    larger = [nx.gnp_random_graph(rng.randint(8, 11), rng.random(), seed) for seed in range(150)]
    matrices = map(matrix_of, nx.graph_atlas_g() + larger)
    return [(matrix, sizes_of_maximal_matchings(matrix)) for matrix in matrices]


def test_worst_matching_is_maximal_and_as_small_as_brute_force_finds(solved_graphs):
    for matrix, sizes in solved_graphs:
        worst = worst_matching(matrix)
        assert len(worst.pairs) == min(sizes)
        graph = nx.Graph((a, b) for a, b in combinations(range(len(matrix)), 2) if matrix[a][b])
        assert nx.is_maximal_matching(graph, set(worst.pairs))


def test_always_clears_agrees_with_brute_force(solved_graphs):
    answers = [always_clears(matrix) for matrix, _ in solved_graphs]
    assert answers == [2 * min(sizes) == len(matrix) for matrix, sizes in solved_graphs]
    assert sum(answers) > 10


@pytest.mark.parametrize(
    ("graph", "pairs"),
    [
        (nx.path_graph(24), 8),
        (nx.cycle_graph(24), 8),
        (nx.complete_graph(24), 12),
        (nx.complete_bipartite_graph(5, 19), 5),
        (nx.hypercube_graph(4), 6),
        (nx.petersen_graph(), 3),
    ],
)
def test_worst_matching_meets_known_edge_domination_numbers(graph, pairs):
    assert len(worst_matching(matrix_of(graph)).pairs) == pairs


def test_worst_matching_reports_the_weight_of_its_pairs():
    worst = worst_matching([[0, 2, 0, 0], [2, 0, 7, 0], [0, 7, 0, 3], [0, 0, 3, 0]])
    assert (worst.pairs, worst.weight) == (((1, 2),), 7)


def test_worst_matching_limits_each_component_and_not_the_whole_graph():
    assert len(worst_matching(matrix_of(nx.disjoint_union_all([nx.path_graph(4)] * 9))).pairs) == 9
    with pytest.raises(TooLarge, match="24 connected vertices, not 25"):
        worst_matching(matrix_of(nx.path_graph(25)))


def test_a_regular_graph_of_half_degree_clears_only_if_it_is_bipartite():
    assert always_clears(matrix_of(nx.complete_bipartite_graph(4, 4)))
    assert not always_clears(matrix_of(nx.circulant_graph(8, [1, 2])))


@pytest.mark.parametrize("function", [always_clears, worst_matching])
def test_a_lopsided_matrix_is_refused(function):
    with pytest.raises(ValueError, match="symmetric"):
        function([[0, 1], [0, 0]])


@pytest.mark.parametrize("unit", [1, 10**30])
def test_worst_matching_of_six_cliques_on_a_hub_with_weights_of_any_size(unit):
    """Only the hub can pair outside its clique, so hardly any independent set can be left."""
    graph = nx.disjoint_union_all([nx.complete_graph(4)] * 6)
    nx.set_edge_attributes(graph, {(a, b): unit * (a + b) for a, b in graph.edges}, "weight")
    graph.add_weighted_edges_from((0, other, unit * other) for other in range(4, 24, 4))
    worst = worst_matching(graph)
    assert set(graph).difference(*worst.pairs) == {3, 23}
    assert worst.weight == unit * (sum(range(24)) - 3 - 23)
