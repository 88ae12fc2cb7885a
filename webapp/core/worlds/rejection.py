"""Samples worlds by rejection, for deals whose dynamic-programming tables would be too large.

The ranks are divided into two groups, the *head* and the *tail*. Tables are built only
for the tail. A world is drawn in three steps:

1. Each rank of the head is split among the hands at random, independently of the
   others. This is one *trial*.
2. The trial is accepted or rejected at random. If it is rejected, go back to step 1.
3. The ranks of the tail are drawn from the tables, so that they fill every hand.

Step 1 is biased, so that the hands come out near their required sizes. The bias is
called the *tilt*, and has one number per hand. The chance of each split is multiplied
by exp(dot(tilt, split)).

Step 2 cancels that bias. Let `lacking` list how many cards each hand still needs. Let
F(lacking) be the sum of the relative probabilities of all the ways in which the tail
can supply those cards. The chance of accepting the trial is proportional to
F(lacking) * exp(dot(tilt, lacking)).

The worlds have exactly the right probabilities with any tilt and any tail. A good choice
only means that fewer trials are rejected.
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
    """A sampler for how the cards of one rank are shared among the hands.

    It lists every possible split with its relative probability, and draws splits at random
    from that list.
    """

    def __init__(self, law: Law, rank: int) -> None:
        self.rank = rank
        self.splits = law.splits(rank).vectors(law.dtype)
        self._log_weights = law.log_weights(rank, self.splits)

    def chances(self, tilt: Floats) -> Floats:
        """Return the probability of each split of this rank, in the order of `self.splits`.

        `tilt` biases the probabilities. It has one number per hand, and a higher number tends
        to give that hand more cards. Each split's unbiased probability is multiplied by
        exp(dot(tilt, split)), and the results are scaled to sum to 1.
        """
        logs = self._log_weights + self.splits @ tilt
        weights: Floats = np.exp(logs - logs.max())
        weights /= weights.sum()
        return weights

    def moments(self, tilt: Floats) -> tuple[Floats, Floats]:
        """Return the mean vector and the covariance matrix of a random split of this rank.

        A split lists how many of the rank's cards each hand gets. `tilt` biases the random
        choice of split. It has one number per hand, and a higher number tends to give that
        hand more cards.
        """
        chances = self.chances(tilt)
        mean = chances @ self.splits
        centred = self.splits - mean
        return mean, (centred.T * chances) @ centred

    def prepare(self, tilt: Floats) -> None:
        """Set the bias for later draws, and build a look-up table that makes them fast.

        Call this before `draw`. `tilt` is the bias. It has one number per hand, and a higher
        number tends to give that hand more cards.
        """
        self._cumulative = self.chances(tilt).cumsum()
        self._cumulative /= self._cumulative[-1]
        # A draw looks up a random number in [0, 1) among the cumulative probabilities. To skip most
        # searches, cut [0, 1) into equal slots. `_guide` stores the split that covers each slot,
        # or -1 if the slot spans several splits.
        edges = self._cumulative * SLOTS
        ends = np.bincount(np.ceil(edges).astype(np.intp), minlength=SLOTS + 1).cumsum()
        small = np.int16 if len(edges) < 2**15 else np.int32
        self._guide: Ints = np.where(ends[:-1] == ends[1:], ends[:-1], -1).astype(small)
        self._padded = _pad(self.splits)

    def draw(self, n: int, rng: np.random.Generator) -> Ints:
        """Draw `n` random ways to share the cards of one rank among the hands.

        The rank is the one that this object was built for. Return an array with a row for each
        draw. A row gives the number of cards for each hand, followed by zeros that pad its length
        to a power of two.
        """
        slot = rng.integers(SLOTS, size=n, dtype=np.uint16)
        choice = self._guide.take(slot, mode="clip")
        unsure = np.flatnonzero(choice < 0)
        luck = (slot[unsure] + rng.integers(2**37, size=len(unsure)) / 2**37) / SLOTS
        choice[unsure] = np.searchsorted(self._cumulative, luck, side="right")
        return self._padded.take(choice, axis=0, mode="clip")


class Rejection:
    """A rejection sampler that draws worlds with exactly the right probabilities.

    It is for problems whose full dynamic-programming tables would be too large, so it builds tables
    for only some of the ranks. Each attempt splits the other ranks among the hands at random, and
    is then accepted or rejected. An accepted attempt is completed by drawing from the tables.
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
        """Build a rejection sampler that draws worlds from the distribution `law`.

        The sampler deals some of the ranks from dynamic-programming tables, and `tail_entries` is
        roughly the most entries that those tables may have. Return None if the ranks have too many
        possible splits to list.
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
        """Estimate the cost of sampling `n` worlds, as a number of random draws.

        One draw shares one rank's cards among the hands. Draws in rejected trials count too. The
        cost is infinite if the estimated acceptance rate is 0.
        """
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
        """Start `n` random worlds, and compute the chance of accepting each one.

        Only some of the ranks are dealt here. If a world is accepted, its other ranks are
        drawn later from dynamic-programming tables.

        Return (splits, lacking, indices, chances). For world number `i`:

        - `splits[r][i]` is the split of the r-th rank that was dealt here;
        - `lacking[:, i]` is its state, which is how many cards each hand still needs;
        - `indices[i]` is the position of that state in the first table;
        - `chances[i]` is the probability with which it should be accepted.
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
        """Estimate the rejection sampler's acceptance rate by running some trial draws.

        The trials use a separate random generator, so that the real samples stay unbiased. Return 0
        if too few are accepted to give a useful estimate.
        """
        rng = np.random.default_rng(0)
        accepted, trials = 0.0, 0
        while accepted < 20 and trials * len(self._head) < PILOT_DRAWS:
            accepted += float(self._propose(TRIALS, rng)[3].sum())
            trials += TRIALS
        # One lucky trial says too little about the rate to bound the work by it.
        return accepted / trials if accepted >= 2 else 0.0


def _pad(vectors: Ints) -> Ints:
    """Return a 2-D array padded with columns of zeros, so that its width is a power of two.

    numpy selects rows by index several times as fast at such widths.
    """
    width = vectors.shape[1]
    return np.pad(vectors, ((0, 0), (0, (1 << (width - 1).bit_length()) - width)))


def _balance(law: Law, urns: list[Urn]) -> tuple[Floats, Floats]:
    """Find a bias for random deals that gives each hand its required size on average.

    `law` holds the required hand sizes. `urns` has one sampler for each rank. The samplers
    split their ranks independently, so a hand may get too many or too few cards in all.

    Return (tilt, covariances). `tilt` is the bias. It has one number per hand, and a higher
    number tends to give that hand more cards. `covariances[rank]` is the covariance matrix
    of that rank's splits when they are drawn with this bias.
    """
    tilt = np.zeros(law.hands) if law.uniform else np.log(law.rows + 0.01)
    for _ in range(min(40, 6 * limits.SPLIT_CELLS // sum(urn.splits.size for urn in urns))):
        means, spreads = zip(*(urn.moments(tilt) for urn in urns), strict=True)
        miss = law.rows - np.sum(means, axis=0)
        if np.abs(miss).max() < 0.02:
            break
        # Newton's method. The steps are kept short because the ideal tilt can be infinite, when
        # the bounds fix how many cards of a rank a hand holds.
        step = np.linalg.solve(np.sum(spreads, axis=0) + 0.01 * np.eye(law.hands), miss)
        tilt = tilt + step / max(1.0, np.abs(step).max())
    return tilt, np.array(spreads)


def _slack(spread: Floats) -> float:
    """Score how well a set of ranks is suited to being dealt last in rejection sampling.

    The sampler deals the other ranks at random first, and rejects the trial if these ranks
    cannot then fill every hand exactly. The more freely their cards can vary among the
    hands, the fewer trials are rejected, and the higher the score.

    Dealing these ranks gives a vector with the number of cards that each hand receives.
    `spread` is the covariance matrix of that vector. The score is roughly 2 * log(n), where
    n is the number of different vectors that are likely to occur.
    """
    return float(np.linalg.slogdet(np.eye(len(spread)) + 2 * np.pi * spread)[1])


def _tail(law: Law, ascending: bool, budget: int) -> CountingPlan:
    """Choose the ranks for which the sampler will build dynamic-programming tables.

    The sampler deals the other ranks first, at random, and may have to reject the result. It
    then deals the chosen ranks exactly, so the more are chosen, the fewer attempts it rejects.

    The candidates are tried in order of their number of cards, most first. The first is always
    chosen. Each other is chosen if the tables then have at most `budget` entries in all.

    Set `ascending` to make the tables smaller, by letting states such as (2, 1) and (1, 2) share
    an entry. A rank is then a candidate only if it makes no difference which hand gets how many.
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
