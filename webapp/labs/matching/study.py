"""Analyses a small set of cards for the matching lab.

It finds their matchings, their connected components and, if they cannot all be paired, a witness
that proves it.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

from webapp.core.matching import Matching, always_clears, best_matching, worst_matching
from webapp.core.matching.graph import Pair, components, odd_components
from webapp.core.matching.maximal import Shape, clearing_shape
from webapp.labs.matching.graphs.custom import CustomGraph, LabGraph, weights_among
from webapp.play.review.analysis import Blockage, find_blockage

# Cached, since it can be slow and every click on the page asks for it again.
_worst = lru_cache(maxsize=256)(worst_matching)


@dataclass(frozen=True)
class TutteTrial:
    """A set of vertices removed from a graph, and the components of odd size that remain.

    If those components outnumber the removed vertices, the graph has no perfect matching, by
    Tutte's theorem.
    """

    removed: tuple[int, ...]
    odd_groups: tuple[tuple[int, ...], ...]

    @property
    def is_witness(self) -> bool:
        return len(self.odd_groups) > len(self.removed)


class Study:
    """An analysis of a subgraph, for the matching lab.

    The subgraph consists of the vertices `nodes` of `graph`, and the edges between them.
    The analysis includes its best and worst matchings, its connected components, and a
    witness if it has no perfect matching. Each is computed on first use.

    Results identify a vertex by its index in `nodes`. If `nodes` is [4, 9], for example,
    vertex 9 appears as 1.
    """

    def __init__(self, graph: LabGraph, nodes: Sequence[int]) -> None:
        self.nodes = tuple(nodes)
        self.cards = tuple(graph.cards[node] for node in nodes)
        self.weights = weights_among(graph, nodes)
        self.is_custom = isinstance(graph, CustomGraph)
        self.is_weighted = not isinstance(graph, CustomGraph) or graph.is_weighted
        # A classic graph has its own layout, which suits only the whole graph.
        is_whole = self.nodes == tuple(range(len(graph.cards)))
        self.places = graph.places if isinstance(graph, CustomGraph) and is_whole else ()

    @cached_property
    def components(self) -> list[list[int]]:
        return components(self.weights)

    @cached_property
    def blockage(self) -> Blockage | None:
        return find_blockage(self.weights)

    @cached_property
    def best(self) -> Matching:
        return best_matching(self.weights)

    @cached_property
    def clear(self) -> Matching | None:
        return best_matching(self.weights, perfect=True) if self.left_by(self.best) else self.best

    @cached_property
    def worst(self) -> Matching:
        return _worst(tuple(map(tuple, self.weights)))

    @cached_property
    def always_clears(self) -> bool:
        return always_clears(self.weights)

    @cached_property
    def groups_by_shape(self) -> dict[Shape | None, list[list[int]]]:
        """Group the graph's connected components by shape, in a dict from shape to components.

        The keys are:

        - "complete": complete graphs with an even number of vertices;
        - "bipartite": complete bipartite graphs with equal sides;
        - None: all other components.

        In the first two shapes, taking pairs until none is left always uses up every vertex. In the
        others, it can leave some without a partner.
        """
        groups: dict[Shape | None, list[list[int]]] = {}
        for part in self.components:
            groups.setdefault(clearing_shape(self.weights, part), []).append(part)
        return groups

    @cached_property
    def teams(self) -> tuple[list[int], list[int]]:
        """Split the vertices of the "bipartite" components into two lists, one for each side.

        These are the components that `groups_by_shape` labels "bipartite". Each has two equal
        sides, and its edges join every vertex on one side to every vertex on the other.
        Vertices of other components are left out. A vertex is given as its index in `nodes`.
        """
        sides: tuple[list[int], list[int]] = [], []
        for part in self.groups_by_shape.get("bipartite", ()):
            for position in part:
                sides[bool(self.weights[part[0]][position])].append(position)
        return sides

    @property
    def witness_nodes(self) -> list[int]:
        return [self.nodes[position] for position in self.blockage.witness] if self.blockage else []

    @cached_property
    def edges(self) -> list[Pair]:
        return [(a, b) for a, b in combinations(range(len(self.nodes)), 2) if self.weights[a][b]]

    def edges_at(self, position: int) -> list[Pair]:
        return [edge for edge in self.edges if position in edge]

    def left_by(self, matching: Matching) -> list[int]:
        return sorted(set(range(len(self.nodes))).difference(*matching.pairs))

    def trial(self, removed: Collection[int]) -> TutteTrial:
        groups = sorted(odd_components(self.weights, removed), key=len)
        return TutteTrial(tuple(sorted(removed)), tuple(map(tuple, groups)))
