"""Checks whether a graph's maximal matchings are all perfect, and finds the worst one.

A matching is maximal if no pair can be added to it. For example, when no two cards
left on the table make a pair, the pairs already taken are a maximal matching.
"""

from itertools import compress
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import TooLarge
from webapp.core.matching.graph import (
    Matching,
    Matrix,
    Pair,
    components,
    flood,
    matching_of,
    read_weights,
)
from webapp.core.matching.networkx_graphs import AnyGraph, read_network

Shape = Literal["complete", "bipartite"]
Sets = NDArray[np.int32]  # of vertices, as bit masks
Numbers = NDArray[Any]

# The problem is NP-hard. On 24 vertices the search makes up to a few million moves.
WORST_MATCHING_LIMIT = 24


def always_clears(weights: AnyGraph) -> bool:
    """Return whether every maximal matching is perfect, so that no vertex can be stranded.

    By a theorem of Sumner (1979), that is true exactly when each connected component is either a
    complete graph with an even number of vertices, or a complete bipartite graph with equal sides.

    This takes O(n^2). Raises InputError unless `weights` is a valid weight matrix or an undirected
    networkx graph.

    >>> always_clears([[0, 1, 0, 1], [1, 0, 1, 0], [0, 1, 0, 1], [1, 0, 1, 0]])
    True
    >>> always_clears([[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]])
    False
    """
    network = read_network(weights)
    matrix = network.structure() if network else read_weights(weights)
    return all(clearing_shape(matrix, component) for component in components(matrix))


def clearing_shape(matrix: Matrix, component: list[int]) -> Shape | None:
    """Classify a connected component as "complete", "bipartite" or neither (None).

    "complete" is a complete graph with an even number of vertices, and "bipartite" a complete
    bipartite graph with equal sides. Only in these two shapes is every maximal matching perfect.

    >>> square = [[0, 1, 0, 1], [1, 0, 1, 0], [0, 1, 0, 1], [1, 0, 1, 0]]
    >>> clearing_shape(square, [0, 1, 2, 3])
    'bipartite'
    """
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
    """Find the maximal matching that has the fewest pairs, breaking ties by least weight.

    A matching is maximal if no pair can be added to it. The answer is exact.

    Raises TooLarge if a connected component has more than 24 vertices, and InputError
    unless `weights` is a valid weight matrix or an undirected networkx graph.

    >>> worst_matching([[0, 1, 0, 0], [1, 0, 5, 0], [0, 5, 0, 1], [0, 0, 1, 0]])
    Matching(pairs=((1, 2),), weight=5)
    """
    if network := read_network(weights):
        return network.matching(worst_matching(network.shifted()))
    matrix = read_weights(weights)
    # In breadth-first order neighbours are close together, so the search meets fewer sets.
    vertices = range(len(matrix))
    parts = flood(vertices, lambda vertex: compress(vertices, matrix[vertex]))
    if (largest := max(map(len, parts), default=0)) > WORST_MATCHING_LIMIT:
        raise TooLarge(
            "The worst matching is limited to %(limit)s connected vertices, not %(size)s.",
            limit=WORST_MATCHING_LIMIT,
            size=largest,
        )
    return matching_of(matrix, [pair for part in parts for pair in _worst_pairs(matrix, part)])


def _worst_pairs(matrix: Matrix, component: list[int]) -> list[Pair]:
    own = [[matrix[a][b] for b in component] for a in component]
    size = len(own)
    weights = np.array(own, dtype=np.int64 if sum(map(sum, own)) < 2**63 else object)
    neighbours = ((weights > 0) @ (1 << np.arange(size))).astype(np.int32)
    # A matching is maximal exactly when its unpaired vertices are an independent set. So try each
    # number of pairs, fewest first, and pair off the vertices outside each independent set.
    for count in range(size // 2 + 1):
        paired = (2**size - 1) ^ _independent_sets(neighbours, size - 2 * count)
        layers = [(paired, np.zeros(len(paired), weights.dtype))]
        while len(layers) <= count and len(layers[-1][0]):
            layers.append(_pair_lowest(*layers[-1], weights, neighbours))
        if len(layers[-1][0]):
            break
    return [(component[a], component[b]) for a, b in _traced_back(layers, own)]


def _independent_sets(neighbours: Sets, size: int) -> Sets:
    """List the sets of `size` vertices that have no edge among them, as bit masks."""
    sets = np.zeros(1, np.int32)
    for vertex, near in enumerate(neighbours):
        lacking = size - np.bitwise_count(sets).astype(np.int8)
        joined = sets[(lacking > 0) & (sets & near == 0)] | 1 << vertex
        sets = np.concatenate([sets[lacking < len(neighbours) - vertex], joined])
    return sets


def _pair_lowest(
    sets: Sets, costs: Numbers, weights: Numbers, neighbours: Sets
) -> tuple[Sets, Numbers]:
    """Add one more pair to each of many unfinished matchings.

    `sets[i]` is a bit mask of the vertices that matching i has yet to pair, and
    `costs[i]` is its total weight so far. `weights` is the graph's weight matrix, and
    `neighbours[v]` is a bit mask of the neighbours of vertex v.

    In each set, the lowest-numbered vertex is paired with each of its neighbours in that
    set. Every such choice makes one new matching. Return `(sets, costs)` for the new
    matchings. If several have the same set, only the lowest cost is kept.
    """
    bits = 1 << np.arange(len(neighbours), dtype=np.int32)
    lowest = np.bitwise_count((sets & -sets) - 1)
    rows, partners = np.nonzero((sets & neighbours[lowest])[:, None] & bits != 0)
    left = (sets & (sets - 1))[rows] ^ bits[partners]
    paid = costs[rows] + weights[lowest[rows], partners]
    order = left.argsort()
    firsts = np.flatnonzero(np.diff(left[order], prepend=-1))
    return left[order[firsts]], np.minimum.reduceat(paid[order], firsts)


def _traced_back(layers: list[tuple[Sets, Numbers]], matrix: Matrix) -> list[Pair]:
    """Recover the pairs of the cheapest matching from the tables of a dynamic-programming search.

    The search added one pair at a time. `layers[k]` holds the sets of vertices that could be left
    unpaired after k pairs, as bit masks, and the least cost of reaching each set. The last layer
    holds only the empty set, and the pairs are traced backwards from there.
    """
    pairs, left, paid = [], 0, layers[-1][1][0]
    for sets, costs in reversed(layers[:-1]):
        for row in np.flatnonzero(sets & left == left):
            a, b = (vertex for vertex in range(len(matrix)) if (sets[row] ^ left) >> vertex & 1)
            if matrix[a][b] and costs[row] + matrix[a][b] == paid:
                pairs.append((a, b))
                left, paid = sets[row], costs[row]
                break
    return pairs
