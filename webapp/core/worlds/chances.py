"""Computes the chance that a given hand holds exactly k cards of a given rank, for every k.

It also has measures of how far apart two probability distributions are.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from webapp.core.errors import InputError
from webapp.core.worlds.law import Law
from webapp.core.worlds.problem import Floats, Ints, whole_number
from webapp.core.worlds.tables import Layer, Tables, TableStage


@dataclass(frozen=True, eq=False)
class Chances:
    """The probabilities of how many cards of each rank each hand holds, exact or estimated.

    `table[hand, rank, k]` is the chance that the hand holds exactly k cards of the rank.
    """

    table: Floats
    samples: int | None = None  # how many worlds an estimate rests on

    @classmethod
    def from_samples(cls, worlds: Ints, depth: int = 0) -> "Chances":
        """Estimate from samples the chance that each hand holds exactly k cards of each rank.

        `worlds` is an array indexed by sample, hand and rank. The result covers k from 0 to the
        largest count in the samples, or to `depth` - 1 if that is larger.

        >>> Chances.from_samples(np.array([[[0]], [[1]], [[1]], [[1]]])).table.tolist()
        [[[0.25, 0.75]]]
        """
        depth = max(depth, int(worlds.max()) + 1)
        counts = [np.bincount(cell, minlength=depth) for cell in worlds.reshape(len(worlds), -1).T]
        return cls(np.reshape(counts, (*worlds.shape[1:], depth)) / len(worlds), len(worlds))

    @property
    def exact(self) -> bool:
        """Return True if these chances were calculated exactly, and not estimated from samples.

        Exact chances may still have rounding errors.
        """
        return self.samples is None

    @property
    def mean(self) -> Floats:
        """Return the expected number of cards of each rank in each hand, indexed [hand, rank]."""
        return self.table @ np.arange(self.table.shape[2], dtype=np.float64)

    def at_least(self, hand: int, rank: int, k: int) -> float:
        """Return the chance that a hand holds `k` or more cards of a rank.

        `hand` and `rank` are indices from 0. Raises InputError unless all three arguments are whole
        numbers, and the hand and the rank exist.

        >>> Chances(np.array([[[0.25, 0.5, 0.25]]])).at_least(hand=0, rank=0, k=1)
        0.75
        """
        cell = whole_number(hand, "hand"), whole_number(rank, "rank")
        for name, place, size in zip(("hand", "rank"), cell, self.table.shape, strict=False):
            if place >= size:
                raise InputError(
                    "%(name)s must be less than %(size)s.", name=name, size=size, field=name
                )
        chances = self.table[cell]
        return float(chances[whole_number(k, "k") :].sum() / chances.sum())


def twins(law: Law) -> list[int]:
    """Return, for each hand, the index of the first hand that is interchangeable with it.

    For example, [0, 1, 0] says that hands 0 and 2 are interchangeable. Two hands are
    interchangeable if they have the same size and `law` has the same rules for both.
    Exchanging their cards then never changes the probability of a world.

    >>> from webapp.core.worlds.problem import read_problem
    >>> law = Law.of(read_problem([2, 1, 2], [3, 2], None, None, None), uniform=True)
    >>> twins(law)
    [0, 1, 0]
    """
    traits = np.column_stack([law.rows, law.room, *law.weight_terms])
    first: dict[bytes, int] = {}
    return [first.setdefault(row.tobytes(), hand) for hand, row in enumerate(traits)]


def exact_chances(tables: Tables, depth: int) -> Floats:
    """Compute the exact chance that each hand holds each number of cards of each rank.

    In the result, `[hand, rank, k]` is the chance that the hand holds exactly k cards of the
    rank, for each k in `range(depth)`.

    `tables` are the dynamic-programming tables of the deal. The function goes through them
    one rank at a time. It tracks the probability of each state (how many cards each hand
    still needs), and from that finds the probability of each way to share out the next rank.

    In the example, two hands of two cards share two aces and two kings. The result is the chance
    that the first hand holds no ace, one or both.

    >>> from webapp.core.worlds.plan import best_plan
    >>> from webapp.core.worlds.problem import read_problem
    >>> law = Law.of(read_problem([2, 2], [2, 2], None, None, None), uniform=False)
    >>> exact_chances(Tables(best_plan(law, sorting=False)), depth=3)[0, 0].round(3).tolist()
    [0.167, 0.667, 0.167]
    """
    law = tables.law
    twin = twins(law)
    hands = sorted(set(twin))
    found = np.zeros((law.hands, len(law.cols), depth))

    def note(rank: int, splits: Ints, mass: Floats) -> None:
        """Record the chance that each hand holds k cards of `rank`, for every k.

        The chances are written to `found[hand, rank, k]`, for each hand in `hands`. Both
        `found` and `hands` are variables of the enclosing function.

        Each row of `splits` is one way to share the rank's cards among the hands. `mass`
        holds the probabilities of those rows, in one of two forms:

        - With one axis, `mass[s]` is the chance of row s. Column h of `splits` always
          belongs to hand h.
        - With three axes, a hand has no fixed column. `mass[i, c, s]` is the chance that
          row s is dealt and that column c belongs to the hand `hands[i]`.
        """
        for row, hand in enumerate(hands):
            cells, weights = (splits[:, hand], mass) if mass.ndim == 1 else (splits.T, mass[row])
            found[hand, rank] = np.bincount(cells.ravel(), weights.ravel(), minlength=depth)

    mass = np.ones(1)
    if tables.first.ascending:
        sizes = np.arange(law.rows.max() + 1) == law.rows[hands, None, None]
        mass = _by_place(sizes.astype(np.float64), tables.first)
    for layer, after in zip(tables.layers, [*tables.layers, tables.last][1:], strict=True):
        through = np.zeros((*mass.shape[:-1], len(layer.splits)))
        for chunk in layer.chunks():
            through += mass[..., chunk] @ layer.shares(chunk)
        note(layer.rank, layer.splits, through)
        if after.ascending:
            mass = _by_place(_follow_hands(layer, after, mass, hands), after)
        else:
            mass = _follow_states(layer, after, mass)
    note(tables.last.rank, tables.last.states, mass)

    found = found[twin]
    for hand, rank in np.argwhere(law.given):
        found[hand, rank] = np.roll(found[hand, rank], law.given[hand, rank])
    return found.transpose(1, 0, 2) if law.transposed else found


def _follow_states(layer: Layer, after: TableStage, mass: Floats) -> Floats:
    """Carry the probabilities of the states forward through the dealing of one rank.

    `layer` and `after` are the dynamic-programming tables from just before and just after that rank
    is dealt. Given `mass`, the probability of each state in `layer`, return the probability of each
    state in `after`.
    """
    arrived = np.zeros(len(after.states) + 1)
    for chunk in layer.chunks():
        flow = layer.shares(chunk) * mass[chunk, None]
        np.add.at(arrived, layer.links[chunk].ravel(), flow.ravel())
    return arrived[:-1]


def _follow_hands(layer: Layer, after: TableStage, mass: Floats, hands: list[int]) -> Floats:
    """Compute the chance that a hand still needs k cards after one more rank is dealt.

    `layer` has the states before that rank is dealt, and `after` the states afterwards. To save
    room, each state of `after` lists its numbers in ascending order, and so does not say which
    hand needs which. This function keeps track of that for the hands whose indices are in `hands`.

    If the states of `layer` list the hands in their own order, `mass[s]` is the chance of state s.
    If they are in ascending order too, `mass[i, p, s]` is the chance of state s with `hands[i]` at
    place p in it.

    `result[i, s, k]` is the chance of reaching state s of `after` with `hands[i]` needing k cards.
    """
    sizes = int(after.states.max()) + 1
    arrived = np.zeros((len(hands), len(after.states) * sizes))
    for chunk in layer.chunks():
        shares = layer.shares(chunk)
        state, split = np.nonzero(shares)
        flow = shares[state, split]
        state += chunk.start
        target = layer.links[state, split].astype(np.intp) * sizes
        for place in range(layer.states.shape[1]):
            slot = target + (layer.states[:, place].take(state) - layer.splits[:, place][split])
            for row, hand in enumerate(hands):
                if layer.ascending:
                    np.add.at(arrived[row], slot, flow * mass[row, place].take(state))
                elif hand == place:
                    np.add.at(arrived[row], slot, flow * mass.take(state))
    return arrived.reshape(len(hands), -1, sizes)


def _by_place(by_size: Floats, stage: TableStage) -> Floats:
    """Compute the probability that each hand is at each position of each sorted state.

    `stage` holds the states of one step of dynamic programming, each with its numbers sorted. For
    example, in the state (1, 3, 3), a hand that needs 1 card is at position 0, and a hand that
    needs 3 is equally likely to be at position 1 or 2.

    `by_size[hand, state, n]` is the probability of being in that state while that hand needs n
    cards. In the result, `[hand, position, state]` is the probability of being in that state with
    that hand at that position.
    """
    sizes = stage.states.T
    ties = sum(sizes == size for size in sizes)
    shared: Floats = by_size[:, np.arange(len(stage.states)), sizes] / ties
    return shared


def total_variation(first: ArrayLike, second: ArrayLike) -> float:
    """Return the total variation distance between two probability distributions.

    It is half the sum of the absolute differences between their probabilities. It is 0
    for equal distributions, and 1 if no outcome is possible in both. Raises ValueError if
    numpy cannot broadcast the two arrays to one shape.

    >>> total_variation([0.5, 0.5], [0.25, 0.75])
    0.25
    """
    return float(np.abs(np.subtract(first, second)).sum() / 2)


def cell_distance(first: Chances, second: Chances) -> float:
    """Return the largest disagreement between two `Chances`, from 0 to 1.

    For one hand and one rank, a `Chances` gives the probability of holding 0, 1, 2, …
    cards. Compute the total variation distance between these two distributions, for
    every hand and rank, and return the largest.

    >>> cell_distance(Chances(np.array([[[0.5, 0.5]]])), Chances(np.array([[[0.25, 0.75]]])))
    0.25
    """
    depth = min(first.table.shape[2], second.table.shape[2])
    overlap = np.minimum(first.table[:, :, :depth], second.table[:, :, :depth]).sum(axis=2)
    # This is a lower bound on the distance between the two distributions of whole worlds.
    return max(float(1 - overlap.min()), 0.0)


def frequencies(samples: Ints, worlds: Ints) -> Floats:
    """Return, for each world in `worlds`, the fraction of `samples` that equal that world.

    Raises InputError if a sample is not among the worlds.

    >>> worlds = np.array([[[0, 1], [1, 0]], [[1, 0], [0, 1]]])
    >>> frequencies(worlds[[0, 1, 1, 1]], worlds).tolist()
    [0.25, 0.75]
    """
    both = np.concatenate([worlds, samples]).reshape(len(worlds) + len(samples), -1)
    keys = np.ascontiguousarray(both).view(f"V{both.shape[1] * both.itemsize}").ravel()
    order = np.argsort(keys[: len(worlds)])
    known, drawn = keys[order], keys[len(worlds) :]
    places = np.searchsorted(known, drawn).clip(max=len(worlds) - 1)
    if (known[places] != drawn).any():
        raise InputError("A sample is not among the listed worlds.")
    return np.bincount(order[places], minlength=len(worlds)) / max(len(samples), 1)
