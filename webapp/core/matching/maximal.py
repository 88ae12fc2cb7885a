"""Maximal matchings: where taking pairs at will can end, because no pair is left."""

from itertools import combinations
from typing import Literal

from webapp.core.errors import TooLarge
from webapp.core.matching.best import best_matching
from webapp.core.matching.graph import (
    Matching,
    Matrix,
    Pair,
    Weights,
    components,
    matching_of,
    read_weights,
)

Shape = Literal["complete", "bipartite"]

# The problem is NP-hard. 24 vertices have at most 3 ** 8 maximal independent sets to try.
WORST_MATCHING_LIMIT = 24


def always_clears(weights: Weights) -> bool:
    """Is every maximal matching perfect? Costs O(n^2).

    By Sumner (1979), exactly when each component is a complete graph of even order or a
    complete bipartite graph with equal sides.

    >>> always_clears([[0, 1, 0, 1], [1, 0, 1, 0], [0, 1, 0, 1], [1, 0, 1, 0]])
    True
    >>> always_clears([[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]])
    False
    """
    matrix = read_weights(weights)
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


def worst_matching(weights: Weights) -> Matching:
    """A maximal matching with the fewest pairs. Exact; a component may have 24 vertices.

    The matched vertices of the answer contain a minimal vertex cover. Pairing as much as
    possible inside that cover, and then whatever is left, needs no more pairs than the answer
    has. So it is enough to try every minimal cover.

    >>> worst_matching([[0, 1, 0, 0], [1, 0, 5, 0], [0, 5, 0, 1], [0, 0, 1, 0]])
    Matching(pairs=((1, 2),), weight=5)
    """
    matrix = read_weights(weights)
    parts = components(matrix)
    if (largest := max(map(len, parts), default=0)) > WORST_MATCHING_LIMIT:
        raise TooLarge(
            "The worst matching is limited to %(limit)s connected vertices, not %(size)s.",
            limit=WORST_MATCHING_LIMIT,
            size=largest,
        )
    return matching_of(matrix, [pair for part in parts for pair in _fewest_pairs(matrix, part)])


def _fewest_pairs(matrix: Matrix, component: list[int]) -> list[Pair]:
    fewest = _completed(matrix, component, [])
    for cover in sorted(_minimal_covers(matrix, component), key=len):
        if (len(cover) + 1) // 2 >= len(fewest):
            break
        inside = best_matching([[min(1, matrix[a][b]) for b in cover] for a in cover])
        pairs = _completed(matrix, component, [(cover[a], cover[b]) for a, b in inside.pairs])
        fewest = min(fewest, pairs, key=len)
    return fewest


def _minimal_covers(matrix: Matrix, component: list[int]) -> list[list[int]]:
    """What each maximal independent set leaves; those are the cliques of the complement."""
    import networkx as nx  # slow to import, and a game never needs it

    strangers: nx.Graph[int] = nx.Graph()
    strangers.add_nodes_from(component)
    strangers.add_edges_from((a, b) for a, b in combinations(component, 2) if not matrix[a][b])
    return [sorted(set(component).difference(clique)) for clique in nx.find_cliques(strangers)]


def _completed(matrix: Matrix, component: list[int], pairs: list[Pair]) -> list[Pair]:
    """These pairs, and more until none is left."""
    pairs = list(pairs)
    free = set(component).difference(*pairs)
    for a, b in combinations(sorted(free), 2):
        if matrix[a][b] and a in free and b in free:
            pairs.append((a, b))
            free -= {a, b}
    return pairs
