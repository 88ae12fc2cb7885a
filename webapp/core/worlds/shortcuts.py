"""Two biased ways to sample worlds, kept for comparison with the exact samplers.

"dealing" places one card at a time. "greedy" shares out all the remaining cards of one hand or one
rank at a time. Each builds a batch of worlds at once and yields every placement of cards, so that
sampling and the step-by-step demonstration use the same code.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from webapp.core.worlds.problem import Ints, Problem

UNLISTED = np.iinfo(np.int64).max


@dataclass(frozen=True)
class Step:
    """A record of one step in drawing a world by either of the two biased sampling methods.

    The step puts `shares[i]` cards in `cells[i]`, which is a (hand, rank).

    The "dealing" method places one card at a time, so its steps have both a `hand` and a `rank`,
    and no `bars`. The "greedy" method distributes all the remaining cards of one hand or one rank,
    so only one of `hand` and `rank` is set. Its `bars` are the sorted random cut points that divide
    those cards into `shares`.
    """

    hand: int | None
    rank: int | None
    cells: tuple[tuple[int, int], ...]
    shares: tuple[int, ...]
    bars: tuple[int, ...] = ()


class Lists:
    """The hands that still need cards and the ranks that still have some, while sampling.

    Each of the n worlds being drawn has one list of such hands and one of such ranks. In every
    array, the first index is 0 for hands or 1 for ranks, and the second is the world. `lines` says
    which hands or ranks are in the list, `remaining` how many cards each has left to place, and
    `length` how long the list is.
    """

    def __init__(self, problem: Problem, n: int) -> None:
        self.lines = np.zeros((2, n, max(problem.shape)), dtype=np.int64)
        self.remaining = np.full_like(self.lines, UNLISTED)
        self.length = np.zeros((2, n), dtype=np.int64)
        for side, totals in enumerate((problem.rows, problem.cols)):
            listed = np.flatnonzero(totals)
            self.lines[side, :, : len(listed)] = listed
            self.remaining[side, :, : len(listed)] = totals[listed]
            self.length[side] = len(listed)

    def remove(self, side: Ints | int, world: Ints, place: Ints) -> None:
        """Remove one item from each given world's list of hands, or of ranks, with cards left.

        `side` is 0 for the list of hands and 1 for the list of ranks. `world` holds the worlds'
        numbers, and `place` the index to remove in each. The list's last item moves into the gap.
        """
        self.length[side, world] -= 1
        last = self.length[side, world]
        self.lines[side, world, place] = self.lines[side, world, last]
        self.remaining[side, world, place] = self.remaining[side, world, last]
        self.remaining[side, world, last] = UNLISTED


@dataclass(frozen=True, eq=False)
class Cuts:
    """One step of drawing many worlds at once by the greedy method.

    At each step, that method takes the hand or rank with the fewest cards left, and divides those
    cards at random: a hand's among the ranks, or a rank's among the hands.

    The arrays have an entry i for each unfinished world, whose number is `world[i]`. `side[i]` is 0
    if a hand is divided and 1 if a rank is, and `line[i]` says which hand or rank. `shares[i, j]`
    cards go to the cell (`hands[i, j]`, `ranks[i, j]`). Entries with fewer cells than the others
    are padded with shares of 0.
    """

    world: Ints
    side: Ints
    line: Ints
    hands: Ints
    ranks: Ints
    shares: Ints


def _deal(problem: Problem, n: int, rng: np.random.Generator) -> Iterator[list[Ints]]:
    """Deal n worlds card by card, yielding for each card an array of hands and one of ranks.

    In each world, the hand and the rank are chosen uniformly among those with cards left to place.
    """
    lists = Lists(problem, n)
    starts = np.arange(n) * max(problem.shape)
    for _ in range(problem.cards):
        cell = []
        for side in (0, 1):
            place = (rng.random(n) * lists.length[side]).astype(np.intp)
            slot, remaining = starts + place, lists.remaining[side].ravel()
            cell.append(lists.lines[side].take(slot))
            remaining[slot] = left = remaining.take(slot) - 1
            filled = np.flatnonzero(left == 0)
            lists.remove(side, filled, place[filled])
        yield cell


def _cut(problem: Problem, n: int, rng: np.random.Generator) -> Iterator[Cuts]:
    """Fill in `n` random worlds at once by the biased "greedy" method, and yield each step.

    In every world, a step picks the hand or rank with the fewest cards left to place. It divides
    those cards at random cut points (stars and bars): a hand's cards among the ranks, or a rank's
    cards among the hands. The yielded record says how many cards went where. A world is finished
    when it has no hands or no ranks left.
    """
    lists = Lists(problem, n)
    while len(world := np.flatnonzero(lists.length.all(axis=0))):
        places = lists.remaining.argmin(axis=2)[:, world]
        least = lists.remaining[[[0], [1]], world, places]
        side = np.where(least[0] < least[1], 0, 1)
        place, stars = np.choose(side, places), least.min(axis=0)[:, None]
        parts = lists.length[1 - side, world]
        width = int(parts.max())
        bars = (rng.random((len(world), width)) * (stars + 1)).astype(np.int64)
        bars = np.where(np.arange(width) < parts[:, None] - 1, bars, stars)
        bars.sort(axis=1)
        shares = np.diff(bars, axis=1, prepend=0)
        line, crossing = lists.lines[side, world, place], lists.lines[1 - side, world, :width]
        lists.remaining[1 - side, world, :width] -= shares
        lists.remove(side, world, place)
        hands = np.where(side[:, None] == 0, line[:, None], crossing)
        ranks = np.where(side[:, None] == 0, crossing, line[:, None])
        yield Cuts(world, side, line, hands, ranks, shares)


def sample_quickly(problem: Problem, method: str, out: Ints, rng: np.random.Generator) -> None:
    """Fill the array `out` with random worlds, drawn by a simple but biased method.

    With `method` "dealing", each step gives one card of a random rank to a random hand. With
    "greedy", each step takes the hand or rank with the fewest cards left, and divides all those
    cards at random.
    """
    hands, ranks = problem.shape
    size = max((1 << 15) // max(hands, ranks), 1)
    for start in range(0, len(out), size):
        n = len(out[start : start + size])
        cells = np.zeros(n * hands * ranks, dtype=np.int64)
        first_row = np.arange(n) * hands
        if method == "dealing":
            for hand, rank in _deal(problem, n, rng):
                cells[(first_row + hand) * ranks + rank] += 1
        else:
            for cuts in _cut(problem, n, rng):
                slots = (first_row[cuts.world, None] + cuts.hands) * ranks + cuts.ranks
                np.add.at(cells, slots.ravel(), cuts.shares.ravel())
        out[start : start + n] = cells.reshape(n, hands, ranks)


def trace(problem: Problem, method: str, rng: np.random.Generator) -> list[Step]:
    """Draw one world by a simple, biased method, and return the list of steps that built it.

    With `method` "dealing", each step gives one card of a random rank to a random hand. With
    "greedy", each step takes the hand or rank with the fewest cards left, and divides all those
    cards at random.
    """
    if method == "dealing":
        cards = [(int(hand[0]), int(rank[0])) for hand, rank in _deal(problem, 1, rng)]
        return [Step(*cell, cells=(cell,), shares=(1,)) for cell in cards]
    return [
        Step(
            hand=int(cuts.line[0]) if cuts.side[0] == 0 else None,
            rank=int(cuts.line[0]) if cuts.side[0] == 1 else None,
            cells=tuple(zip(cuts.hands[0].tolist(), cuts.ranks[0].tolist(), strict=True)),
            shares=tuple(cuts.shares[0].tolist()),
            bars=tuple(cuts.shares[0].cumsum()[:-1].tolist()),
        )
        for cuts in _cut(problem, 1, rng)
    ]
