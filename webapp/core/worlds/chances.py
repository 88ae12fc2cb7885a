"""The chance that each cell holds each number of cards, and distances between distributions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from webapp.core.errors import InputError
from webapp.core.worlds.law import Law
from webapp.core.worlds.problem import Floats, Ints, whole_number
from webapp.core.worlds.tables import Layer, Tables, TableStage


@dataclass(frozen=True, eq=False)
class Chances:
    """`table[hand, rank, k]` is the chance that the hand holds exactly k cards of the rank."""

    table: Floats
    samples: int | None = None  # how many worlds an estimate rests on

    @classmethod
    def from_samples(cls, worlds: Ints, depth: int = 0) -> "Chances":
        """Estimate the chances from an array of worlds, for k from 0 to at least `depth` - 1.

        >>> Chances.from_samples(np.array([[[0]], [[1]], [[1]], [[1]]])).table.tolist()
        [[[0.25, 0.75]]]
        """
        depth = max(depth, int(worlds.max()) + 1)
        counts = [np.bincount(cell, minlength=depth) for cell in worlds.reshape(len(worlds), -1).T]
        return cls(np.reshape(counts, (*worlds.shape[1:], depth)) / len(worlds), len(worlds))

    @property
    def exact(self) -> bool:
        """Return whether the table was computed, up to rounding, and not estimated by sampling."""
        return self.samples is None

    @property
    def mean(self) -> Floats:
        """Return the expected number of cards in each cell."""
        return self.table @ np.arange(self.table.shape[2], dtype=np.float64)

    def at_least(self, hand: int, rank: int, k: int) -> float:
        """Return the chance that a hand holds k or more cards of a rank. Both count from 0.

        Raises InputError unless all three are whole numbers, and the hand and the rank exist.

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
    """Return for each hand the index of the first hand that is interchangeable with it.

    Such hands have the same size, bounds and weights, and so the same chances.
    """
    traits = np.column_stack([law.rows, law.room, *law.weight_terms])
    first: dict[bytes, int] = {}
    return [first.setdefault(row.tobytes(), hand) for hand, row in enumerate(traits)]


def exact_chances(tables: Tables, depth: int) -> Floats:
    """Compute the table of chances, by hand, rank and number of cards below `depth`.

    Probability is pushed forwards through the tables, and added up for each split that it passes.
    """
    law = tables.law
    twin = twins(law)
    hands = sorted(set(twin))
    found = np.zeros((law.hands, len(law.cols), depth))

    def note(rank: int, splits: Ints, mass: Floats) -> None:
        """Write one rank's chances into the table, from the probability of each way to deal it.

        `mass` holds that probability for each of `splits`. If the hands are sorted by the cards
        that they still need, it is indexed by hand, position in that order, and split.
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
    """Return the probability of each state of the stage `after`, once `layer`'s rank is dealt.

    `mass` holds the probability of each of `layer`'s states.
    """
    arrived = np.zeros(len(after.states) + 1)
    for chunk in layer.chunks():
        flow = layer.shares(chunk) * mass[chunk, None]
        np.add.at(arrived, layer.links[chunk].ravel(), flow.ravel())
    return arrived[:-1]


def _follow_hands(layer: Layer, after: TableStage, mass: Floats, hands: list[int]) -> Floats:
    """Carry the probabilities `mass` from `layer` to the stage `after`, whose states are sorted.

    The result is indexed by each of `hands`, the next state, and the number of cards that the hand
    still needs. Sorting loses track of which hand is which, but that number says where the hand
    stands in a sorted state.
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
    """Reindex probabilities from (hand, state, cards needed) to (hand, position, state).

    The position is where the hand stands in the sorted state. Positions that need the same number
    of cards share the probability evenly.
    """
    sizes = stage.states.T
    ties = sum(sizes == size for size in sizes)
    shared: Floats = by_size[:, np.arange(len(stage.states)), sizes] / ties
    return shared


def total_variation(first: ArrayLike, second: ArrayLike) -> float:
    """Return the total variation distance of two distributions: 0 if equal, 1 if disjoint.

    That is the most by which they differ on any event. numpy raises ValueError if their shapes
    clash.

    >>> total_variation([0.5, 0.5], [0.25, 0.75])
    0.25
    """
    return float(np.abs(np.subtract(first, second)).sum() / 2)


def cell_distance(first: Chances, second: Chances) -> float:
    """Return the largest total variation distance between two tables' chances in any one cell.

    The distributions of whole worlds are at least that far apart.

    >>> cell_distance(Chances(np.array([[[0.5, 0.5]]])), Chances(np.array([[[0.25, 0.75]]])))
    0.25
    """
    depth = min(first.table.shape[2], second.table.shape[2])
    overlap = np.minimum(first.table[:, :, :depth], second.table[:, :, :depth]).sum(axis=2)
    return max(float(1 - overlap.min()), 0.0)


def frequencies(samples: Ints, worlds: Ints) -> Floats:
    """Return for each of `worlds` the share of the samples that equal it.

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
