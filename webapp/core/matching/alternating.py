"""Finds the changes that turn a given matching into one of maximum weight.

Each change is a `Swap`. It follows a path or cycle whose edges are alternately in and
out of the matching. It drops the edges that were in, and adds those that were out.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from webapp.core.matching.best import best_matching
from webapp.core.matching.graph import Matching, Pair, flood, matching_of


@dataclass(frozen=True)
class Swap:
    """A change to a matching, which exchanges the matched and unmatched edges of a path or cycle.

    `walk` lists the vertices of that path or cycle in order. Its edges are alternately in and out
    of the matching. `dropped` holds the edges that leave the matching, `added` those that enter it,
    and `after` the whole matching that results.
    """

    walk: tuple[int, ...]  # a cycle ends where it began
    added: Matching
    dropped: Matching
    after: Matching

    @property
    def is_cycle(self) -> bool:
        return self.walk[0] == self.walk[-1]

    @property
    def gain(self) -> int:
        return self.added.weight - self.dropped.weight


def improving_swaps(matrix: Sequence[Sequence[int]], pairs: Collection[Pair]) -> list[Swap]:
    """List the swaps that turn the matching `pairs` into a best matching.

    `matrix` holds the edge weights. A best matching has the greatest total weight, with
    ties going to the one with the most pairs. If several are best, the swaps lead to the
    one that keeps the most of `pairs`. The list is empty if `pairs` is already best.

    A swap exchanges the matched and unmatched edges along one alternating path or cycle.
    It either adds weight, or adds a pair without changing the weight. No two swaps share
    a vertex. Those with the fewest vertices come first.

    >>> path = [[0, 3, 0, 0], [3, 0, 5, 0], [0, 5, 0, 3], [0, 0, 3, 0]]
    >>> [(swap.walk, swap.gain) for swap in improving_swaps(path, [(1, 2)])]
    [((0, 1, 2, 3), 1)]
    """
    held = set(matching_of(matrix, pairs).pairs)
    # Aiming at the nearest best matching makes every swap a gain. A swap that added neither weight
    # nor a pair could be skipped, which would give a best matching that is nearer still.
    differing = held.symmetric_difference(_nearest_best(matrix, held))
    mates: dict[int, list[int]] = {}
    for a, b in sorted(differing):
        mates.setdefault(a, []).append(b)
        mates.setdefault(b, []).append(a)
    swaps = []
    for part in sorted(flood(mates, mates.__getitem__), key=len):
        walk = _walk(part, mates)
        edges = {(min(edge), max(edge)) for edge in pairwise(walk)}
        sides = edges - held, edges & held, held ^ edges
        swaps.append(Swap(walk, *(matching_of(matrix, side) for side in sides)))
        held ^= edges
    return swaps


def _nearest_best(matrix: Sequence[Sequence[int]], held: set[Pair]) -> tuple[Pair, ...]:
    """Return the pairs of a maximum-weight matching, preferring one close to the pairs `held`.

    `matrix[a][b]` is the weight of pairing vertices a and b. Among matchings of equal weight, the
    one with the most pairs wins, and then the one that keeps the most pairs of `held`.
    """
    size = len(matrix)
    ranked = [[weight and (weight * size + 1) * size for weight in row] for row in matrix]
    for a, b in held:
        ranked[a][b] = ranked[b][a] = ranked[a][b] + 1
    return best_matching(ranked).pairs


def _walk(part: list[int], mates: dict[int, list[int]]) -> tuple[int, ...]:
    """Return the vertices in `part`, which form a path or a cycle, in order along it.

    `mates` gives each vertex's neighbours. A cycle repeats its first vertex at the end.
    """
    start = min(part, key=lambda vertex: (len(mates[vertex]), vertex))
    walk = [start, mates[start][0]]
    while walk[-1] != start and len(mates[walk[-1]]) == 2:
        walk.append(sum(mates[walk[-1]]) - walk[-2])
    return tuple(walk)
