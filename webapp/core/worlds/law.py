"""`Law`: the totals and bounds of a deal, together with the weight of each world.

This is the form that the `Tables` and `Rejection` samplers use. The cards that lower bounds promise
are handed out first, so every cell counts from 0. The matrix may be transposed, since swapping
hands with ranks changes no world's probability.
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
        """List the ranks, from the most cards to the fewest."""
        return [int(rank) for rank in np.argsort(-self.cols, kind="stable")]

    @cached_property
    def weight_terms(self) -> list[Ints]:
        """List the matrices, by hand and rank, that the weight of a cell's count depends on.

        They are the lower bounds and any stock, or none if all worlds are equally likely. The upper
        bounds are not included.
        """
        if self.uniform:
            return []
        return [self.given] if self.stock is None else [self.given, self.stock]

    @cached_property
    def free(self) -> list[bool]:
        """Return for each rank whether its bounds and weights are the same for every hand.

        A bound that comes only from a hand's size does not count as a difference.
        """
        alike = self.room == np.minimum.outer(self.rows, self.room.max(axis=0))
        for grid in self.weight_terms:
            alike &= grid == grid[0]
        return [bool(column.all()) for column in alike.T]

    def states(self, ranks: Sequence[int], ascending: bool) -> Box:
        """Return the Box of states that are possible when only `ranks` are left to deal.

        A state says how many cards each hand still needs. With `ascending`, only sorted states are
        included.
        """
        ahead = self.room[:, ranks].sum(axis=1)
        behind = self.room.sum(axis=1) - ahead
        low, high = np.maximum(self.rows - behind, 0), np.minimum(self.rows, ahead)
        if ascending:
            low, high = np.sort(low), np.sort(high)
        return Box(low, high, int(self.cols[ranks].sum()), ascending)

    def splits(self, rank: int, ascending: bool = False) -> Box:
        """Return the Box of all the ways to share one rank's cards among the hands.

        With `ascending`, a way's entries belong to the positions of a sorted state, and not to
        particular hands.
        """
        room = np.sort(self.room[:, rank]) if ascending else self.room[:, rank]
        return Box(np.zeros_like(room), room, int(self.cols[rank]))

    def log_weights(self, rank: int, splits: Ints) -> Floats:
        """Return the logarithm of each split's weight.

        Plain weights would silently lose worlds, since 1/x! underflows from x = 178.
        """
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
        """Return the weight of each of a rank's `splits` as an exact integer.

        Under a shuffle the weights are fractions, so they are multiplied by `scale(rank)`.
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
        """Return the factor that makes a rank's weights whole numbers."""
        if self.uniform or self.stock is not None:
            return 1
        return math.factorial(self.cols[rank] + self.given[:, rank].sum())

    def write(self, splits: Ints, out: Ints) -> None:
        """Assemble `splits`, indexed by rank, world and hand, into whole worlds in `out`.

        Any transposition is undone, and the cards that lower bounds promised are added back.
        """
        view = out.transpose(0, 2, 1) if self.transposed else out
        for hand in range(self.hands):
            view[:, hand] = splits[:, :, hand].T
        if self.given.any():
            out += (self.given.T if self.transposed else self.given).astype(out.dtype)
