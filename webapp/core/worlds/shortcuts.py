"""Two biased ways to sample worlds, kept for comparison with the exact samplers.

The "dealing" method places one card in each step. The "greedy" method picks one hand or
one rank in each step, and places all of its remaining cards.

`sample_quickly` draws many worlds by either method. `trace` draws one world and returns
its steps, so that they can be shown to a visitor.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from webapp.core.worlds.problem import Ints, Problem

UNLISTED = np.iinfo(np.int64).max


@dataclass(frozen=True)
class Step:
    """One step in drawing a world by the "dealing" or the "greedy" method.

    The step puts `shares[i]` cards in `cells[i]`, which is a (hand, rank).

    A "dealing" step places one card. Both `hand` and `rank` are set, and `bars` is empty.

    A "greedy" step places all the remaining cards of one hand or one rank, so either `hand`
    or `rank` is None. `bars` holds the random points at which those cards were divided. For
    example, 6 cards divided at `bars` (1, 4) give `shares` (1, 3, 2).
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
    """The cards placed by one step of the "greedy" sampler, in a batch of worlds.

    In each unfinished world, the step picks one hand or one rank, and places all of its
    remaining cards. Index `i` of every array describes one of those worlds:

    - `world[i]` is the world's index in the batch.
    - `side[i]` is 0 if a hand was picked, and 1 if a rank was picked.
    - `line[i]` is the index of the picked hand or rank.
    - For each `j`, hand `hands[i, j]` received `shares[i, j]` cards of rank `ranks[i, j]`.
      That number of cards may be 0.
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

    In each unfinished world, a step picks the hand or rank with the fewest cards left to
    place. It divides those cards at random: a hand's among the ranks, or a rank's among the
    hands. The picked hand or rank then takes no further part. A world is finished when every
    hand, or every rank, has been picked.

    The yielded `Cuts` records where the step put the cards.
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

    >>> from webapp.core.worlds.problem import read_problem
    >>> problem = read_problem([2, 1], [1, 2], None, None, None)
    >>> out = np.zeros((1, 2, 2), dtype=int)
    >>> sample_quickly(problem, "greedy", out, np.random.default_rng(0))
    >>> out[0].sum(axis=1).tolist(), out[0].sum(axis=0).tolist()
    ([2, 1], [1, 2])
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

    >>> from webapp.core.worlds.problem import read_problem
    >>> problem = read_problem([2, 1], [1, 2], None, None, None)
    >>> [step.shares for step in trace(problem, "dealing", np.random.default_rng(0))]
    [(1,), (1,), (1,)]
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
