"""Under a shuffle, ranks with the same voids are dealt as one pool, which shrinks the tables."""

import numpy as np

from webapp.core.worlds.problem import Floats, Problem
from webapp.core.worlds.shuffling import hypergeometric


class Pools:
    """`problem` has a rank for each pool, and as many deals as the one that it is made from."""

    def __init__(self, problem: Problem) -> None:
        self._cols = problem.cols
        barred, self._pool_of = np.unique(problem.upper < problem.room, axis=1, return_inverse=True)
        cols = np.bincount(self._pool_of, problem.cols).astype(np.int64)
        upper = np.where(barred, 0, cols)
        self.problem = Problem(problem.rows, cols, np.zeros_like(upper), upper, None)

    def spread(self, pooled: Floats, depth: int) -> Floats:
        """The ranks' chances from the pools': a hand's share of a pool is a fair draw from it."""
        table = np.zeros((len(pooled), len(self._cols), depth))
        for rank, (cards, pool) in enumerate(zip(self._cols.tolist(), self._pool_of, strict=True)):
            others = int(self.problem.cols[pool]) - cards
            for held in np.flatnonzero(pooled[:, pool].any(axis=0)).tolist():
                draw = hypergeometric(cards, others, held, depth)
                table[:, rank] += np.outer(pooled[:, pool, held], draw)
        return table
