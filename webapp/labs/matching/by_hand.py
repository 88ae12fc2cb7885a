"""Lets a visitor build a matching by clicking on a graph's vertices.

It also makes an animation that turns the visitor's matching into an optimal one.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from webapp.core.errors import InputError
from webapp.core.matching.alternating import Swap, improving_swaps
from webapp.core.matching.graph import Matching, Matrix, Pair, matching_of

Goal = StrEnum("Goal", "POINTS PAIRS")
_PAIR = re.compile("([0-9]{1,2})-([0-9]{1,2})")


@dataclass(frozen=True)
class HandFrame:
    matching: Matching
    proposed: Swap | None = None  # drawn over the matching, and not yet made
    made: Swap | None = None  # the one that gave the matching


def hand_frames(weights: Matrix, pairs: Iterable[Pair], goal: Goal) -> list[HandFrame]:
    """Return the frames of an animation that turns the visitor's `pairs` into a best matching.

    `weights` is the graph's weight matrix. `goal` says whether "best" means the most
    points or the most pairs.

    The first frame shows `pairs`. The matching is then improved in steps, each of which
    changes some of its pairs. A step has two frames: the first shows the proposed change,
    and the second shows the result.
    """
    aimed = weights if goal == Goal.POINTS else [[min(1, w) for w in row] for row in weights]
    frames = [HandFrame(matching_of(weights, list(pairs)))]
    for swap in improving_swaps(aimed, frames[0].matching.pairs):
        after = matching_of(weights, swap.after.pairs)
        frames += HandFrame(frames[-1].matching, proposed=swap), HandFrame(after, made=swap)
    return frames


def chosen(
    weights: Matrix, pairs: Iterable[Pair], held: int | None, vertex: int
) -> tuple[list[Pair], int | None]:
    """Apply a visitor's click on `vertex` to the matching that they are building by hand.

    The visitor pairs two vertices by clicking one, which selects it, and then the other.
    `weights` is the graph's weight matrix, `pairs` holds the pairs made so far, and `held` is
    the selected vertex, or None. Return the pairs and the selected vertex after the click:

    - If an edge joins `held` and `vertex`, they are paired, and any earlier pair of either
      one is removed.
    - Otherwise, if `vertex` is in a pair, that pair is removed.
    - Otherwise `vertex` is selected, or deselected if it was `held`.

    After the first two cases, no vertex is selected.
    """
    pairs = list(pairs)
    others = [pair for pair in pairs if vertex not in pair]
    if held is not None and weights[held][vertex]:
        return [*(pair for pair in others if held not in pair), (held, vertex)], None
    return others, vertex if others == pairs and vertex != held else None


def read_pairs(text: str, weights: Matrix) -> list[Pair]:
    """Parse text such as "0-1,2-5" into a list of pairs of vertex numbers.

    `weights` is the graph's weight matrix. Raise `InputError` unless every pair is an edge of the
    graph and no vertex is used twice.
    """
    pairs: list[Pair] = []
    for word in filter(None, text.split(",", len(weights))):
        a, b = map(int, found.groups()) if (found := _PAIR.fullmatch(word)) else (0, 0)
        if max(a, b) >= len(weights) or not weights[a][b] or len({a, b}.difference(*pairs)) < 2:
            raise InputError(
                "The pairs in this address do not fit this graph, starting with “%(pair)s”.",
                field="pairs",
                pair=word[:20],
            )
        pairs.append((a, b))
    return pairs


def write_pairs(pairs: Iterable[Pair]) -> str:
    return ",".join(f"{a}-{b}" for a, b in sorted(map(sorted, pairs)))
