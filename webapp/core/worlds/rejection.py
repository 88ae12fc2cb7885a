"""Exact rejection sampling of worlds, for when full dynamic-programming tables are too large.

Tables are built for as many ranks as are cheap: the *tail*. The other ranks, the *head*, are each
shared among the hands independently. The *tilt* is a vector with one number per hand: each split's
weight is multiplied by exp(tilt . split), so that the hands come out near their sizes.

A trial is accepted with a chance proportional to F(lacking) * exp(tilt . lacking). Here `lacking`
is how many cards each hand still needs, and F is the total weight of the ways for the tail to
supply them. The second factor cancels the tilt. Any tilt and any tail give the exact distribution;
good ones only make acceptance likelier.
"""

import math

import numpy as np

from webapp.core.worlds import limits
from webapp.core.worlds.law import Law
from webapp.core.worlds.plan import CountingPlan, can_sort, narrow_first, step_entries
from webapp.core.worlds.problem import Floats, Ints
from webapp.core.worlds.tables import BATCH, Tables

SLOTS = 1 << 16
TRIALS = 1 << 14
PILOT_DRAWS = 4_000_000


class Urn:
    """The ways to split one rank among the hands, from which one is drawn at random."""

    def __init__(self, law: Law, rank: int) -> None:
        self.rank = rank
        self.splits = law.splits(rank).vectors(law.dtype)
        self._log_weights = law.log_weights(rank, self.splits)

    def chances(self, tilt: Floats) -> Floats:
        """Return the chance of each split, once its weight is multiplied by exp(tilt . split)."""
        logs = self._log_weights + self.splits @ tilt
        weights: Floats = np.exp(logs - logs.max())
        weights /= weights.sum()
        return weights

    def moments(self, tilt: Floats) -> tuple[Floats, Floats]:
        """Return the mean and covariance of the cards per hand, if drawn by `chances(tilt)`."""
        chances = self.chances(tilt)
        mean = chances @ self.splits
        centred = self.splits - mean
        return mean, (centred.T * chances) @ centred

    def prepare(self, tilt: Floats) -> None:
        """Build the look-up table with which `draw` picks splits according to `chances(tilt)`.

        It cuts [0, 1) into equal intervals. Most lie within one split's range of cumulative
        probability, and so need no search.
        """
        self._cumulative = self.chances(tilt).cumsum()
        self._cumulative /= self._cumulative[-1]
        edges = self._cumulative * SLOTS
        ends = np.bincount(np.ceil(edges).astype(np.intp), minlength=SLOTS + 1).cumsum()
        small = np.int16 if len(edges) < 2**15 else np.int32
        self._guide: Ints = np.where(ends[:-1] == ends[1:], ends[:-1], -1).astype(small)
        self._padded = _pad(self.splits)

    def draw(self, n: int, rng: np.random.Generator) -> Ints:
        """Draw n random splits, one per row, padded with zeros to a power-of-two width."""
        slot = rng.integers(SLOTS, size=n, dtype=np.uint16)
        choice = self._guide.take(slot, mode="clip")
        unsure = np.flatnonzero(choice < 0)
        luck = (slot[unsure] + rng.integers(2**37, size=len(unsure)) / 2**37) / SLOTS
        choice[unsure] = np.searchsorted(self._cumulative, luck, side="right")
        return self._padded.take(choice, axis=0, mode="clip")


class Rejection:
    """An exact sampler that draws the first ranks at random, and accepts or rejects them.

    The remaining ranks, the tail, are then drawn from tables.
    """

    def __init__(self, law: Law, tail_entries: int) -> None:
        self.law = law
        urns = [Urn(law, rank) for rank in range(len(law.cols))]
        self._tilt, spreads = _balance(law, urns)
        tails = [_tail(law, False, tail_entries)]
        if any(law.free) and can_sort(law):
            tails.append(_tail(law, True, tail_entries))
        tail = max(tails, key=lambda plan: _slack(spreads[plan.ranks].sum(axis=0)))
        self._tables = Tables(tail)
        self._head = [urn for urn in urns if urn.rank not in tail.ranks]
        for urn in self._head:
            urn.prepare(self._tilt)
        first = self._tables.first
        # Of all orders of a sorted state, the one that ascends with the tilt gains the most.
        tilt = np.sort(self._tilt) if first.ascending else self._tilt
        self._ceiling = (first.log_totals[:-1] + first.states @ tilt).max()
        self.acceptance = self._pilot()

    @classmethod
    def attempt(cls, law: Law, tail_entries: int) -> "Rejection | None":
        """Build a Rejection sampler whose tables have at most about `tail_entries` entries.

        Return None if the ranks have too many possible splits to list.
        """
        for turned in narrow_first(law):
            cells = 0
            for rank in turned.by_size:
                cells += (turned.splits(rank).size + turned.hands) * turned.hands
                if cells > limits.SPLIT_CELLS:
                    break
            else:
                return cls(turned, tail_entries)
        return None

    def work(self, n: int) -> float:
        """Estimate how many splits must be drawn to get n worlds."""
        return n * len(self._head) / self.acceptance if self.acceptance else math.inf

    def sample(self, out: Ints, rng: np.random.Generator) -> None:
        law = self.law
        for start in range(0, len(out), BATCH):
            batch = out[start : start + BATCH]
            splits = np.empty((len(law.cols), len(batch), law.hands), law.dtype)
            states = np.empty(len(batch), dtype=np.intp)
            lacking = np.empty((law.hands, len(batch)), law.dtype)
            done = 0
            while done < len(batch):
                wanted = len(batch) - done
                trials = min(TRIALS, int(1.2 * wanted / self.acceptance) + 16)
                head, rest, state, chance = self._propose(trials, rng)
                kept = np.flatnonzero(rng.random(trials) < chance)[:wanted]
                place = slice(done, done + len(kept))
                for urn, drawn in zip(self._head, head, strict=True):
                    splits[urn.rank, place] = drawn.take(kept, axis=0)[:, : law.hands]
                states[place], lacking[:, place] = state[kept], rest[:, kept]
                done = place.stop
            self._tables.finish(states, lacking, splits, rng, len(out))
            law.write(splits, batch)

    def _propose(self, n: int, rng: np.random.Generator) -> tuple[list[Ints], Ints, Ints, Floats]:
        """Run n trials, each drawing a split for every rank that the tables do not cover.

        Return the splits of each such rank, the cards that each hand then still needs, the index of
        that state in the tables, and the chance with which to accept each trial.
        """
        head = [urn.draw(n, rng) for urn in self._head]
        lacking = np.repeat(_pad(self.law.rows.astype(self.law.dtype)[None]), n, axis=0)
        for splits in head:
            lacking -= splits
        first = self._tables.first
        lacking = lacking.T[: self.law.hands].copy()
        state = first.index.find(lacking.copy())
        alive = np.flatnonzero(state < len(first.states))
        gain = np.einsum("i,ij", self._tilt, lacking.take(alive, axis=1))
        chance = np.zeros(n)
        chance[alive] = np.exp(first.log_totals.take(state[alive]) + gain - self._ceiling)
        return head, lacking, state, chance

    def _pilot(self) -> float:
        """Estimate the fraction of trials that are accepted, by running some.

        It uses a random generator of its own, so that the real samples stay unbiased.
        """
        rng = np.random.default_rng(0)
        accepted, trials = 0.0, 0
        while accepted < 20 and trials * len(self._head) < PILOT_DRAWS:
            accepted += float(self._propose(TRIALS, rng)[3].sum())
            trials += TRIALS
        # One lucky trial says too little about the rate to bound the work by it.
        return accepted / trials if accepted >= 2 else 0.0


def _pad(vectors: Ints) -> Ints:
    """Widen rows to a power of two, which numpy gathers several times as fast."""
    width = vectors.shape[1]
    return np.pad(vectors, ((0, 0), (0, (1 << (width - 1).bit_length()) - width)))


def _balance(law: Law, urns: list[Urn]) -> tuple[Floats, Floats]:
    """Find the tilt, a bias for each hand, under which the urns fill each hand on average.

    Return the tilt, and for each rank the covariance matrix of its splits. It uses Newton's method
    with short steps: where bounds force a cell, the best tilt is infinite.
    """
    tilt = np.zeros(law.hands) if law.uniform else np.log(law.rows + 0.01)
    for _ in range(min(40, 6 * limits.SPLIT_CELLS // sum(urn.splits.size for urn in urns))):
        means, spreads = zip(*(urn.moments(tilt) for urn in urns), strict=True)
        miss = law.rows - np.sum(means, axis=0)
        if np.abs(miss).max() < 0.02:
            break
        step = np.linalg.solve(np.sum(spreads, axis=0) + 0.01 * np.eye(law.hands), miss)
        tilt = tilt + step / max(1.0, np.abs(step).max())
    return tilt, np.array(spreads)


def _slack(spread: Floats) -> float:
    """Score a choice of ranks for the tables by how many different states they can complete.

    `spread` is the covariance of the cards that those ranks give each hand. The score estimates
    twice the logarithm of the number of states, and a higher one means fewer rejections.
    """
    return float(np.linalg.slogdet(np.eye(len(spread)) + 2 * np.pi * spread)[1])


def _tail(law: Law, ascending: bool, budget: int) -> CountingPlan:
    """Choose the ranks to draw from tables, largest first, and return their CountingPlan.

    The tables may have `budget` entries in all. With `ascending`, states are sorted, so only ranks
    that treat all hands alike may be chosen.
    """
    last, *others = [rank for rank in law.by_size if law.free[rank] or not ascending]
    ranks, entries = [last], 0
    too_large = None
    for rank in others:
        if law.cols[rank] == too_large:
            continue
        cost = step_entries(law, [rank, *ranks], ascending)
        if entries + cost <= budget:
            ranks, entries = [rank, *ranks], entries + cost
        else:
            too_large = law.cols[rank]
    return CountingPlan(law, ranks, 0 if ascending else len(ranks), entries)
