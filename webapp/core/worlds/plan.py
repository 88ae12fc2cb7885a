"""Choosing the order in which the dynamic programme deals the ranks, to keep its tables small.

The tables' sizes are predicted without building them.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from webapp.core.worlds import limits
from webapp.core.worlds.law import Law

LISTING_COST = 16  # listing and indexing a vector costs about as much as this many entries
SMALL = 100_000  # tables this small take less time to build than to plan better


@dataclass(frozen=True, eq=False)
class CountingPlan:
    """The order in which to deal the ranks when counting worlds, and the size of its tables.

    From the step `sorted_from` on, every rank treats all hands alike. States that differ only in
    the order of their hands are then merged into one, which is kept sorted.
    """

    law: Law
    ranks: list[int]
    sorted_from: int
    entries: int

    @property
    def sorts(self) -> bool:
        return self.sorted_from < len(self.ranks)


def step_entries(law: Law, ranks: Sequence[int], ascending: bool) -> int:
    """Estimate the cost, in table entries, of the step that deals the first of `ranks`.

    `ranks` are all those still to be dealt, and `ascending` says that states are kept sorted. The
    cost includes listing and indexing the states and splits.
    """
    splits = law.splits(ranks[0], ascending).size if len(ranks) > 1 else 0
    if splits > limits.TABLE_ENTRIES:
        return splits
    states = law.states(ranks, ascending).size
    return (states * splits + LISTING_COST * (states + splits)) * math.ceil(law.hands / 8)


def can_sort(law: Law) -> bool:
    """Return whether it pays to merge states that differ only in the order of their hands.

    That needs at least three hands, and few enough cards that sorted states are cheap to count.
    """
    return law.hands > 2 and int(law.rows.max()) * int(law.rows.sum()) * law.hands <= 300_000


def best_plan(law: Law, sorting: bool) -> CountingPlan | None:
    """Return the CountingPlan with the smallest tables, or None if all pass the size limit.

    `sorting` allows plans that merge states which differ only in the order of their hands.
    """
    best = None
    for turned, ranks, sorted_from in _candidates(law, sorting):
        allowed = best.entries - 1 if best else limits.TABLE_ENTRIES
        entries = 0
        for step in range(len(ranks)):
            entries += step_entries(turned, ranks[step:], step >= sorted_from)
            if entries > allowed:
                break
        else:
            best = CountingPlan(turned, ranks, sorted_from, entries)
            if entries <= SMALL:
                break
    return best


def narrow_first(law: Law) -> list[Law]:
    """Return the law and its transpose, the one with fewer states first."""
    return sorted(
        [law, law.transpose()], key=lambda way: sum(math.log1p(size) for size in way.rows)
    )


def _candidates(law: Law, sorting: bool) -> Iterator[tuple[Law, list[int], int]]:
    for turned in narrow_first(law):
        yield turned, _largest_outside(turned.by_size), len(turned.cols)
        free = [rank for rank in turned.by_size if turned.free[rank]]
        if sorting and len(free) > 1 and can_sort(turned):
            bounded = [rank for rank in turned.by_size if not turned.free[rank]]
            yield turned, bounded + _largest_outside(free), len(bounded)
            if bounded:
                yield turned, bounded + free[::-1], len(bounded)


def _largest_outside(by_size: list[int]) -> list[int]:
    """Reorder ranks, given from most cards to fewest, so that the largest come first and last.

    The dynamic programme has the fewest states at its two ends.
    """
    return by_size[1::2] + by_size[::2][::-1]
