"""Lays out a graph for SVG: its size, and where its vertices, names, edges and edge labels go."""

import math
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, product

import numpy as np

from webapp.core.matching.graph import Pair
from webapp.web.drawing.faces import split_at_seams
from webapp.web.drawing.graph_spacing import (
    BESIDE,
    DISC,
    NAME,
    TAG,
    Points,
    gap,
    name_offsets,
    spread,
)

Layer = tuple[str, str, Iterable[Pair]]  # style, label, edges

PHONE_WIDTH = 390
MARGIN = 34  # around vertices that bring their own places
ROW_HEIGHT = 60  # of a two-sided picture
LINE_WIDTH, WIDE_LINE_WIDTH = 12, 14  # of a name, where a Japanese character counts two
MAX_LINES = 3
TAG_SHIFTS = (-48, -32, -18, -8, 0, 8, 18, 32, 48)  # off its edge, where that is full
EDGE_CLEARANCE = 32  # from the centre of a vertex that the edge only passes

# An edge is a cubic curve. Its two handles move sideways by one of BENDS, the gentlest first.
BENDS = np.array(sorted(product(range(-140, 141, 20), repeat=2), key=lambda b: math.hypot(*b)))
ALONG = np.linspace(0, 1, 41)
BEZIER = np.array([math.comb(3, k) * ALONG**k * (1 - ALONG) ** (3 - k) for k in range(4)])


@dataclass(frozen=True, eq=False)
class GraphPicture:
    """The size of a graph's drawing, and the positions of its vertices and their names.

    A position is a complex number, x + yj, and `size` is width + height * j.
    """

    size: complex
    points: Points  # by position
    name_offsets: Points  # from each point to the middle of its name
    edges: tuple[Pair, ...]
    named: bool = True  # whether any name stands outside its disc

    def path(self, a: int, b: int) -> str:
        return "M{} C{} {} {}".format(*(f"{p.real:.0f},{p.imag:.0f}" for p in self.curve(a, b)))

    def curve(self, a: int, b: int) -> Points:
        """Return the four control points of the cubic Bézier curve between vertices `a` and `b`."""
        pair = min(a, b), max(a, b)
        return self._curves[pair] if pair in self._curves else self._route(*pair)

    def tags(self, layers: Iterable[Layer]) -> list[tuple[Pair, str, complex]]:
        """Choose where to draw the label of each highlighted edge.

        A label goes in a free spot near the middle of its edge. Each item of `layers` is a
        group of edges to highlight, as (style name, group name, edges). The group name is not
        used here. Return (edge, style name, centre of the label) for each edge.
        """
        styles = {(min(pair), max(pair)): style for style, _, pairs in layers for pair in pairs}
        centres = [*self.points, *(self.points + self.name_offsets * self.named)]
        sizes = [DISC] * len(self.points) + [NAME if self.named else DISC] * len(self.points)
        aside = np.array([complex(*step) for step in product(TAG_SHIFTS, repeat=2)])
        lines = {pair: self.curve(*pair) @ BEZIER for pair in styles}
        tags = []
        # Short edges have the least choice, so they go first.
        for pair in sorted(lines, key=lambda pair: abs(lines[pair][0] - lines[pair][-1])):
            rivals = np.ravel([line for other, line in lines.items() if other != pair])
            # At a crossing, a tag could belong to either edge.
            doubt = 20 - abs(lines[pair][:, None] - rivals).min(1, initial=20)
            for shifts in np.zeros(1), aside:
                spots = (lines[pair][:, None] + shifts).round()
                room = gap(spots[..., None] - centres, TAG + np.array(sizes)).min(-1)
                room = np.minimum(room, -gap(spots - self.size / 2, self.size - TAG))
                if room.max() >= 1:
                    break
            cost = (abs(ALONG - 0.5) * 10 + doubt / 2)[:, None] + abs(shifts)
            spot = complex(spots.flat[np.argmin(cost - 100 * room.clip(max=1))])
            tags.append((pair, styles[pair], spot))
            centres.append(spot)
            sizes.append(TAG)
        return tags

    @cached_property
    def _curves(self) -> dict[Pair, Points]:
        return {pair: self._route(*pair) for pair in self.edges}

    def _route(self, a: int, b: int) -> Points:
        """Return the Bézier control points of an edge from vertex `a` to vertex `b`.

        The edge is straight if it can be, or else has the gentlest bend that clears the other
        vertices.
        """
        start, end = self.points[[a, b]]
        sideways = 1j * (end - start) / abs(end - start)
        curves = np.linspace(start, end, 4) + np.pad(BENDS, [(0, 0), (1, 1)]) * sideways
        others = np.delete(self.points, [a, b])
        for tried in curves[:1], curves[:25], curves:
            lines = np.einsum("ck,kt->ct", tried, BEZIER)
            room = abs(lines[..., None] - others).min((1, 2), initial=EDGE_CLEARANCE)
            room[gap(lines - self.size / 2, self.size).max(1) > 0] = 0  # leaves the picture
            if room.max() == EDGE_CLEARANCE:
                break
        return np.array(curves[room.argmax()])


def lay_out(
    weights: Sequence[Sequence[int]],
    left: Collection[int] = (),
    places: Sequence[complex] = (),
    named: bool = True,
) -> GraphPicture:
    """Work out where to draw a graph's vertices and their names.

    `weights` is the matrix of edge weights, with 0 for no edge. There are three ways to
    place the vertices:

    - If `places` is given, it holds each vertex's position, as a complex number x + yj.
    - Otherwise, if `left` is given, those vertices form a left column and the rest form a
      right column.
    - Otherwise, the positions are chosen automatically.

    `named` matters only in the last case. Pass True if any name will be drawn beside its
    vertex rather than inside it. Edge labels will then keep clear of the names.

    The same arguments always give the same result.
    """
    edges = tuple((a, b) for a, b in combinations(range(len(weights)), 2) if weights[a][b])
    if places:
        return _placed((*places,), edges)
    if left:
        return _two_sided(len(weights), edges, (*left,))
    return _untangled(len(weights), edges, named)


@lru_cache(maxsize=32)
def _placed(places: tuple[complex, ...], edges: tuple[Pair, ...]) -> GraphPicture:
    points = np.array(places, dtype=complex)
    low = complex(points.real.min(), points.imag.min())
    span = complex(points.real.max(), points.imag.max()) - low
    size = complex(max(PHONE_WIDTH, round(span.real) + 2 * MARGIN), round(span.imag) + 2 * MARGIN)
    centred = (points - low + (size - span) / 2).round()
    return GraphPicture(size, centred, np.zeros_like(points), edges, named=False)


@lru_cache(maxsize=256)
def _untangled(count: int, edges: tuple[Pair, ...], named: bool) -> GraphPicture:
    columns = max(3, math.ceil(math.sqrt(count * 0.55)))
    width = max(PHONE_WIDTH + 12 * max(0, count - 12), 130 * columns)
    size = complex(width, 30 + 135 * max(math.ceil(count / columns), min(count, 2)))
    points = spread(count, edges, size, columns)
    return GraphPicture(size, points, name_offsets(points, edges, size), edges, named)


@lru_cache(maxsize=256)
def _two_sided(count: int, edges: tuple[Pair, ...], left: tuple[int, ...]) -> GraphPicture:
    outwards = np.array([-1 if vertex in left else 1 for vertex in range(count)])
    size = complex(PHONE_WIDTH, ROW_HEIGHT * max(len(left), count - len(left)))
    points = PHONE_WIDTH / 2 + 72 * outwards + 0j
    for column in outwards < 0, outwards > 0:
        points[column] += (1j * size.imag * (np.arange(column.sum()) + 0.5) / column.sum()).round()
    return GraphPicture(size, points, outwards * BESIDE + 0j, edges)


def has_names(vertices: Iterable[object]) -> bool:
    return not all(isinstance(vertex, str) and fits_disc(vertex) for vertex in vertices)


def fits_disc(label: str) -> bool:
    return _width(label) <= 3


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
    """Split a word into pieces that each fit on one line of a vertex's name.

    A word that already fits is returned as the only piece. A longer word is first split
    at natural breaks, such as after a hyphen. Any piece that is still too wide is then
    cut wherever the line is full.
    """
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
