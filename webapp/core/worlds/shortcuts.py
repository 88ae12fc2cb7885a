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
    """Tracks which hands and ranks are unfinished, while `n` worlds are sampled at once.

    Each world has two lists: the hands that still need cards, and the ranks that still have cards
    to deal. In the arrays that store them, `side` is 0 for hands and 1 for ranks:

    - `lines[side, world, i]` is the number of the i-th hand or rank in the list.
    - `remaining[side, world, i]` is how many cards it still needs or has.
    - `length[side, world]` is the length of the list.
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
        """Take a hand or a rank off the list of those still being dealt, in many worlds at once.

        Each world that is being sampled has two lists: the hands that still need cards (`side` 0),
        and the ranks that still have cards to deal (`side` 1). `world` holds the numbers of the
        worlds to change, and `place` the list index to remove in each. The list's last item moves
        into the gap.
        """
        self.length[side, world] -= 1
        last = self.length[side, world]
        self.lines[side, world, place] = self.lines[side, world, last]
        self.remaining[side, world, place] = self.remaining[side, world, last]
        self.remaining[side, world, last] = UNLISTED


@dataclass(frozen=True, eq=False)
class Cuts:
    """The cards placed by one step of the "greedy" sampler, in a whole batch of worlds at once.

    At each step, that sampler takes the hand or rank with the fewest cards left, and divides those
    cards at random: a hand's among the ranks, or a rank's among the hands.

    Each array has one entry i for each world that is still unfinished:

    - `world[i]` is that world's index in the batch.
    - `side[i]` is 0 if a hand was divided and 1 if a rank was. `line[i]` is its index.
    - `shares[i, j]` cards of the rank `ranks[i, j]` went to the hand `hands[i, j]`. Shares of 0 pad
      the rows to equal length.
    """

    world: Ints
    side: Ints
    line: Ints
    hands: Ints
    ranks: Ints
    shares: Ints


def _deal(problem: Problem, n: int, rng: np.random.Generator) -> Iterator[list[Ints]]:
    """Build `n` random worlds side by side, placing one card at a time in each of them.

    Each step yields two arrays of length `n`: for each world, the hand that gets the card and the
    card's rank. The hand is chosen uniformly among those that are not full, and the rank among
    those with cards left. `problem` gives the hand sizes and rank totals.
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
    """Build `n` random worlds at once by the biased "greedy" method, and yield each step.

    In every unfinished world, a step picks the hand or rank with the fewest cards left to place. It
    shares out a hand's cards among the remaining ranks, or a rank's cards among the remaining
    hands, by cutting them at random points (stars and bars). A world is finished when it has no
    hands or no ranks left.

    Each yielded item says how many cards that step put in which cells of which worlds.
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

    `out` has the shape (worlds, hands, ranks). `problem` gives the hand sizes and rank
    totals, and any other limits in it are ignored.

    With `method` "dealing", each step gives one card of a random rank to a random hand.
    With "greedy", each step takes the hand or rank with the fewest cards left, and divides
    those cards at random: a hand's among the ranks, or a rank's among the hands.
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
