"""Samples worlds by shuffling a deck, and computes the probabilities of shuffled deals.

Nothing here needs dynamic-programming tables, however many cards there are.
"""

import math

import numpy as np

from webapp.core.worlds.problem import Floats, Ints, Problem

CARDS_PER_CELL = 8  # past this, one hypergeometric draw per cell beats moving every card
TRIAL_CELLS = 1 << 20


def shuffle(problem: Problem, out: Ints, rng: np.random.Generator) -> None:
    """Fill the array `out` with random worlds, each as if the deck had been shuffled and dealt.

    `problem` gives the size of each hand and the number of cards of each rank. Any limits that it
    sets on how many cards of a rank a hand may hold are ignored.

    >>> from webapp.core.worlds.problem import read_problem
    >>> problem = read_problem([2, 1], [1, 2], None, None, None)
    >>> out = np.zeros((1, 2, 2), dtype=int)
    >>> shuffle(problem, out, np.random.default_rng(0))
    >>> out[0].sum(axis=1).tolist(), out[0].sum(axis=0).tolist()
    ([2, 1], [1, 2])
    """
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
    """Fill the array `out`, indexed by world, hand and rank, with fairly shuffled deals.

    No cards are actually shuffled. The number of cards of each rank in each hand is drawn from a
    hypergeometric distribution.
    """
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
    """Fill the array `out` with worlds, by shuffling and discarding deals that break the limits.

    `problem` sets the limits on how many cards of each rank each hand may hold. This is slow unless
    most deals are within them.

    In the example, hand 0 may not hold rank 0, which leaves only one world.

    >>> from webapp.core.worlds.problem import read_problem
    >>> problem = read_problem([1, 1], [1, 1], None, [[0, 1], [1, 1]], None)
    >>> out = np.zeros((1, 2, 2), dtype=int)
    >>> shuffle_until_fit(problem, out, np.random.default_rng(0))
    >>> out.tolist()
    [[[0, 1], [1, 0]]]
    """
    done = 0
    while done < len(out):
        kept = _fitting_deals(problem, rng)[: len(out) - done]
        out[done : done + len(kept)] = kept
        done += len(kept)


def work_until_fit(problem: Problem) -> float:
    """Estimate the work that `shuffle_until_fit` needs to produce one world.

    That function shuffles again and again, until a deal meets the limits in `problem`.
    The estimate is the average number of shuffles needed, times the number of hands,
    times the number of ranks.

    The average is measured on a batch of trial shuffles. Return infinity if fewer than
    five of them meet the limits.

    In the example, half of all shuffles fit, so the work is 2 shuffles × 2 hands × 2 ranks.

    >>> from webapp.core.worlds.problem import read_problem
    >>> problem = read_problem([1, 1], [1, 1], None, [[0, 1], [1, 1]], None)
    >>> round(work_until_fit(problem))
    8
    """
    fitting = len(_fitting_deals(problem, np.random.default_rng(0)))
    return TRIAL_CELLS / fitting if fitting >= 5 else math.inf


def _fitting_deals(problem: Problem, rng: np.random.Generator) -> Ints:
    deals = np.empty((TRIAL_CELLS // problem.room.size, *problem.shape), dtype=problem.dtype)
    shuffle(problem, deals, rng)
    fitting: Ints = deals[((problem.lower <= deals) & (deals <= problem.upper)).all(axis=(1, 2))]
    return fitting


def shuffle_chances(problem: Problem, depth: int) -> Floats:
    """Return the exact chance that a fair shuffle gives each hand k cards of each rank.

    The array is indexed by hand, rank and k, for k from 0 to `depth - 1`. Only the hand sizes and
    rank totals of `problem` are used. Any limits that it sets on a hand's cards of a rank are
    ignored.

    >>> from webapp.core.worlds.problem import read_problem
    >>> problem = read_problem([2, 2], [2, 2], None, None, None)
    >>> shuffle_chances(problem, depth=3)[0, 0].round(3).tolist()
    [0.167, 0.667, 0.167]
    """
    table = np.zeros((*problem.shape, depth))
    for hand, size in enumerate(problem.rows.tolist()):
        for rank, cards in enumerate(problem.cols.tolist()):
            table[hand, rank] = hypergeometric(cards, problem.cards - cards, size, depth)
    return table


def hypergeometric(cards: int, others: int, size: int, depth: int) -> Floats:
    """Return an array whose item k is the chance that a random hand holds k cards of one rank.

    The hand has `size` cards. The deck has `cards` cards of that rank, and `others` cards
    of other ranks. `depth` is the length of the array. It must be greater than the
    largest possible k.

    >>> hypergeometric(cards=1, others=3, size=1, depth=3).round(2).tolist()
    [0.75, 0.25, 0.0]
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
    """Count the ways to deal distinct cards into hands of the sizes that `problem` gives.

    This is the multinomial coefficient of the hand sizes. Any limits on which cards a hand may hold
    are ignored.

    >>> from webapp.core.worlds.problem import read_problem
    >>> all_deals(read_problem([2, 2], [3, 1], None, None, None))
    6
    """
    dealt = problem.rows.cumsum().tolist()
    return math.prod(map(math.comb, dealt, problem.rows.tolist()))


class Pools:
    """A card-dealing problem made smaller by merging its ranks into groups, called pools.

    Ranks share a pool if they are void in the same hands. For example, suppose that the
    only rule is that hand 0 holds no kings or queens. Then kings and queens form one
    pool, and all other ranks form a second.

    The attribute `problem` is the smaller problem, in which each pool counts as one rank.
    It has as many possible deals as the original, and they are quicker to count.
    """

    def __init__(self, problem: Problem) -> None:
        self._cols = problem.cols
        barred, self._pool_of = np.unique(problem.upper < problem.room, axis=1, return_inverse=True)
        cols = np.bincount(self._pool_of, problem.cols).astype(np.int64)
        upper = np.where(barred, 0, cols)
        self.problem = Problem(problem.rows, cols, np.zeros_like(upper), upper, None)

    def spread(self, pooled: Floats, depth: int) -> Floats:
        """Convert chances for pools, which are groups of merged ranks, to chances for each rank.

        `pooled[hand, pool, k]` is the chance that a hand holds k cards of a pool. Those cards are a
        random selection from the pool. In the result, `[hand, rank, k]` is the chance that the hand
        holds k cards of that rank, for k below `depth`.
        """
        table = np.zeros((len(pooled), len(self._cols), depth))
        for rank, (cards, pool) in enumerate(zip(self._cols.tolist(), self._pool_of, strict=True)):
            others = int(self.problem.cols[pool]) - cards
            for held in np.flatnonzero(pooled[:, pool].any(axis=0)).tolist():
                draw = hypergeometric(cards, others, held, depth)
                table[:, rank] += np.outer(pooled[:, pool, held], draw)
        return table
