"""A whole roster on one ring, where weapons with the same sub stand together."""

import math
from dataclasses import dataclass
from functools import lru_cache

from webapp.game.graph import RosterGraph

SIZE = 390
RADIUS = 178
MOST_WEAPONS = 200  # more would not be told apart
PULL = 0.65  # how far a long edge bends towards the centre


@dataclass(frozen=True)
class Ring:
    points: dict[int, tuple[int, int]]  # by node

    def path(self, edges: list[tuple[int, int]]) -> str:
        return "".join(self._curve(a, b) for a, b in edges if {a, b} <= self.points.keys())

    def path_from(self, node: int, others: list[int]) -> str:
        return self.path([(node, other) for other in others])

    def _curve(self, a: int, b: int) -> str:
        (x1, y1), (x2, y2) = self.points[a], self.points[b]
        pull = min(PULL, 0.04 + 1.3 * math.dist((x1, y1), (x2, y2)) / RADIUS)
        x, y = (round((1 - pull) * (p + q) / 2 + pull * SIZE / 2) for p, q in ((x1, x2), (y1, y2)))
        return f"M{x1} {y1}Q{x} {y} {x2} {y2}"


def ring_around(graph: RosterGraph, node: int) -> tuple[Ring, str]:
    """The ring and the path of all its edges. Of a large roster, a sample that has this node."""
    stride = math.ceil(len(graph.cards) / MOST_WEAPONS)
    return _ring(graph, stride, node % stride)


@lru_cache(maxsize=16)
def _ring(graph: RosterGraph, stride: int, offset: int) -> tuple[Ring, str]:
    def kit_order(node: int) -> tuple[str, str]:
        return graph.cards[node].weapon.sub, graph.cards[node].weapon.special

    nodes = sorted(range(offset, len(graph.cards), stride), key=kit_order)
    angles = {node: math.tau * index / len(nodes) for index, node in enumerate(nodes)}
    ring = Ring(
        {
            node: (round(SIZE / 2 + RADIUS * math.sin(a)), round(SIZE / 2 - RADIUS * math.cos(a)))
            for node, a in angles.items()
        }
    )
    edges = [(a, b) for a in nodes for b in sorted(graph.neighbours(a) & angles.keys()) if a < b]
    return ring, ring.path(edges)
