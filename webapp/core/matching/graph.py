"""The weight matrix that every matching algorithm takes, and its components."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from webapp.core.errors import InputError

Weights = Sequence[Sequence[int]] | np.ndarray[Any, Any]
Matrix = list[list[int]]
Pair = tuple[int, int]


@dataclass(frozen=True)
class Matching:
    pairs: tuple[Pair, ...]  # each (low, high), sorted
    weight: int


def matching_of(matrix: Sequence[Sequence[int]], pairs: Collection[Pair]) -> Matching:
    ordered = sorted((a, b) if a < b else (b, a) for a, b in pairs)
    return Matching(tuple(ordered), sum(matrix[a][b] for a, b in ordered))


def read_weights(weights: Weights) -> Matrix:
    """Check a weight matrix and return it as lists of plain ints. The diagonal is ignored."""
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


def components(matrix: Sequence[Sequence[int]], without: Collection[int] = ()) -> list[list[int]]:
    """The connected components left when the vertices in `without` are removed."""
    unseen = set(range(len(matrix))).difference(without)
    found = []
    while unseen:
        component = [min(unseen)]
        unseen.remove(component[0])
        for vertex in component:
            row = matrix[vertex]
            reached = [other for other in unseen if row[other]]
            unseen.difference_update(reached)
            component += reached
        found.append(sorted(component))
    return found


def odd_components(
    matrix: Sequence[Sequence[int]], without: Collection[int] = ()
) -> list[list[int]]:
    return [component for component in components(matrix, without) if len(component) % 2]
