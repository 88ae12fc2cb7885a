"""Chooses where to draw a graph's vertices and their name labels in a picture.

The aim is a picture with no overlaps and few edge crossings. The vertices are placed
in three steps:

1. networkx's spring layout gives rough positions, but may let vertices overlap.
2. The vertices are lined up in evenly spaced rows, which removes the overlaps.
3. Each vertex is moved several times, to wherever nearby makes the picture clearest.

Positions and sizes are complex numbers: x + yj, or width + height * j.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webapp.core.matching.graph import Pair

Points = NDArray[Any]

DISC, NAME, TAG = 46 + 46j, 98 + 42j, 30 + 20j
BESIDE = (DISC + NAME).real / 2
FOOTPRINT = complex(NAME.real, (DISC + NAME).imag)
SIDES = np.array([-1j, 1j, 0, 0]) * FOOTPRINT.imag / 2 + np.array([0, 0, -1, 1]) * BESIDE
SEEDS, TRIES = 6, 48
STRIDES = (150, 110, 80, 60, 40, 25, 12)  # how far a vertex looks, round by round


def gap(apart: Points, sizes: Points | complex) -> Points:
    """Return the gap between two rectangles, which is negative if they overlap.

    The result is the horizontal gap or the vertical gap, whichever is larger.

    `apart` is the offset between the rectangles' centres, written as x + yj. `sizes` is
    the sum of their two sizes, each written as width + height * j. Either may be an array.

    For example, two squares of size 4 + 4j, with centres 10 apart:

    >>> float(gap(np.array(10 + 0j), 8 + 8j))
    6.0
    """
    return np.maximum(abs(apart.real) - sizes.real / 2, abs(apart.imag) - sizes.imag / 2)


def _outwards(points: Points, size: complex) -> Points:
    """Return the offset from each vertex in `points` to the space reserved for its name label.

    The label goes above a vertex in the top half of the picture, and below a vertex in the bottom
    half. The points, the offsets and the picture's `size` are complex numbers, x + yj.
    """
    return np.where(points.imag < size.imag / 2, -0.5j, 0.5j) * FOOTPRINT.imag


def spread(count: int, edges: Sequence[Pair], size: complex, columns: int) -> Points:
    import networkx as nx  # slow to import, and a game never needs it

    if count < 2:
        return np.full(count, size / 2)
    graph: nx.Graph[int] = nx.empty_graph(count)
    graph.add_edges_from(edges)
    ends = np.array(edges, dtype=int).reshape(-1, 2)

    def tangle(points: Points) -> float:
        a, b = points[ends.T]
        return float(_cross(a[:, None], b[:, None], a, b).sum() + (abs(a - b) ** 2).sum() / 2e4)

    # Not Kamada-Kawai, which would load scipy.
    springs = (nx.spring_layout(graph, seed=seed).values() for seed in range(SEEDS))
    shapes = [np.array([complex(*point) for point in spring]) for spring in springs]
    turned = (shape * 1j ** (turn / 3) for shape in shapes for turn in range(6))
    points = min((_in_rows(shape, size, columns) for shape in turned), key=tangle)
    rng = np.random.RandomState(0)
    for stride in STRIDES:
        for vertex in range(count):
            spots = points[vertex] + np.append(0, rng.normal(0, stride, (TRIES, 2)) @ [1, 1j])
            spots = _free(spots.round(), np.delete(points, vertex), size)
            if len(spots):
                points[vertex] = spots[_clutter(spots, vertex, points, ends, size).argmin()]
    return points


def name_offsets(points: Points, edges: Sequence[Pair], size: complex) -> Points:
    """Choose where to draw each vertex's name label in a picture of a graph.

    Return the offset from each vertex to the centre of its label. `points` holds the
    vertices' positions, and `edges` holds pairs of indices into it. Positions, offsets and
    the picture's `size` are complex numbers, x + yj.

    A label can go above, below, left or right of its vertex. It must stay inside the
    picture, and must not overlap another vertex or label. Of the places that remain, the
    one least covered by edges is chosen.
    """
    offsets = _outwards(points, size)
    a, b = points[np.array(edges, dtype=int).reshape(-1, 2).T]
    for vertex in [*range(len(points))] * 2:
        sides = np.append(offsets[vertex], SIDES)
        spots = (points[vertex] + sides)[:, None]
        free = (
            (gap(spots - size / 2, size - NAME) <= 0).all(1)
            & (gap(spots - np.delete(points, vertex), NAME + DISC) >= 4).all(1)
            & (gap(spots - np.delete(points + offsets, vertex), 2 * NAME) >= 4).all(1)
        )
        crossed = sum(_graze(spots + x, a, b, 24).sum(1) for x in (-28, 0, 28))
        crossed += 4 * (gap(spots - (a + b) / 2, NAME + TAG) < 0).sum(1)  # where tags go
        offsets[vertex] = sides[np.where(free, crossed, np.inf).argmin()]
    return offsets


def _in_rows(shape: Points, size: complex, columns: int) -> Points:
    rows = np.array_split(shape.imag.argsort(), max(2, math.ceil(len(shape) / columns)))
    points = np.zeros_like(shape)
    for y, row in zip(np.linspace(70, size.imag - 70, len(rows)), rows, strict=True):
        across = size.real * (np.arange(len(row)) + 0.5) / len(row)
        points[row[shape[row].real.argsort()]] = across + 1j * y
    return points.round()


def _free(spots: Points, others: Points, size: complex) -> Points:
    """Return the candidate positions in `spots` at which a graph's vertex and its label would fit.

    The vertex and its label must lie inside a picture of the given `size`, and must not overlap the
    other vertices, which are at `others`, or their labels. Positions and the size are complex
    numbers, x + yj.
    """
    own, theirs = (points + _outwards(points, size) / 2 for points in (spots, others))
    inside = gap(own - size / 2, size - FOOTPRINT) <= 0
    return np.extract(inside & (gap(own[:, None] - theirs, 2 * FOOTPRINT).min(1) >= 4), spots)


def _clutter(spots: Points, vertex: int, points: Points, ends: Points, size: complex) -> Points:
    """Return a penalty for each position in `spots` to which one vertex could move.

    A lower penalty means a clearer picture. Each crossing of two edges adds 1. There are
    also penalties for long edges, for vertices that are close together, and for edges that
    pass over a vertex or a name label.

    `points` holds every vertex's position, and `vertex` is the index of the one to move.
    `ends` holds the two vertex indices of each edge. Positions and the picture's `size` are
    complex numbers, x + yj.
    """
    own = (ends == vertex).any(1)
    mates, others = points[ends[own].sum(1) - vertex], np.delete(points, vertex)
    a, b = points[ends[~own].T]
    here, mate = spots[:, None, None], mates[:, None]
    terms = (
        _cross(here, mate, a, b),
        (abs(here - mate) / 150) ** 2,
        (110 / abs(here - others)) ** 4 * 2,
        _graze(others, here, mate, 46) * 8 * (others != mate),
        _graze(here, a, b, 46) * 8,
        _graze(others + _outwards(others, size), here, mate, 40) * 2,
        _graze(here + _outwards(here, size), a, b, 40) * 2,
        _graze(here + _outwards(here, size), here, mate, 40) * 2,
    )
    return np.array(sum(term.sum((1, 2)) for term in terms))


def _cross(a: Points, b: Points, c: Points, d: Points) -> Points:
    def parts(p: Points, q: Points, r: Points, s: Points) -> Points:
        return np.array(((r - p) * (q - p).conj()).imag * ((s - p) * (q - p).conj()).imag < -1)

    return parts(a, b, c, d) & parts(c, d, a, b)


def _graze(point: Points, a: Points, b: Points, reach: int) -> Points:
    """Rate how close `point` is to the line segment from `a` to `b`, on a scale from 0 to 1.

    The rating is 1 on the segment, and falls to 0 at a distance of `reach` or more. Points are
    complex numbers, x + yj, and may be given as arrays.
    """
    nearest = a + ((point - a) / (b - a)).real.clip(0, 1) * (b - a)
    return np.array(1 - abs(point - nearest) / reach).clip(0)
