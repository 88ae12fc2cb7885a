"""A matching made by hand, and the steps from it to a best one."""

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
    """Return the steps from the visitor's pairs to a best matching.

    The first frame has their pairs. Each improving swap then adds two: proposed, and made.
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
    """Return the pairs and the held vertex after a click on `vertex`.

    A click pairs it with the held vertex if an edge joins them. Otherwise it undoes the vertex's
    pair, or picks the vertex up, or puts it down.
    """
    pairs = list(pairs)
    others = [pair for pair in pairs if vertex not in pair]
    if held is not None and weights[held][vertex]:
        return [*(pair for pair in others if held not in pair), (held, vertex)], None
    return others, vertex if others == pairs and vertex != held else None


def read_pairs(text: str, weights: Matrix) -> list[Pair]:
    """Parse pairs written as "0-1,2-5". Raise `InputError` unless they are a matching."""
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
