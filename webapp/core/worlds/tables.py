"""The dynamic-programming tables with which worlds are counted and sampled exactly.

Ranks are dealt one at a time. F(state) is the total weight of all the ways to finish the deal from
a state. Going backwards over the ranks, F(state) is the sum over splits of weight(split) * F(state
- split), where the second F is that of the next rank. Going forwards, choosing each split in
proportion to its term in that sum draws a world with exactly the right probability.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from webapp.core.errors import TooLarge
from webapp.core.worlds import limits
from webapp.core.worlds.plan import CountingPlan
from webapp.core.worlds.problem import Floats, Ints
from webapp.core.worlds.vectors import Index

CHUNK = 1 << 15  # entries worked on at once, so that temporaries stay in the cache
BATCH = 8_100  # worlds drawn at once, likewise; strides of a power of two would collide in it
NEGLIGIBLE = -700.0  # a logarithm near the least that a float can hold
GUIDED_SPLITS = 16  # with fewer, a binary search is as quick as a guide


@dataclass(frozen=True, eq=False)
class TableStage:
    """The dynamic-programming table for the moment just before `rank` is dealt.

    Each row of `states` is one possibility for how many cards each hand still needs. The rows are
    each sorted if `ascending`. `log_totals` holds the logarithm of the total weight of all the ways
    to finish from each state.
    """

    rank: int
    states: Ints
    ascending: bool
    log_totals: Floats  # log F of each state, then -inf for the place of missing states

    @cached_property
    def index(self) -> Index:
        return Index(self.states, self.ascending)


@dataclass(frozen=True, eq=False)
class Layer(TableStage):
    """A TableStage that also holds its rank's splits, their chances and the states they lead to.

    Every stage but the last is a Layer. The last rank has no choice: it fills what is left.
    """

    splits: Ints
    links: Ints  # by state and split: the state that follows
    cumulative: Floats  # by state and split: the chance of this split or an earlier one

    def chunks(self) -> Iterator[slice]:
        return _chunks(*self.links.shape)

    def shares(self, states: slice | Ints) -> Floats:
        """Return the chance of each split, for each of these states."""
        return np.diff(self.cumulative[states], axis=1, prepend=0.0)

    def pick(self, state: Ints, rng: np.random.Generator, n: int) -> tuple[Ints, Ints]:
        """Draw a random split for each state index in `state`.

        Return the indices of the splits, and of the states that follow. `n` is the number of worlds
        being drawn in all: if it is large, a look-up table is built that finds the same splits
        faster.
        """
        start = state * np.intp(len(self.splits))
        luck = rng.random(len(state))
        if len(self.splits) > GUIDED_SPLITS and n > 2 * self.links.size:
            slots = self._guide.shape[1]
            slot = (luck * slots).astype(np.intp) + state * np.intp(slots)
            entry = start + self._guide.take(slot, mode="clip")
            for _ in range(2):
                entry += self.cumulative.take(entry, mode="clip") <= luck
            short = np.flatnonzero(self.cumulative.take(entry, mode="clip") <= luck)
            entry[short] = self._search(start[short], luck[short])
        else:
            entry = self._search(start, luck)
        return entry - start, self.links.take(entry, mode="clip")

    def _search(self, start: Ints, luck: Floats) -> Ints:
        """Return the entries of `cumulative` that the random numbers in `luck` select.

        `start` holds the flat index at which each state's row begins. A binary search finds the
        flat index of the row's first entry above the random number, which is in [0, 1).
        """
        width, cumulative, entry = len(self.splits), self.cumulative.ravel(), start.copy()
        while width > 1:
            half = width // 2
            entry += (cumulative[half - 1 :].take(entry, mode="clip") <= luck) * half
            width -= half
        return entry

    @cached_property
    def _guide(self) -> Ints:
        """Build a look-up table that tells `pick` where to start searching for a split.

        [0, 1) is cut into equal intervals. For each state and interval, the table counts the splits
        whose range of cumulative probability ends before the interval begins.
        """
        states, slots = len(self.states), 1 << len(self.splits).bit_length()
        ends = np.ceil(self.cumulative * slots).astype(np.intp)
        ends += np.arange(states)[:, None] * (slots + 1)
        counts = np.bincount(ends.ravel(), minlength=states * (slots + 1)).reshape(states, -1)
        return counts[:, :-1].cumsum(axis=1, dtype=np.int16 if slots < 2**15 else np.int32)


class Tables:
    """The stages of one CountingPlan, from which worlds are counted, drawn and listed."""

    def __init__(self, plan: CountingPlan) -> None:
        self.law = plan.law
        self.layers: list[Layer] = []
        self.first = self.last = self._last_stage(plan)
        for step in reversed(range(len(plan.ranks) - 1)):
            self.first = self._layer(plan.ranks[step:], step >= plan.sorted_from, self.first)
            self.layers.insert(0, self.first)

    def _last_stage(self, plan: CountingPlan) -> TableStage:
        rank = plan.ranks[-1]
        states = self.law.states([rank], plan.sorts).vectors(self.law.dtype)
        log_totals = np.append(self.law.log_weights(rank, states), -np.inf)
        return TableStage(rank, states, plan.sorts, log_totals)

    def _layer(self, ranks: list[int], ascending: bool, after: TableStage) -> Layer:
        states = self.law.states(ranks, ascending).vectors(self.law.dtype)
        splits = self.law.splits(ranks[0], ascending).vectors(self.law.dtype)
        log_weights = self.law.log_weights(ranks[0], splits)
        shape = len(states), len(splits)
        links: Ints = np.empty(shape, dtype=np.int16 if len(after.states) < 2**15 else np.int32)
        cumulative = np.empty(shape)
        log_totals = np.full(len(states) + 1, -np.inf)
        small = np.int8 if self.law.rows.max() < 120 else self.law.dtype  # twice as quick to sort
        lacking = states.T.astype(small, order="C")[:, :, None]
        taking = splits.T.astype(small, order="C")[:, None, :]
        for chunk in _chunks(*shape):
            links[chunk] = found = after.index.find(lacking[:, chunk] - taking)
            terms = after.log_totals.take(found, mode="clip")
            terms += log_weights
            log_totals[chunk] = _accumulate(terms, cumulative[chunk])
        return Layer(ranks[0], states, ascending, log_totals, splits, links, cumulative)

    def sample(self, out: Ints, rng: np.random.Generator) -> None:
        for start in range(0, len(out), BATCH):
            batch = out[start : start + BATCH]
            splits = np.empty((len(self.law.cols), len(batch), self.law.hands), self.law.dtype)
            lacking = np.repeat(self.law.rows.astype(self.law.dtype)[:, None], len(batch), axis=1)
            self.finish(np.zeros(len(batch), dtype=np.intp), lacking, splits, rng, len(out))
            self.law.write(splits, batch)

    def finish(
        self, state: Ints, lacking: Ints, splits: Ints, rng: np.random.Generator, n: int
    ) -> None:
        """Complete a batch of worlds by drawing a split for every rank that these tables cover.

        The draws are written into `splits`, by rank, world and hand. `state` holds the index of
        each world's starting state. `lacking` gives the cards still needed by hand and world, since
        a sorted state forgets which hand is which. `n` is the number of worlds in all batches.
        """
        for layer in self.layers:
            choice, state = layer.pick(state, rng, n)
            if layer.ascending:
                cells = _places(lacking) + choice * self.law.hands
                taken = layer.splits.take(cells, mode="clip")
                for hand, cards in enumerate(taken):
                    splits[layer.rank, :, hand] = cards
                lacking -= taken
            else:
                layer.splits.take(choice, axis=0, out=splits[layer.rank], mode="clip")
                if self.last.ascending:
                    lacking -= splits[layer.rank].T
        if self.last.ascending:
            splits[self.last.rank] = lacking.T
        else:
            self.last.states.take(state, axis=0, out=splits[self.last.rank], mode="clip")

    def list_worlds(self, out: Ints) -> Floats:
        """Write every possible world into `out`, and return the probability of each.

        The tables must come from a CountingPlan that does not sort its states.
        """
        state: Ints = np.zeros(1, dtype=np.intp)
        chances = np.ones(1)
        steps = []
        for layer, after in zip(self.layers, [*self.layers, self.last][1:], strict=True):
            alive = np.isfinite(after.log_totals)[layer.links]
            sources, choices = np.nonzero(alive)
            ways = alive.sum(axis=1)[state]
            parent = np.repeat(np.arange(len(state)), ways)
            offsets = np.searchsorted(sources, state) - ways.cumsum() + ways
            choice = choices[np.arange(len(parent)) + offsets[parent]]
            steps.append((layer, parent, choice))
            log_weights = self.law.log_weights(layer.rank, layer.splits)[choice]
            before, state = state[parent], layer.links[state[parent], choice]
            gain = log_weights + after.log_totals[state] - layer.log_totals[before]
            chances = chances[parent] * np.exp(gain)
        splits = np.empty((len(self.law.cols), len(state), self.law.hands), self.law.dtype)
        splits[self.last.rank] = self.last.states[state]
        path = np.arange(len(state))
        for layer, parent, choice in reversed(steps):
            splits[layer.rank] = layer.splits[choice[path]]
            path = parent[path]
        self.law.write(splits, out)
        return chances


def _chunks(states: int, splits: int) -> Iterator[slice]:
    step = max(CHUNK // splits, 1)
    return (slice(start, min(start + step, states)) for start in range(0, states, step))


def _accumulate(log_terms: Floats, cumulative: Floats) -> Floats:
    """Turn each row of log weights into cumulative probabilities, written into `cumulative`.

    Return the logarithm of each row's total weight. `log_terms` is overwritten.
    """
    peak = log_terms.max(axis=1, keepdims=True)
    dead_end = np.isinf(peak)
    log_terms -= np.where(dead_end, 0.0, peak)
    counts = log_terms > NEGLIGIBLE  # `exp` takes a slow path on anything less, -inf included
    terms = np.exp(np.maximum(log_terms, NEGLIGIBLE, out=log_terms), out=log_terms)
    terms *= counts
    terms.cumsum(axis=1, out=cumulative)
    total = np.where(dead_end, 1.0, cumulative[:, -1:])
    cumulative /= total  # a division ends each row on exactly 1, which no draw reaches
    return np.ravel(peak + np.log(total))


def _places(lacking: Ints) -> Ints:
    """Return where each hand comes when its world's hands are sorted by the cards still needed.

    `lacking` holds those numbers of cards. It and the result are indexed by hand and world.
    """
    hands = len(lacking)
    keys = lacking * hands + np.arange(hands, dtype=lacking.dtype)[:, None]
    places = np.zeros_like(keys)
    for key in keys:
        places += key < keys
    return places


def total_weight(tables: Tables) -> int:
    """Count the worlds exactly, or the deals that give them, as an integer of any size.

    The dynamic programme is evaluated modulo several numbers, and the Chinese remainder theorem
    joins the results. Raises TooLarge if that would take too many steps.
    """
    law = tables.law
    log_total = tables.first.log_totals[0] + sum(math.log(law.scale(r)) for r in law.by_size)
    widest = max((len(layer.splits) for layer in tables.layers), default=1)
    # A row's sum of products must fit in 63 bits. Uniform weights are 1, which leaves more room.
    largest = 2**62 // widest if law.uniform else math.isqrt(2**62 // widest)
    passes = math.ceil((log_total + 1) / math.log(largest))
    # A remainder of a long integer costs far more than a table entry, the more the longer it is.
    weights = sum(len(layer.splits) for layer in tables.layers) + len(tables.last.states)
    visits = sum(layer.links.size + 2_000 for layer in tables.layers) + weights * (20 + passes)
    if passes * visits > limits.TABLE_VISITS:
        raise TooLarge(
            "This is too large to count exactly: it takes more than %(limit)s steps.",
            limit=limits.TABLE_VISITS,
        )
    last = law.whole_weights(tables.last.rank, tables.last.states)
    steps = [(layer, law.whole_weights(layer.rank, layer.splits)) for layer in tables.layers]
    total, product, modulus = 0, 1, largest
    while math.log(product) < log_total + 1:
        while math.gcd(modulus, product) > 1:
            modulus -= 1
        totals = np.append(last % modulus, 0).astype(np.int64)
        for layer, whole in reversed(steps):
            factors = (whole % modulus).astype(np.int64)
            sums = [totals.take(layer.links[chunk]) @ factors for chunk in layer.chunks()]
            totals = np.concatenate([*sums, [0]]) % modulus
        total += product * ((int(totals[0]) - total) * pow(product, -1, modulus) % modulus)
        product *= modulus
    return total
