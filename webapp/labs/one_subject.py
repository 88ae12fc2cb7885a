"""One small graph, and the matching that each lab looks for in it."""

import random
from dataclasses import dataclass
from itertools import permutations

from webapp.core.matching.graph import Matching, matching_of

# Rows are the left side and columns the right; 0 is no edge.
_SIDES = ((9, 2, 0, 0), (3, 5, 7, 0), (0, 8, 4, 1), (0, 0, 2, 6))
_HALF = len(_SIDES)
WEIGHTS = [[0] * _HALF + list(row) for row in _SIDES] + [
    list(column) + [0] * _HALF for column in zip(*_SIDES, strict=True)
]
EDGES = [(a, b) for a in range(_HALF) for b, weight in enumerate(WEIGHTS[a]) if weight]
PLACES = tuple(complex(250 * side, 72 * row) for side in (0, 1) for row in range(_HALF))
_PERFECT = [
    matching_of(WEIGHTS, list(enumerate(mates)))
    for mates in permutations(range(_HALF, 2 * _HALF))
    if all(WEIGHTS[left][right] for left, right in enumerate(mates))
]


@dataclass(frozen=True)
class ThreeMatchings:
    heaviest: Matching
    drawn: Matching
    cheapest: Matching
    count: int  # of perfect matchings


def three_matchings() -> ThreeMatchings:
    by_weight = sorted(_PERFECT, key=lambda matching: matching.weight)
    return ThreeMatchings(by_weight[-1], random.choice(_PERFECT), by_weight[0], len(_PERFECT))
