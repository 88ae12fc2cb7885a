"""Basic graph helpers for the matching algorithms, such as finding connected components.

A graph is given as a weight matrix. `matrix[a][b]` is the weight of the edge between
vertices a and b, and 0 means that there is no edge.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from numbers import Real
from typing import Any

import numpy as np

from webapp.core.errors import InputError

Weights = Sequence[Sequence[int]] | np.ndarray[Any, Any]
Matrix = list[list[int]]
Pair = tuple[int, int]
Vertex = Any  # a row of a matrix, or a networkx graph's node


@dataclass(frozen=True)
class Matching:
    """Pairs of vertices, no vertex in two of them, and their total weight."""

    pairs: tuple[tuple[Vertex, Vertex], ...]  # sorted by vertex, within and between pairs
    weight: int  # for a networkx graph, the sum of its edge weights, whole or not


def matching_of(matrix: Sequence[Sequence[int]], pairs: Collection[Pair]) -> Matching:
    """Return a `Matching` that holds `pairs`, sorted, and their total weight in `matrix`.

    The pairs are not checked to be edges, or to be free of repeated vertices.

    >>> matching_of([[0, 7], [7, 0]], [(1, 0)])
    Matching(pairs=((0, 1),), weight=7)
    """
    ordered = sorted((a, b) if a < b else (b, a) for a, b in pairs)
    return Matching(tuple(ordered), sum(matrix[a][b] for a, b in ordered))


def read_weights(weights: Any) -> Matrix:
    """Check a weight matrix and return it as lists of plain ints, with zeros on the diagonal.

    Raises InputError unless it is square and symmetric, and holds whole numbers from 0 up.

    >>> read_weights([[9, 2.0], [2, 9]])
    [[0, 2], [2, 0]]
    """
    try:
        source = weights.tolist() if isinstance(weights, np.ndarray) else weights
        matrix = [list(row) for row in source]
    except TypeError:
        raise InputError("The weights must be a matrix: a list of rows.") from None
    for index, row in enumerate(matrix):
        if len(row) != len(matrix):
            raise InputError(
                "The weights must be square, but row %(row)s has %(found)s entries, not %(size)s.",
                row=index,
                found=len(row),
                size=len(matrix),
            )
        if set(map(type, row)) != {int} or min(row) < 0:
            row[:] = [_whole_weight(value) for value in row]
        row[index] = 0
    if matrix != [list(column) for column in zip(*matrix, strict=True)]:
        size = range(len(matrix))
        a, b = next((a, b) for a in size for b in size if matrix[a][b] != matrix[b][a])
        raise InputError(
            "The weights must be symmetric, but [%(a)s][%(b)s] differs from [%(b)s][%(a)s].",
            a=a,
            b=b,
        )
    return matrix


def _whole_weight(value: Any) -> int:
    is_number = isinstance(value, Real | np.bool_)
    if not (is_number and 0 <= value < float("inf") and value == int(value)):
        raise InputError("A weight must be a whole number from 0 up, not %(value)s.", value=value)
    return int(value)


def flood(vertices: Iterable[int], neighbours: Callable[[int], Iterable[int]]) -> list[list[int]]:
    """List the connected components of a graph, each in breadth-first order.

    `neighbours(v)` gives the vertices next to v. Any that are not in `vertices` are
    ignored.

    >>> flood(range(4), {0: [3], 1: [3], 2: [], 3: [0, 1]}.__getitem__)
    [[0, 3, 1], [2]]
    """
    # Not networkx: seeded deals depend on this order, and dealing cards should not need its import.
    unseen = set(vertices)
    found = []
    while unseen:
        component = [min(unseen)]
        unseen.remove(component[0])
        for vertex in component:
            for other in neighbours(vertex):
                if other in unseen:
                    unseen.remove(other)
                    component.append(other)
        found.append(component)
    return found


def components(matrix: Sequence[Sequence[int]], without: Collection[int] = ()) -> list[list[int]]:
    """List the connected components that are left when the vertices in `without` are removed.

    >>> path = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    >>> components(path), components(path, without=[1])
    ([[0, 1, 2]], [[0], [2]])
    """
    vertices = range(len(matrix))
    parts = flood(set(vertices).difference(without), lambda v: compress(vertices, matrix[v]))
    return [sorted(part) for part in parts]


def odd_components(
    matrix: Sequence[Sequence[int]], without: Collection[int] = ()
) -> list[list[int]]:
    """List the components with an odd number of vertices, once those in `without` are removed.

    >>> odd_components([[0, 1, 0], [1, 0, 0], [0, 0, 0]])
    [[2]]
    """
    return [component for component in components(matrix, without) if len(component) % 2]
