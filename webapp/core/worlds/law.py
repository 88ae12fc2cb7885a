"""Defines `Law`, which tells the samplers which worlds are possible and how likely each is.

A hand may be known to hold at least some number of cards of a rank. A `Law` deals
those cards in advance, so its hand sizes and rank totals count only the other cards.

A `Law` can be transposed, so that hands and ranks swap roles. This does not change
the probability of any world.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webapp.core.worlds.problem import Floats, Ints, Problem
from webapp.core.worlds.vectors import Box


@dataclass(frozen=True, eq=False)
class Law:
    rows: Ints
    cols: Ints
    room: Ints  # the most that each cell can still take
    given: Ints  # the lower bounds
    stock: Ints | None
    uniform: bool
    dtype: type[np.signedinteger[Any]]
    transposed: bool = False

    @classmethod
    def of(cls, problem: Problem, uniform: bool) -> "Law":
        given = problem.lower
        rows, cols = problem.rows - given.sum(axis=1), problem.cols - given.sum(axis=0)
        room = np.minimum(problem.upper - given, np.minimum.outer(rows, cols))
        return cls(rows, cols, room, given, problem.stock, uniform, problem.dtype)

    def transpose(self) -> "Law":
        return replace(
            self,
            rows=self.cols,
            cols=self.rows,
            room=self.room.T,
            given=self.given.T,
            stock=None if self.stock is None else self.stock.T,
            transposed=not self.transposed,
        )

    @property
    def hands(self) -> int:
        return len(self.rows)

    @cached_property
    def by_size(self) -> list[int]:
        """List the ranks' column indices, starting with the rank that has the most cards."""
        return [int(rank) for rank in np.argsort(-self.cols, kind="stable")]

    @cached_property
    def weight_terms(self) -> list[Ints]:
        """Return the matrices that are needed to compute a world's probability.

        Each matrix has a row per hand and a column per rank. Callers compare the rows to
        find hands that are interchangeable. The result is one of these lists:

        - `[]` if all worlds are equally likely.
        - `[given]` if the hands are dealt from one shuffled deck. `given[hand, rank]` is how
          many cards of the rank the hand is already known to hold.
        - `[given, stock]` if each hand draws each rank from a separate pile.
          `stock[hand, rank]` is the size of that pile.
        """
        if self.uniform:
            return []
        return [self.given] if self.stock is None else [self.given, self.stock]

    @cached_property
    def free(self) -> list[bool]:
        """List, for each rank, whether the hands are interchangeable when that rank is dealt.

        They are if both of these hold:

        - All hands have the same limit on how many cards of the rank they may take. A hand
          whose limit is lower only because the hand is small does not break this rule.
        - A split's probability does not depend on which hand gets which count. For example,
          the split (2, 0, 1) is as likely as (0, 1, 2).
        """
        alike = self.room == np.minimum.outer(self.rows, self.room.max(axis=0))
        for grid in self.weight_terms:
            alike &= grid == grid[0]
        return [bool(column.all()) for column in alike.T]

    def states(self, ranks: Sequence[int], ascending: bool) -> Box:
        """Return the set of states that are possible when only `ranks` are left to deal.

        A state is a vector that says how many cards each hand still needs. The result is a
        `Box`, which defines a set of vectors without listing them. With `ascending`, each
        state's entries are sorted, so (1, 2) stands for both (1, 2) and (2, 1).
        """
        ahead = self.room[:, ranks].sum(axis=1)
        behind = self.room.sum(axis=1) - ahead
        low, high = np.maximum(self.rows - behind, 0), np.minimum(self.rows, ahead)
        if ascending:
            low, high = np.sort(low), np.sort(high)
        return Box(low, high, int(self.cols[ranks].sum()), ascending)

    def splits(self, rank: int, ascending: bool = False) -> Box:
        """Return the set of all splits of `rank`, as a `Box`.

        A split is a vector that says how many cards of the rank each hand gets. A `Box`
        defines a set of vectors without listing them.

        Entry 0 of a split is for hand 0, and so on. With `ascending`, entry 0 is instead
        for the hand that needs the fewest cards, entry 1 for the next, and so on.
        """
        room = np.sort(self.room[:, rank]) if ascending else self.room[:, rank]
        return Box(np.zeros_like(room), room, int(self.cols[rank]))

    def log_weights(self, rank: int, splits: Ints) -> Floats:
        """Return the logarithm of each split's weight, which is its relative probability.

        Each row of `splits` is one split: how many cards of `rank` each hand gets. These
        counts leave out the cards that a hand is already known to hold. The result has one
        value per row.
        """
        # A hand with x cards multiplies the weight by 1/x!. As a float, that is 0.0 once x reaches
        # 178, so the weights are kept as logarithms.
        total = np.zeros(len(splits))
        if self.uniform:
            return total
        for hand, cells in enumerate(splits.T):
            given = int(self.given[hand, rank])
            held = np.arange(1, given + int(cells.max()) + 1)
            ratio = 1 / held if self.stock is None else (self.stock[hand, rank] - held + 1) / held
            total += np.concatenate([[0.0], np.log(ratio).cumsum()])[given:][cells]
        return total

    def whole_weights(self, rank: int, splits: Ints) -> NDArray[Any]:
        """Return an exact integer weight for each of the `splits` of a rank among the hands.

        The weights are proportional to the splits' probabilities. For a deal from a shuffled deck
        they would be fractions, so all are multiplied by a common factor, `self.scale(rank)`, that
        makes them whole.
        """
        total = np.ones(len(splits), dtype=object)
        if self.uniform:
            return total
        for hand, cells in enumerate(splits.T):
            values, places = np.unique(cells + self.given[hand, rank], return_inverse=True)
            if self.stock is None:
                factors = [math.factorial(held) for held in values]
            else:
                factors = [math.comb(self.stock[hand, rank], held) for held in values]
            total *= np.array(factors, dtype=object)[places]
        return self.scale(rank) // total if self.stock is None else total

    def scale(self, rank: int) -> int:
        """Return a multiplier that turns the weights of all this rank's splits into whole numbers.

        A split's weight is its relative probability, which may be a fraction. The multiplier is 1
        if the weights are always whole numbers already.
        """
        if self.uniform or self.stock is not None:
            return 1
        return math.factorial(self.cols[rank] + self.given[:, rank].sum())

    def write(self, splits: Ints, out: Ints) -> None:
        """Convert a sampler's raw results, `splits`, into finished worlds in the array `out`.

        Both arrays hold numbers of cards, as `splits[rank, world, hand]` and
        `out[world, hand, rank]`. The raw results leave out the cards that each hand is
        already known to hold, so this method adds them. If this law was transposed, which
        swaps hands with ranks, the method also swaps them back.
        """
        view = out.transpose(0, 2, 1) if self.transposed else out
        for hand in range(self.hands):
            view[:, hand] = splits[:, :, hand].T
        if self.given.any():
            out += (self.given.T if self.transposed else self.given).astype(out.dtype)
