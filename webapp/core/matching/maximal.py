"""Maximal matchings: where taking pairs at will can end, because no pair is left."""

from itertools import combinations
from typing import Literal

from webapp.core.errors import TooLarge
from webapp.core.matching.best import best_matching
from webapp.core.matching.graph import (
    Matching,
    Matrix,
    Pair,
    components,
    matching_of,
    odd_components,
    read_weights,
)
from webapp.core.matching.labelled import AnyGraph, read_network

Shape = Literal["complete", "bipartite"]

# The problem is NP-hard. 24 vertices have at most 3 ** 8 maximal independent sets to try.
WORST_MATCHING_LIMIT = 24


def always_clears(weights: AnyGraph) -> bool:
    """Is every maximal matching perfect? Costs O(n^2).

    By Sumner (1979), exactly when each component is a complete graph of even order or a
    complete bipartite graph with equal sides.

    >>> always_clears([[0, 1, 0, 1], [1, 0, 1, 0], [0, 1, 0, 1], [1, 0, 1, 0]])
    True
    >>> always_clears([[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]])
    False
    """
    network = read_network(weights)
    matrix = network.structure() if network else read_weights(weights)
    return all(clearing_shape(matrix, component) for component in components(matrix))


def clearing_shape(matrix: Matrix, component: list[int]) -> Shape | None:
    """Which of Sumner's two shapes a connected component has, if either."""
    size = len(component)
    if size % 2:
        return None
    neighbours = [frozenset(b for b in component if matrix[a][b]) for a in component]
    degrees = set(map(len, neighbours))
    if degrees == {size - 1}:
        return "complete"
    # Vertices with the same neighbours are not adjacent, so two such classes are two sides.
    if degrees == {size // 2} and len(set(neighbours)) == 2:
        return "bipartite"
    return None


def worst_matching(weights: AnyGraph) -> Matching:
    """A maximal matching with the fewest pairs; among those, one of the least weight.

    Exact; a component may have 24 vertices. A matching is maximal exactly when its vertices
    contain a minimal vertex cover. So it is enough to cover each of those as cheaply as possible,
    the most promising first.

    >>> worst_matching([[0, 1, 0, 0], [1, 0, 5, 0], [0, 5, 0, 1], [0, 0, 1, 0]])
    Matching(pairs=((1, 2),), weight=5)
    """
    if network := read_network(weights):
        return network.matching(worst_matching(network.shifted()))
    matrix = read_weights(weights)
    parts = components(matrix)
    if (largest := max(map(len, parts), default=0)) > WORST_MATCHING_LIMIT:
        raise TooLarge(
            "The worst matching is limited to %(limit)s connected vertices, not %(size)s.",
            limit=WORST_MATCHING_LIMIT,
            size=largest,
        )
    return matching_of(matrix, [pair for part in parts for pair in _worst_pairs(matrix, part)])


def _worst_pairs(matrix: Matrix, component: list[int]) -> list[Pair]:
    own = [[matrix[a][b] for b in component] for a in component]
    worst: tuple[Pair, ...] = ()
    cost = len(own), 0
    covers = sorted((_least_cost(own, cover), cover) for cover in _minimal_covers(own))
    for least, cover in covers:
        if least >= cost:
            break
        # Counting pairs is far quicker than weighing them, and rules most covers out.
        inside = best_matching([[min(1, own[a][b]) for b in cover] for a in cover])
        if len(cover) - len(inside.pairs) > cost[0]:
            continue
        found = _cheapest_covering(own, set(cover))
        if found and (len(found.pairs), found.weight) < cost:
            worst, cost = found.pairs, (len(found.pairs), found.weight)
    return [(component[a], component[b]) for a, b in worst]


def _least_cost(matrix: Matrix, cover: list[int]) -> tuple[int, int]:
    """No matching that covers these vertices has fewer pairs, or as many and less weight."""
    rest = set(range(len(matrix))).difference(cover)
    never = sum(map(sum, matrix))
    # A vertex pays half of a pair inside the cover, or all of one that leaves it.
    inside = [min(filter(None, (matrix[a][b] for b in cover)), default=2 * never) for a in cover]
    outside = [2 * min(filter(None, (matrix[a][b] for b in rest))) for a in cover]
    leaving = len(odd_components(matrix, rest))
    extra = sorted(out - within for out, within in zip(outside, inside, strict=True))
    return (len(cover) + leaving) // 2, (sum(inside) + sum(extra[:leaving]) + 1) // 2


def _cheapest_covering(matrix: Matrix, cover: set[int]) -> Matching | None:
    """The fewest pairs, then the least weight, that leave no vertex of the cover single."""
    per_pair = sum(map(sum, matrix))
    per_vertex = len(matrix) * per_pair * 2
    gains = [
        [
            weight and per_vertex * ((a in cover) + (b in cover)) - per_pair - weight
            for b, weight in enumerate(row)
        ]
        for a, row in enumerate(matrix)
    ]
    pairs = best_matching(gains).pairs
    return None if cover.difference(*pairs) else matching_of(matrix, pairs)


def _minimal_covers(matrix: Matrix) -> list[list[int]]:
    """What each maximal independent set leaves; those are the cliques of the complement."""
    import networkx as nx  # slow to import, and a game never needs it

    vertices = range(len(matrix))
    strangers: nx.Graph[int] = nx.empty_graph(vertices)
    strangers.add_edges_from((a, b) for a, b in combinations(vertices, 2) if not matrix[a][b])
    return [sorted(set(vertices).difference(clique)) for clique in nx.find_cliques(strangers)]
