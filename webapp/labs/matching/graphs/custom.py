"""Holds `CustomGraph`, a graph of named vertices, such as one that a visitor typed in.

It has enough of the interface of `RosterGraph`, the graph of a roster's weapons, for the matching
lab to work on either.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, compress

from webapp.core.matching.graph import Matrix, components
from webapp.game.graph import RosterGraph


@dataclass(frozen=True)
class CustomGraph:
    cards: tuple[str, ...]  # the vertices' names
    matrix: tuple[tuple[int, ...], ...]
    places: tuple[complex, ...] = ()  # where a classic is drawn

    @classmethod
    def of(cls, names: Iterable[str], edges: Mapping[frozenset[str], int]) -> "CustomGraph":
        """Build a graph from vertex names and `edges`, which maps pairs of names to weights.

        The vertices are sorted by name, so the order in which they are given does not affect the
        graph.
        """
        cards = tuple(sorted(names, key=_naturally))
        rows = (tuple(edges.get(frozenset((a, b)), 0) for b in cards) for a in cards)
        return cls(cards, tuple(rows))

    @cached_property
    def edges(self) -> list[tuple[int, int]]:
        return [(a, b) for a, b in combinations(range(len(self.cards)), 2) if self.matrix[a][b]]

    @cached_property
    def is_weighted(self) -> bool:
        return max(map(max, self.matrix)) > 1

    @cached_property
    def components(self) -> list[list[int]]:
        """Return the connected components, largest first."""
        return sorted(components(self.matrix), key=len, reverse=True)

    def neighbours(self, node: int) -> set[int]:
        return set(compress(range(len(self.cards)), self.matrix[node]))


LabGraph = RosterGraph | CustomGraph


def weights_among(graph: LabGraph, nodes: Sequence[int]) -> Matrix:
    if isinstance(graph, CustomGraph):
        return [[graph.matrix[a][b] for b in nodes] for a in nodes]
    return graph.weights([graph.cards[node] for node in nodes])


def _naturally(name: str) -> tuple[str, str]:
    """Return a sort key under which "v2" comes before "v10"."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name.casefold()), name
