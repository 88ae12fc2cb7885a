"""Everything the lab says about a handful of cards."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from webapp.core.matching import Matching, always_clears, best_matching, worst_matching
from webapp.core.matching.graph import components, odd_components
from webapp.core.matching.maximal import Shape, clearing_shape
from webapp.game.graph import RosterGraph
from webapp.play.review.analysis import Blockage, find_blockage


@dataclass(frozen=True)
class TutteTrial:
    """Tutte's condition for one set U."""

    removed: tuple[int, ...]
    odd_groups: tuple[tuple[int, ...], ...]

    @property
    def is_witness(self) -> bool:
        return len(self.odd_groups) > len(self.removed)


class Study:
    """Answers hold positions in `nodes`. Each is worked out when it is first asked for."""

    def __init__(self, graph: RosterGraph, nodes: Sequence[int]) -> None:
        self.nodes = tuple(nodes)
        self.cards = tuple(graph.cards[node] for node in nodes)
        self.weights = graph.weights(self.cards)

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
        return worst_matching(self.weights)

    @cached_property
    def always_clears(self) -> bool:
        return always_clears(self.weights)

    @cached_property
    def groups_by_shape(self) -> dict[Shape | None, list[list[int]]]:
        """The components, by which of Sumner's shapes they have."""
        groups: dict[Shape | None, list[list[int]]] = {}
        for part in self.components:
            groups.setdefault(clearing_shape(self.weights, part), []).append(part)
        return groups

    @cached_property
    def teams(self) -> tuple[list[int], list[int]]:
        """The two sides of the components that are complete bipartite."""
        sides: tuple[list[int], list[int]] = [], []
        for part in self.groups_by_shape.get("bipartite", ()):
            for position in part:
                sides[bool(self.weights[part[0]][position])].append(position)
        return sides

    @property
    def witness_nodes(self) -> list[int]:
        return [self.nodes[position] for position in self.blockage.witness] if self.blockage else []

    def left_by(self, matching: Matching) -> list[int]:
        return sorted(set(range(len(self.nodes))).difference(*matching.pairs))

    def trial(self, removed: Collection[int]) -> TutteTrial:
        groups = sorted(odd_components(self.weights, removed), key=len)
        return TutteTrial(tuple(sorted(removed)), tuple(map(tuple, groups)))
