"""Where the cards of a graph drawing go.

They stand in two bowed columns with their names outside and every edge between them, so no
name ever meets an edge or another name, even on a phone.
"""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from webapp.core.matching.graph import Pair, components

Point = tuple[float, float]

WIDTH = 400
ROW_HEIGHT = 62
NEAREST, FARTHEST = 52, 86  # a card's distance from the centre line, at the ends and the middle
LINE_WIDTH = 13  # of a name, in narrow characters
MAX_LINES = 3
TAG_CLEARANCE = 30  # between the centres of a tag and of any card or other tag


@dataclass(frozen=True)
class Layout:
    points: tuple[Point, ...]  # by position

    @property
    def width(self) -> int:
        return WIDTH

    @property
    def height(self) -> int:
        return ROW_HEIGHT * math.ceil(len(self.points) / 2)

    def path(self, a: int, b: int) -> str:
        start, bend, end = self._curve(a, b)
        return "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*start, *bend, *end)

    def tag_points(self, edges: Iterable[Pair]) -> dict[Pair, Point]:
        """A spot on each edge for its points: the middle, or the nearest place that is free."""
        spots: dict[Pair, Point] = {}

        def room(spot: Point) -> float:
            others = (*self.points, *spots.values())
            return min(TAG_CLEARANCE, *(math.dist(spot, other) for other in others))

        for a, b in edges:
            along = (0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78)
            spots[a, b] = max((self._point_on(a, b, t) for t in along), key=room)
        return spots

    def _curve(self, a: int, b: int) -> tuple[Point, Point, Point]:
        """An edge within one column bows inwards, past the cards in between."""
        (x1, y1), (x2, y2) = self.points[a], self.points[b]
        x = (x1 + x2) / 2
        if (x1 < WIDTH / 2) == (x2 < WIDTH / 2):
            x += math.copysign(min(125, 34 + 0.36 * abs(y1 - y2)), WIDTH / 2 - x)
        return (x1, y1), (x, (y1 + y2) / 2), (x2, y2)

    def _point_on(self, a: int, b: int, t: float) -> Point:
        x, y = (
            round((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end)
            for start, bend, end in zip(*self._curve(a, b), strict=True)
        )
        return x, y


def lay_out(weights: Sequence[Sequence[int]]) -> Layout:
    """Keep each component together and its edges short. The same graph gets the same picture."""
    return _lay_out(tuple(tuple(map(bool, row)) for row in weights))


def in_order(order: Sequence[int]) -> Layout:
    """Place these positions left, right, left, right, from the top."""
    slots = _slots(len(order))
    return Layout(tuple(slots[order.index(position)] for position in range(len(order))))


@lru_cache(maxsize=256)
def _lay_out(adjacent: tuple[tuple[bool, ...], ...]) -> Layout:
    slots = _slots(len(adjacent))
    length = [[math.dist(p, q) ** 2 for q in slots] for p in slots]
    neighbours = [[b for b, joined in enumerate(row) if joined] for row in adjacent]
    parts = components(adjacent)
    order = [vertex for part in parts for vertex in part]
    slot = [order.index(vertex) for vertex in range(len(order))]

    def saving(mover: int, other: int) -> float:
        here, there = length[slot[mover]], length[slot[other]]
        return sum(here[slot[v]] - there[slot[v]] for v in neighbours[mover] if v != other)

    improved = True
    while improved:  # each swap shortens the edges, so this ends
        improved = False
        for part in parts:
            for a, b in combinations(part, 2):
                if saving(a, b) + saving(b, a) > 1:
                    slot[a], slot[b] = slot[b], slot[a]
                    improved = True
    return Layout(tuple(slots[index] for index in slot))


def _slots(count: int) -> list[Point]:
    rows = math.ceil(count / 2)
    slots: list[Point] = []
    for row in range(rows):
        bulge = math.sin(math.pi * row / (rows - 1)) if rows > 2 else 0.5
        offset = round(NEAREST + (FARTHEST - NEAREST) * bulge)
        y = ROW_HEIGHT * row + ROW_HEIGHT // 2
        slots += (WIDTH // 2 - offset, y), (WIDTH // 2 + offset, y)
    return slots[:count]


def wrap(name: str) -> list[str]:
    """Break a name into short lines, at spaces where it has them. SVG text does not wrap.

    >>> wrap("Custom E-liter 4K Scope"), wrap("スプラシューターコラボ")
    (['Custom', 'E-liter 4K', 'Scope'], ['スプラシュー', 'ターコラボ'])
    """
    lines: list[str] = []
    for word in name.split():
        if lines and _width(f"{lines[-1]} {word}") <= LINE_WIDTH:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for character in word:
            if _width(lines[-1] + character) > LINE_WIDTH + 1:
                lines.append("")
            lines[-1] += character
    if len(lines) > MAX_LINES:
        lines[MAX_LINES - 1 :] = [lines[MAX_LINES - 1][:-1] + "…"]
    return lines


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
