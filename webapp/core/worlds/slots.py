"""Defines `Slots`, a rejection sampler for deals in which some hands may not hold some ranks.

It uses the method of Huber and Law (SODA 2008). A hand of n cards is treated as n
slots, each for one card. An attempt deals the cards into the slots one at a time, and
may be rejected partway. Every valid deal is equally likely to come out.

The method needs an upper bound on the number of ways to finish the deal. The bound is
a product with one factor for each empty slot:

    h(r) = (r + ln(r) / 2 + e - 1) / e

Here r is the number of undealt cards that the slot may take. The next card goes to a
given slot with probability (bound after placing it there) / (bound before). These
probabilities add up to at most 1. The rest is the probability of rejecting the attempt.
The ratios cancel along a finished deal, which is why all deals are equally likely.
"""

import math

import numpy as np
from numpy.typing import NDArray

from webapp.core.worlds import limits
from webapp.core.worlds.problem import Floats, Ints, Problem

TRIAL_CELLS = 1 << 15  # trials times hands in one round, so that it stays in the cache
NO_WAY = 1e-100  # stands for h(0) = 0, which has no logarithm


class Slots:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        barred = problem.upper < problem.room
        # The most restricted cards go first, so that a doomed trial ends early.
        closed = problem.rows @ barred
        order = np.argsort(-closed, kind="stable")
        self._deck = np.repeat(order, problem.cols[order])
        # Once every card left may go anywhere, all trials have as many ways to finish.
        self._steps = int(problem.cols[closed > 0].sum())
        takes = ~barred.T[self._deck]
        self._moves = _moves(takes, self._steps)

    @staticmethod
    def suit(problem: Problem) -> bool:
        """Return whether the `Slots` sampler can draw worlds for `problem`.

        It cannot if there are too many cards or hands. It also supports only one type of
        restriction: a void, which says that a hand holds no card of some rank.
        """
        return (
            problem.only_voids
            and problem.cards <= limits.SLOTS
            and problem.cards * len(problem.rows) ** 2 <= limits.SPLIT_CELLS
        )

    @property
    def most_trials(self) -> int:
        return TRIAL_CELLS // len(self._problem.rows)

    @property
    def likely_trials(self) -> float:
        """Estimate how many attempts this rejection sampler needs for each world that it accepts.

        The estimate is high on purpose: a few spare attempts cost less than running a second batch.
        """
        return 1 + self._steps * len(self._problem.rows) / 64

    def work(self, trials: float, worlds: int) -> float:
        """Estimate the time that this rejection sampler needs to draw `worlds` worlds.

        `trials` is the expected number of attempts, both accepted and rejected. The unit of
        time is how long it takes to compute one entry of a dynamic-programming table.
        """
        # On average, a failed trial lasts for half of the steps.
        moves = (trials + worlds) / 2 * self._steps
        return moves * (1 + len(self._problem.rows) / 8) + worlds * self._problem.cards / 2

    def draw(self, trials: int, wanted: int, rng: np.random.Generator) -> Ints:
        """Try `trials` random deals, and return up to `wanted` of those that succeed, as worlds.

        This is rejection sampling: each try deals the cards one by one, and may be rejected
        partway. The result is an array of card counts, indexed by world, hand and rank.
        """
        hands, ranks = self._problem.shape
        lacking = np.repeat(self._problem.rows[:, None].astype(np.float64), trials, axis=1)
        holders = np.empty((self._steps, trials), dtype=np.int16)
        alive = np.arange(trials)
        seats = np.arange(hands, dtype=np.int16)[:, None]
        with np.errstate(over="ignore", invalid="ignore"):  # a slot that nothing can fill
            for move, holder in zip(self._moves, holders, strict=True):
                sums = move @ lacking
                luck = np.exp(sums[-1])
                luck *= rng.random(len(alive))
                hand = hands - (luck < sums[:-1]).sum(axis=0, dtype=np.int16)
                holder[alive] = hand
                lacking -= seats == hand
                kept = (hand < hands).nonzero()[0]
                if len(kept) < len(alive):
                    alive, lacking = alive.take(kept), lacking.take(kept, axis=1)
        n = min(len(alive), wanted)
        open_slots = np.repeat(np.tile(np.arange(hands), n), lacking.T[:n].astype(np.intp).ravel())
        rest = rng.permuted(open_slots.reshape(n, len(self._deck) - self._steps), axis=1)
        cells = np.hstack([holders.T[alive[:n]], rest]) * ranks + self._deck
        cells += np.arange(n)[:, None] * (hands * ranks)
        return np.bincount(cells.ravel(), minlength=n * hands * ranks).reshape(n, hands, ranks)


def _moves(takes: NDArray[np.bool_], steps: int) -> Floats:
    """Precompute the matrices that `Slots.draw` uses to pick a random hand for each card.

    `takes[card, hand]` says whether the hand may hold the card. The cards are in dealing
    order. Return one matrix for each of the first `steps` cards.
    """
    left = takes.sum(axis=0) - takes[:steps].cumsum(axis=0)
    before, after = _h(left + takes[:steps]), _h(left)
    # Let v = matrix @ needs, where `needs` is how many cards each hand still needs. Then
    # v[i] / exp(v[-1]) is the chance that the card goes to one of the hands 0 to i.
    running = np.tri(takes.shape[1]) * (takes[:steps] / after)[:, None, :]
    return np.concatenate([running, np.log(before / after)[:, None, :]], axis=1)


def _h(cards: Ints) -> Floats:
    """Return h(r) = (r + ln(r) / 2 + e - 1) / e for each count r in `cards`.

    The module's docstring explains how the sampler uses h. A count of 0 gives the tiny
    positive number `NO_WAY`, so that every result has a logarithm.
    """
    return np.where(cards, (cards + np.log(np.maximum(cards, 1)) / 2 + math.e - 1) / math.e, NO_WAY)
