"""Adapts networkx graphs to the matching algorithms, which work on weight matrices.

It converts a graph to a matrix, and the vertex numbers in an algorithm's result back to the graph's
node labels.
"""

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
    """A networkx graph with its nodes numbered from 0, ready to be turned into a weight matrix.

    The graph's edge weights may be any finite numbers, but the matching algorithms need
    positive integers. Choose the method that converts them to suit your task:

    - `structure`, if the weights do not matter.
    - `shifted`, to compare matchings that have the same number of pairs.
    - `gainful`, to find the matching of greatest total weight.
    """

    labels: tuple[Vertex, ...]
    edges: dict[Pair, Any]  # weights as they were given, by (low, high)

    def structure(self) -> Matrix:
        """Return the graph's adjacency matrix, with 1 for every edge regardless of its weight."""
        return self._matrix(dict.fromkeys(self.edges, 1))

    def shifted(self) -> Matrix:
        """Return the graph's weight matrix, adjusted so that every edge has a positive weight.

        The weights are scaled to whole numbers, and then one constant is added to them all. Of two
        matchings with the same number of pairs, the heavier one stays the heavier.
        """
        whole = self._whole_weights()
        shift = 1 - min(whole.values(), default=0)
        return self._matrix({pair: weight + shift for pair, weight in whole.items()})

    def gainful(self) -> Matrix:
        """Return an integer weight matrix for finding this graph's heaviest matching.

        Edges of negative weight are left out, since they never help. The other weights are
        adjusted to break ties: of two equally heavy matchings, the one with more pairs wins.
        """
        scale, whole = len(self.labels), self._whole_weights()
        return self._matrix({pair: max(0, weight * scale + 1) for pair, weight in whole.items()})

    def named(self, vertices: Iterable[int]) -> tuple[Vertex, ...]:
        """Translate vertex numbers into node labels."""
        return tuple(self.labels[vertex] for vertex in vertices)

    def matching(self, found: Matching) -> Matching:
        """Return a copy of the matching `found` with each vertex number replaced by its node label.

        The copy's total weight is computed from the graph's original edge weights.
        """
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
    """Convert a networkx graph to a LabelledGraph. Return None for any other kind of value.

    This never imports networkx: a caller who has such a graph has imported it already. Raises
    InputError for a directed graph or a multigraph.

    >>> import networkx as nx
    >>> read_network(nx.Graph([("a", "b", {"weight": 3})]))
    LabelledGraph(labels=('a', 'b'), edges={(0, 1): 3})
    """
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
