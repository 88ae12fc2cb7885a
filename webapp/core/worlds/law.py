"""Defines `Law`, the probability distribution over worlds in the form that the samplers need.

A `Law` holds a deal's hand sizes, rank totals and bounds, and gives each world its weight. Both the
dynamic-programming sampler and the rejection sampler use it. Cards that a lower bound requires are
handed out in advance, so every cell counts from 0. Hands and ranks may be swapped (the matrix
transposed), since that changes no world's probability.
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
        """Return the matrices of per-cell constants that affect how likely each world is.

        Each matrix has a row per hand and a column per rank. Callers compare two hands' rows to
        learn whether those hands enter the probability in the same way. The list is empty if
        all worlds are equally likely.

        The first matrix holds the fewest cards of each rank that each hand must have. Those
        cards are handed out before sampling, but still affect a world's probability. Upper
        bounds do not, and are left out.

        There is a second matrix, `stock`, if each hand draws each rank from a pile of its own
        instead of from a shared deck. It holds the sizes of those piles.
        """
        if self.uniform:
            return []
        return [self.given] if self.stock is None else [self.given, self.stock]

    @cached_property
    def free(self) -> list[bool]:
        """List, for each rank, whether the rules for dealing it treat all the hands alike.

        That takes two things. Every hand may take up to the same number of the rank's cards, except
        where a hand is too small to hold that many. And a split stays equally likely if two hands
        exchange their shares.
        """
        alike = self.room == np.minimum.outer(self.rows, self.room.max(axis=0))
        for grid in self.weight_terms:
            alike &= grid == grid[0]
        return [bool(column.all()) for column in alike.T]

    def states(self, ranks: Sequence[int], ascending: bool) -> Box:
        """Return the states that are possible when only `ranks` are left to deal.

        A state is a vector that says how many cards each hand still needs. They are returned as a
        `Box`, which describes a set of vectors by their sum and the bounds on each entry. With
        `ascending`, only vectors in ascending order are included.
        """
        ahead = self.room[:, ranks].sum(axis=1)
        behind = self.room.sum(axis=1) - ahead
        low, high = np.maximum(self.rows - behind, 0), np.minimum(self.rows, ahead)
        if ascending:
            low, high = np.sort(low), np.sort(high)
        return Box(low, high, int(self.cols[ranks].sum()), ascending)

    def splits(self, rank: int, ascending: bool = False) -> Box:
        """Describe all the ways to share the cards of `rank` among the hands, without listing them.

        Each way is a vector with a number of cards for each hand. The returned `Box` holds the sum
        of such a vector, and the lowest and highest value of each entry.

        The entries are normally in the order of the hands. With `ascending`, they are in order of
        how many cards the hands still need, fewest first, to suit states that are stored sorted.
        """
        room = np.sort(self.room[:, rank]) if ascending else self.room[:, rank]
        return Box(np.zeros_like(room), room, int(self.cols[rank]))

    def log_weights(self, rank: int, splits: Ints) -> Floats:
        """Return the logarithm of the relative probability of each way to share out one rank.

        Each row of `splits` is one way, given as the number of cards of `rank` that each hand
        gets beyond its lower bound. The result has one value per row.

        Without logarithms some worlds would silently get probability 0: a hand with x cards of
        the rank contributes a factor 1/x!, which underflows from x = 178.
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

        `splits` holds numbers of cards, indexed by rank, world and hand. `out` is indexed by world,
        hand and rank. Samplers work on a simplified problem, in which each cell's lower bound has
        been subtracted and the matrix may have been transposed. This method undoes both changes.
        """
        view = out.transpose(0, 2, 1) if self.transposed else out
        for hand in range(self.hands):
            view[:, hand] = splits[:, :, hand].T
        if self.given.any():
            out += (self.given.T if self.transposed else self.given).astype(out.dtype)
