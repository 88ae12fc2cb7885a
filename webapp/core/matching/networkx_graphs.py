"""A networkx graph as a weight matrix, and the answers back in its node labels."""

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import TYPE_CHECKING, Any, TypeAlias

from webapp.core.errors import InputError
from webapp.core.matching.graph import Matching, Matrix, Pair, Vertex, Weights

if TYPE_CHECKING:
    import networkx

AnyGraph: TypeAlias = "Weights | networkx.Graph[Any]"


@dataclass(frozen=True)
class LabelledGraph:
    """An edge is an edge whatever it weighs, where a matrix has only whole numbers above 0."""

    labels: tuple[Vertex, ...]
    edges: dict[Pair, Any]  # weights as they were given, by (low, high)

    def structure(self) -> Matrix:
        return self._matrix(dict.fromkeys(self.edges, 1))

    def shifted(self) -> Matrix:
        """Keeps the order of matchings that have the same number of pairs."""
        whole = self._whole_weights()
        shift = 1 - min(whole.values(), default=0)
        return self._matrix({pair: weight + shift for pair, weight in whole.items()})

    def gainful(self) -> Matrix:
        """Keeps the heaviest matchings, and prefers those of them with the most pairs."""
        scale, whole = len(self.labels), self._whole_weights()
        return self._matrix({pair: max(0, weight * scale + 1) for pair, weight in whole.items()})

    def named(self, vertices: Iterable[int]) -> tuple[Vertex, ...]:
        return tuple(self.labels[vertex] for vertex in vertices)

    def matching(self, found: Matching) -> Matching:
        pairs = tuple((self.labels[a], self.labels[b]) for a, b in found.pairs)
        return Matching(pairs, sum(self.edges[pair] for pair in found.pairs))

    def _whole_weights(self) -> dict[Pair, int]:
        exact = {pair: _exactly(weight) for pair, weight in self.edges.items()}
        unit = math.lcm(*(weight.denominator for weight in exact.values()))
        return {pair: int(weight * unit) for pair, weight in exact.items()}

    def _matrix(self, weights: dict[Pair, int]) -> Matrix:
        matrix = [[0] * len(self.labels) for _ in self.labels]
        for (a, b), weight in weights.items():
            matrix[a][b] = matrix[b][a] = weight
        return matrix


def read_network(given: Any) -> LabelledGraph | None:
    """None for anything but a networkx graph. Whoever has one has imported networkx already."""
    graph_type = getattr(sys.modules.get("networkx"), "Graph", ())
    if not isinstance(given, graph_type):
        return None
    if given.is_directed() or given.is_multigraph():
        raise InputError(
            "The graph must be a networkx.Graph, not a %(kind)s.", kind=type(given).__name__
        )
    index = {label: vertex for vertex, label in enumerate(given)}
    edges = {
        (min(index[a], index[b]), max(index[a], index[b])): weight
        for a, b, weight in given.edges(data="weight", default=1)
        if a != b
    }
    return LabelledGraph(tuple(index), edges)


def _exactly(weight: Any) -> Fraction:
    if isinstance(weight, Rational):
        return Fraction(int(weight.numerator), int(weight.denominator))
    if isinstance(weight, Real | Decimal) and math.isfinite(weight):
        return Fraction(str(weight))  # as it is written, so that 0.1 + 0.2 ties with 0.3
    raise InputError("An edge's weight must be a finite number, not %(value)s.", value=repr(weight))
