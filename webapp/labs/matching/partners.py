"""Computes the data for two of the matching lab's pictures.

One shows a chosen weapon and weapons that it can pair with. The other shows the roster's weapons as
dots around a circle, with a curve joining each two that pair.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice, zip_longest

from webapp.game.graph import RosterGraph
from webapp.game.scoring import KIND_SLOTS, shared_slots

SHOWN_PARTNERS = 7
SHOWN_STRANGERS = 2


@dataclass(frozen=True)
class Neighbourhood:
    node: int
    partners: dict[str, list[int]]  # by kind of pair
    sample: tuple[int, ...]  # the weapon, partners of every kind, and some it cannot pair with

    @property
    def degree(self) -> int:
        return sum(map(len, self.partners.values()))

    def sample_pairs(self, kind: str) -> list[tuple[int, int]]:
        """Return the edges to draw from the chosen weapon to its partners of one `kind`.

        A partner is a weapon that it can pair with. Each edge is two indices in `self.sample`,
        the weapons in the picture. The chosen weapon has index 0, so a result might be
        [(0, 1), (0, 4)].
        """
        partners = self.partners.get(kind, ())
        return [(0, index) for index, other in enumerate(self.sample) if other in partners]


def neighbourhood(graph: RosterGraph, node: int) -> Neighbourhood:
    """Collect the data for a picture of one weapon and the weapons that it can pair with.

    `node` is the weapon's index in `graph.cards`. The result has all its partners, grouped by the
    slots that they share with it. It also has a sample to draw: the weapon itself, a few of its
    partners, and a few weapons that it cannot pair with.
    """
    neighbours = graph.neighbours(node)
    by_slots = defaultdict(list)
    for other in sorted(neighbours):
        by_slots[shared_slots(graph.cards[node], graph.cards[other])].append(other)
    partners = {kind: by_slots[slots] for kind, slots in KIND_SLOTS.items() if slots in by_slots}
    in_turn = (other for other in chain(*zip_longest(*partners.values())) if other is not None)
    known = neighbours | {node}
    strangers = (other for other in range(len(graph.cards)) if other not in known)
    sample = node, *islice(in_turn, SHOWN_PARTNERS), *islice(strangers, SHOWN_STRANGERS)
    return Neighbourhood(node, partners, sample)


SIZE = 390
RADIUS = 178
MOST_WEAPONS = 200  # on the ring, where more dots would merge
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
    """Lay out a picture of a roster's weapons as dots around a circle, sorted by sub.

    Return the dots' positions and an SVG path. The path has a curve between any two weapons
    that can pair. If the roster is large, only some of its weapons are drawn, but
    `graph.cards[node]` is always one of them.
    """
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
