"""Well-known graphs, each drawn as textbooks draw it.

A vertex's position is the complex number x + yj, in the picture's coordinates.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from string import ascii_uppercase

from webapp.core.errors import N_
from webapp.labs.matching.graphs.custom import CustomGraph


@dataclass(frozen=True)
class Classic:
    title: str
    note: str
    graph: CustomGraph


def _drawn(places: Sequence[complex], edges: Iterable[tuple[int, ...]]) -> CustomGraph:
    """Build a graph whose vertices, named A, B, C…, are drawn at the points `places`.

    A point is a complex number, x + yj. An edge is (i, j) or (i, j, weight), where i and j are
    indices into `places`. The default weight is 1.
    """
    names = ascii_uppercase[: len(places)]  # digits would be taken for weights
    weights = {frozenset((names[a], names[b])): max(rest, default=1) for a, b, *rest in edges}
    return replace(CustomGraph.of(names, weights), places=tuple(places))


def _circle(count: int, radius: float) -> list[complex]:
    return [cmath.rect(radius, math.tau * (k / count - 0.25)) for k in range(count)]


def _petersen() -> CustomGraph:
    edges = [((k, (k + 1) % 5), (k, k + 5), (k + 5, (k + 2) % 5 + 5)) for k in range(5)]
    return _drawn(_circle(5, 168) + _circle(5, 88), (edge for three in edges for edge in three))


def _bridged_cubic() -> CustomGraph:
    """Build the smallest graph that has three edges at each vertex and no perfect matching.

    It has three copies of the complete graph K4. In each, one edge is subdivided by a new vertex,
    and that vertex is joined to a central hub.
    """
    arm = 66, 120 - 42j, 120 + 42j, 196 - 42j, 196 + 42j
    inside = (0, 1), (0, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)
    places = [0j, *(place * turn for turn in _circle(3, 1) for place in arm)]
    edges = [(start + a, start + b) for start in (1, 6, 11) for a, b in inside]
    return _drawn(places, [*edges, (0, 1), (0, 6), (0, 11)])


def _blossom() -> CustomGraph:
    petals = [-place for place in _circle(5, 105)]
    places = [*petals, petals[0] + 85j, petals[0] + 85j + 110, petals[1] + 110j]
    return _drawn(places, [*((k, (k + 1) % 5) for k in range(5)), (0, 5), (5, 6), (1, 7)])


def _cut_chessboard() -> CustomGraph:
    squares = [complex(x, y) for y, x in product(range(4), repeat=2)][1:-1]
    beside = (pair for pair in combinations(range(14), 2) if _touch(*(squares[k] for k in pair)))
    return _drawn([100 * square for square in squares], beside)


def _touch(a: complex, b: complex) -> bool:
    return abs(a - b) == 1


def _utilities() -> CustomGraph:
    places = [complex(145 * x, 200 * y) for y, x in product(range(2), range(3))]
    return _drawn(places, product(range(3), range(3, 6)))


def _greedy_trap() -> CustomGraph:
    rim = [(k, (k + 1) % 6, weight) for k, weight in enumerate((9, 7, 2, 6, 3, 8))]
    return _drawn(_circle(6, 160), [*rim, (1, 4, 5)])


CLASSICS = {
    "petersen": Classic(
        N_("Petersen graph"),
        N_("Three edges at each vertex and no bridge, so it must have a perfect matching."),
        _petersen(),
    ),
    "cubic": Classic(
        N_("Cubic, yet unmatched"),
        N_("The smallest graph with three edges at each vertex and no perfect matching."),
        _bridged_cubic(),
    ),
    "chessboard": Classic(
        N_("Cut chessboard"),
        N_("A 4 × 4 board without two opposite corners. A pair is a domino: can they cover it?"),
        _cut_chessboard(),
    ),
    "blossom": Classic(
        N_("Blossom"),
        N_("An odd cycle on a stem. An improving path may have to go the long way round it."),
        _blossom(),
    ),
    "utilities": Classic(
        N_("Three utilities"),
        N_(
            "Three houses, each joined to three utilities. Any pairs you take lead to a full clear."
        ),
        _utilities(),
    ),
    "trap": Classic(
        N_("Greedy trap"),
        N_("A weighted ring. Taking the heaviest edge first does not give the heaviest matching."),
        _greedy_trap(),
    ),
}
