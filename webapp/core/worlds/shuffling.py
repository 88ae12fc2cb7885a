"""Sampling worlds, and computing their chances, as a fair shuffle of the deck deals them.

Nothing here needs dynamic-programming tables, however many cards there are.
"""

import math

import numpy as np

from webapp.core.worlds.problem import Floats, Ints, Problem

CARDS_PER_CELL = 8  # past this, one hypergeometric draw per cell beats moving every card
TRIAL_CELLS = 1 << 20


def shuffle(problem: Problem, out: Ints, rng: np.random.Generator) -> None:
    """Fill `out` with the worlds of shuffled deals, ignoring any bounds."""
    hands, ranks = problem.shape
    if problem.cards > CARDS_PER_CELL * (hands - 1) * (ranks - 1):
        _draw_cells(problem, out, rng)
        return
    deck = np.repeat(np.arange(ranks), problem.cols)
    owners = np.repeat(np.arange(hands) * ranks, problem.rows)
    size = max((1 << 16) // max(problem.cards, hands * ranks), 1)
    offsets = np.arange(size)[:, None] * (hands * ranks) + owners
    for start in range(0, len(out), size):
        batch = out[start : start + size]
        cells = np.tile(deck, (len(batch), 1))
        rng.permuted(cells, axis=1, out=cells)
        cells += offsets[: len(batch)]
        batch[...] = np.bincount(cells.ravel(), minlength=batch.size).reshape(batch.shape)


def _draw_cells(problem: Problem, out: Ints, rng: np.random.Generator) -> None:
    """Fill `out` with the worlds of shuffled deals, by one hypergeometric draw for each cell."""
    for start in range(0, len(out), 1 << 13):
        batch = out[start : start + (1 << 13)]
        deck = np.repeat(problem.cols[:, None], len(batch), axis=1)
        for hand, size in enumerate(problem.rows[:-1]):
            lacking, others = np.full(len(batch), size), deck.sum(axis=0)
            for rank, cards in enumerate(deck):
                others -= cards
                taken = rng.hypergeometric(cards, others, lacking)
                batch[:, hand, rank] = taken
                cards -= taken
                lacking -= taken
        batch[:, -1] = deck.T


def shuffle_until_fit(problem: Problem, out: Ints, rng: np.random.Generator) -> None:
    """Fill `out` with shuffled deals that fit the bounds. It is slow unless most deals do."""
    done = 0
    while done < len(out):
        kept = _fitting_deals(problem, rng)[: len(out) - done]
        out[done : done + len(kept)] = kept
        done += len(kept)


def work_until_fit(problem: Problem) -> float:
    """Estimate how many matrix cells `shuffle_until_fit` must deal for each world that it keeps.

    It deals a trial batch with a random generator of its own, and returns infinity if hardly any of
    the deals fit.
    """
    fitting = len(_fitting_deals(problem, np.random.default_rng(0)))
    return TRIAL_CELLS / fitting if fitting >= 5 else math.inf


def _fitting_deals(problem: Problem, rng: np.random.Generator) -> Ints:
    deals = np.empty((TRIAL_CELLS // problem.room.size, *problem.shape), dtype=problem.dtype)
    shuffle(problem, deals, rng)
    fitting: Ints = deals[((problem.lower <= deals) & (deals <= problem.upper)).all(axis=(1, 2))]
    return fitting


def shuffle_chances(problem: Problem, depth: int) -> Floats:
    """Return the exact chance that each hand holds k cards of each rank, ignoring any bounds.

    The deal is a fair shuffle. The array is indexed by hand, rank and k, for k below `depth`.
    """
    table = np.zeros((*problem.shape, depth))
    for hand, size in enumerate(problem.rows.tolist()):
        for rank, cards in enumerate(problem.cols.tolist()):
            table[hand, rank] = hypergeometric(cards, problem.cards - cards, size, depth)
    return table


def hypergeometric(cards: int, others: int, size: int, depth: int) -> Floats:
    """Return the chances that a random hand holds 0, 1, … `depth` - 1 cards of one rank.

    The hand has `size` cards, from a deck with `cards` of that rank and `others` of other ranks.
    """
    least, most = max(size - others, 0), min(size, cards)
    k = np.arange(least, most, dtype=np.float64)
    ratios = (cards - k) * (size - k) / ((k + 1) * (others - size + k + 1))
    logs = np.concatenate([[0.0], np.log(ratios).cumsum()])
    chances = np.zeros(depth)
    chances[least : most + 1] = np.exp(logs - logs.max())
    chances /= chances.sum()
    return chances


def all_deals(problem: Problem) -> int:
    """Count the deals when there are no bounds: the multinomial coefficient of the hand sizes."""
    dealt = problem.rows.cumsum().tolist()
    return math.prod(map(math.comb, dealt, problem.rows.tolist()))


class Pools:
    """A smaller problem in which ranks with the same voids are merged into one pool.

    Under a shuffle, `problem` has as many deals as the original, and needs smaller tables.
    """

    def __init__(self, problem: Problem) -> None:
        self._cols = problem.cols
        barred, self._pool_of = np.unique(problem.upper < problem.room, axis=1, return_inverse=True)
        cols = np.bincount(self._pool_of, problem.cols).astype(np.int64)
        upper = np.where(barred, 0, cols)
        self.problem = Problem(problem.rows, cols, np.zeros_like(upper), upper, None)

    def spread(self, pooled: Floats, depth: int) -> Floats:
        """Turn chances for the merged problem into chances for the original ranks.

        `pooled[hand, pool, k]` is the chance that a hand holds k cards of a pool, which are a
        random selection from it. The result is indexed by hand, rank and k, for k below `depth`.
        """
        table = np.zeros((len(pooled), len(self._cols), depth))
        for rank, (cards, pool) in enumerate(zip(self._cols.tolist(), self._pool_of, strict=True)):
            others = int(self.problem.cols[pool]) - cards
            for held in np.flatnonzero(pooled[:, pool].any(axis=0)).tolist():
                draw = hypergeometric(cards, others, held, depth)
                table[:, rank] += np.outer(pooled[:, pool, held], draw)
        return table
