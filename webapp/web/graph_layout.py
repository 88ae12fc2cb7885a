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
from webapp.web.name_seams import split_at_seams

Point = tuple[float, float]
Layer = tuple[str, str, Iterable[Pair]]  # style, label, edges

WIDTH = 390
NEAREST, FARTHEST = 50, 76  # a card's distance from the centre line, at the ends and the middle
LINE_WIDTH, WIDE_LINE_WIDTH = 12, 14  # of a name, where a Japanese character counts two
MAX_LINES = 3
TAG_CLEARANCE = 34  # between the centres of a tag and of any card or other tag


@dataclass(frozen=True)
class Layout:
    points: tuple[Point, ...]  # by position

    @property
    def width(self) -> int:
        return WIDTH

    @property
    def height(self) -> int:
        rows = math.ceil(len(self.points) / 2)
        return rows * _row_height(rows)

    def path(self, a: int, b: int) -> str:
        start, bend, end = self._curve(a, b)
        return "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*start, *bend, *end)

    def tags(self, layers: Iterable[Layer]) -> list[tuple[Pair, str, Point]]:
        """Where each picked edge shows its points: its middle, or the nearest free place."""
        styles = {(min(pair), max(pair)): style for style, _, pairs in layers for pair in pairs}
        spots: dict[Pair, Point] = {}

        def room(spot: Point) -> float:
            others = (*self.points, *spots.values())
            return min(TAG_CLEARANCE, *(math.dist(spot, other) for other in others))

        # Short edges have the least choice, so they go first.
        for a, b in sorted(styles, key=lambda pair: math.dist(*(self.points[v] for v in pair))):
            along = (0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78)
            spots[a, b] = max((self._point_on(a, b, t) for t in along), key=room)
        return [(pair, styles[pair], spot) for pair, spot in spots.items()]

    def _curve(self, a: int, b: int) -> tuple[Point, Point, Point]:
        """An edge within one column bows inwards, past the cards in between."""
        (x1, y1), (x2, y2) = self.points[a], self.points[b]
        x = (x1 + x2) / 2
        if (x1 < WIDTH / 2) == (x2 < WIDTH / 2):
            x += math.copysign(min(110, 42 + 0.34 * abs(y1 - y2)), WIDTH / 2 - x)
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
        y = round((row + 0.5) * _row_height(rows))
        slots += (WIDTH // 2 - offset, y), (WIDTH // 2 + offset, y)
    return slots[:count]


def _row_height(rows: int) -> int:
    """A small board can afford more room for the tags on its short edges."""
    return 84 if rows <= 4 else 72 if rows <= 6 else 64


def wrap(name: str) -> list[str]:
    """Break a name into short lines, since SVG text does not wrap.

    >>> wrap("Custom E-liter 4K Scope"), wrap("Splash-o-matic")
    (['Custom', 'E-liter 4K', 'Scope'], ['Splash-o-', 'matic'])
    >>> wrap("スプラシューターコラボ")
    ['スプラ', 'シューター', 'コラボ']
    """
    lines: list[str] = []
    for word in name.split():
        for index, piece in enumerate(_pieces(word)):
            glue = "" if index else " "
            if lines and _width(lines[-1] + glue + piece) <= _room(piece):
                lines[-1] += glue + piece
            else:
                lines.append(piece)
    if len(lines) > MAX_LINES:
        lines[MAX_LINES - 1 :] = [lines[MAX_LINES - 1][:-1] + "…"]
    return lines


def _pieces(word: str) -> list[str]:
    """The word if it fits a line; else its parts between seams, cut further if need be."""
    if _width(word) <= _room(word) + 1:
        return [word]
    pieces = []
    for part in split_at_seams(word):
        pieces.append("")
        for character in part:
            if _width(pieces[-1] + character) > _room(part) + 1:
                pieces.append("")
            pieces[-1] += character
    return pieces


def _room(text: str) -> int:
    return LINE_WIDTH if text.isascii() else WIDE_LINE_WIDTH


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
