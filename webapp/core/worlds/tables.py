"""The dynamic-programming tables with which worlds are counted and sampled exactly.

Ranks are dealt one at a time. Each split of a rank has a weight, and a world's probability is
proportional to the product of its splits' weights. F(state) is the total weight of all the ways to
finish the deal from a state.

The tables hold F, computed backwards from the last rank:

    F(state) = sum over splits of weight(split) * F(state - split)

The F on the right is that of the next rank. To draw a world with exactly the right probability, go
forwards, and choose each split in proportion to its term in that sum.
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

    `states[i]` is one state: how many cards each hand still needs. From that state there
    are several ways to finish the deal, and each has a weight (a relative probability).
    `log_totals[i]` is the logarithm of the sum of those weights.

    If `ascending` is true, each state is stored sorted. The state (1, 2) then also stands
    for (2, 1).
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
    """A `TableStage` that also holds the data for choosing its rank's split at random.

    `splits` lists the rank's possible splits. For each state and split, the layer records
    how likely the split is and which state it leads to.

    The last rank needs no `Layer`, since its cards simply fill what the hands still need.
    """

    splits: Ints
    links: Ints  # by state and split: the state that follows
    cumulative: Floats  # by state and split: the chance of this split or an earlier one

    def chunks(self) -> Iterator[slice]:
        return _chunks(*self.links.shape)

    def shares(self, states: slice | Ints) -> Floats:
        """Return the chance of each way to share the current rank's cards among the hands.

        The result has a column for each such split, and a row for each of the states whose indices
        are in `states`.
        """
        return np.diff(self.cumulative[states], axis=1, prepend=0.0)

    def pick(self, state: Ints, rng: np.random.Generator, n: int) -> tuple[Ints, Ints]:
        """Choose at random how one rank's cards are shared among the hands, in many worlds at once.

        The rank is the one that this layer of the dynamic-programming tables covers. `state` holds
        the index of each world's current state. Return two arrays: the index of each chosen split,
        and the index of the state that it leads to.

        `n` is the number of worlds being drawn in all. If it is large, a look-up table is built
        that finds the same splits faster.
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
        """Choose one split for each world by binary search, and return where each choice is stored.

        `self.cumulative` has a row of cumulative probabilities for each state, with one value
        for each split. All indices here refer to that array after it is flattened.

        For world i, `start[i]` is the index at which its row begins, and `luck[i]` is a random
        number in [0, 1). Its result is the index of the row's first value above `luck[i]`.
        """
        width, cumulative, entry = len(self.splits), self.cumulative.ravel(), start.copy()
        while width > 1:
            half = width // 2
            entry += (cumulative[half - 1 :].take(entry, mode="clip") <= luck) * half
            width -= half
        return entry

    @cached_property
    def _guide(self) -> Ints:
        """Build a look-up table that speeds up choosing a random split.

        A split is chosen by drawing a number between 0 and 1, and finding the first cumulative
        probability above it. The table divides the range from 0 to 1 into equal intervals.
        `table[state, interval]` is how many splits the search can skip when the number falls in
        that interval.
        """
        states, slots = len(self.states), 1 << len(self.splits).bit_length()
        ends = np.ceil(self.cumulative * slots).astype(np.intp)
        ends += np.arange(states)[:, None] * (slots + 1)
        counts = np.bincount(ends.ravel(), minlength=states * (slots + 1)).reshape(states, -1)
        return counts[:, :-1].cumsum(axis=1, dtype=np.int16 if slots < 2**15 else np.int32)


class Tables:
    """The dynamic-programming tables from which worlds are counted, sampled and listed.

    The ranks are dealt one at a time, and each has a table. The constructor's `plan` says which
    ranks to cover and in what order. A table maps each state (how many cards each hand still needs)
    to the total weight, or unnormalised probability, of all the ways to finish the deal.
    """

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
        """Complete a batch of partly dealt worlds, by dealing their remaining ranks at random.

        The remaining ranks are those in the plan that this object was built from. The output
        goes into `splits`: `splits[rank, world, hand]` is set to the number of cards dealt.

        Two arguments describe where each world starts:

        - `lacking[hand, world]` is how many cards the hand still needs. It may be overwritten.
        - `state[world]` is the index of the world's state in `self.first.states`, which lists
          all the possible starting states.

        `n` is the number of worlds in all batches together, and affects only the speed.
        """
        for layer in self.layers:
            choice, state = layer.pick(state, rng, n)
            if layer.ascending:
                # A sorted state does not say which hand has which need, but `lacking` does.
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
        """Write every possible world into the array `out`, and return the probability of each.

        The tables must be built from `best_plan(law, sorting=False)`. Otherwise they may
        store the states (2, 1) and (1, 2) as one, and so cannot tell the hands apart.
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
    """Return the index that each hand would have if its world's hands were sorted by need.

    `lacking[hand, world]` is how many cards the hand still needs, and the result has the
    same shape. The smallest need comes first, and tied hands keep their order. For example,
    the needs 3, 1, 3 give the indices 1, 0, 2.
    """
    hands = len(lacking)
    keys = lacking * hands + np.arange(hands, dtype=lacking.dtype)[:, None]
    places = np.zeros_like(keys)
    for key in keys:
        places += key < keys
    return places


def total_weight(tables: Tables) -> int:
    """Return the exact number of worlds, or of deals, depending on the law of `tables`.

    Under the uniform law, each world counts once. Otherwise each world counts once for every
    deal of individual cards that produces it.

    Raise `TooLarge` if counting would take too many steps.

    In the example, two hands of two cards share two aces and two kings: 3 worlds, but 6 deals.

    >>> from webapp.core.worlds.law import Law
    >>> from webapp.core.worlds.plan import best_plan
    >>> from webapp.core.worlds.problem import read_problem
    >>> problem = read_problem([2, 2], [2, 2], None, None, None)
    >>> plans = [best_plan(Law.of(problem, uniform), sorting=False) for uniform in (True, False)]
    >>> [total_weight(Tables(plan)) for plan in plans]
    [3, 6]
    """
    # Count modulo several numbers, and join the results with the Chinese remainder theorem.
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
