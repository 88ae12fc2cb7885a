"""Finds a maximum-weight matching of a graph.

It uses dynamic programming over sets of vertices for small graphs, and the blossom algorithm for
larger ones.
"""

from typing import Literal, overload

from webapp.core.matching.graph import Matching, Pair, matching_of, read_weights
from webapp.core.matching.networkx_graphs import AnyGraph, read_network

# The subset search grows like the Fibonacci numbers; past this size the blossom algorithm wins.
SUBSET_SEARCH_LIMIT = 16


@overload
def best_matching(weights: AnyGraph, perfect: Literal[False] = False) -> Matching: ...
@overload
def best_matching(weights: AnyGraph, perfect: bool) -> Matching | None: ...
def best_matching(weights: AnyGraph, perfect: bool = False) -> Matching | None:
    """Return a matching with the greatest total weight.

    If several tie, return one with the most pairs. If `perfect` is true, consider only
    matchings that cover every vertex, and return None if there are none.

    `weights` is a weight matrix, in which 0 means no edge, or an undirected networkx
    graph. Raise InputError if it is not valid.

    >>> path = [[0, 1, 0, 0], [1, 0, 5, 0], [0, 5, 0, 1], [0, 0, 1, 0]]
    >>> best_matching(path), best_matching(path, perfect=True).weight
    (Matching(pairs=((1, 2),), weight=5), 2)
    """
    if network := read_network(weights):
        found = best_matching(network.shifted() if perfect else network.gainful(), perfect)
        return found and network.matching(found)
    matrix = read_weights(weights)
    size = len(matrix)
    if perfect and size % 2:
        return None
    # One objective serves both questions: each pair earns a bonus, which either only breaks
    # ties (1 against weights times `size`) or outweighs any matching with a pair fewer.
    scale, bonus = (1, sum(map(max, matrix)) + 1) if perfect else (size, 1)
    # Deciding the vertices with few partners first leaves the search fewer subsets to visit.
    order = sorted(range(size), key=lambda vertex: -matrix[vertex].count(0))
    edges = [
        [(b, weight * scale + bonus) for b in range(a + 1, size) if (weight := row[order[b]])]
        for a, row in enumerate(matrix[vertex] for vertex in order)
    ]
    pairs = _search_subsets(edges) if size <= SUBSET_SEARCH_LIMIT else _blossom(edges)
    if perfect and 2 * len(pairs) < size:
        return None
    return matching_of(matrix, [(order[a], order[b]) for a, b in pairs])


def _search_subsets(edges: list[list[Pair]]) -> list[Pair]:
    """Return the pairs of a maximum-weight matching, found by dynamic programming.

    `edges[a]` lists (b, weight) for each edge from vertex a to a higher-numbered vertex b.

    Each subproblem is to find the best matching within one subset of the vertices. The
    search tries leaving the subset's lowest-numbered vertex unmatched. It also tries
    pairing that vertex with each of its neighbours in the subset.
    """
    options = {1 << a: [(1 << b, gain) for b, gain in row] for a, row in enumerate(edges)}
    # The best weight within each subset. A subset is a bit mask of vertices.
    best = {0: 0}

    def solve(free: int) -> int:
        lowest = free & -free
        rest = free ^ lowest
        value = best[rest] if rest in best else solve(rest)
        for partner, gain in options[lowest]:
            if rest & partner:
                after = rest ^ partner
                total = gain + (best[after] if after in best else solve(after))
                if total > value:
                    value = total
        best[free] = value
        return value

    free = (1 << len(edges)) - 1
    if free:
        solve(free)
    pairs = []
    while best[free]:
        lowest, value = free & -free, best[free]
        free ^= lowest
        for partner, gain in options[lowest]:
            if free & partner and gain + best[free ^ partner] == value:
                pairs.append((lowest.bit_length() - 1, partner.bit_length() - 1))
                free ^= partner
                break
    return pairs


def _blossom(edges: list[list[Pair]]) -> list[Pair]:
    import networkx as nx  # slow to import, and a 12-card game never needs it

    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from((a, b, gain) for a, row in enumerate(edges) for b, gain in row)
    return list(nx.max_weight_matching(graph))
