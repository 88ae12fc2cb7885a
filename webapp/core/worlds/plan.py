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
    """The order in which to deal the ranks when counting worlds, and the table size that it needs.

    `entries` is the estimated size of the dynamic-programming tables. The ranks from index
    `sorted_from` on treat all hands alike. From there, states that differ only in the order of the
    hands, such as (2, 1) and (1, 2), are stored once, in sorted order.
    """

    law: Law
    ranks: list[int]
    sorted_from: int
    entries: int

    @property
    def sorts(self) -> bool:
        return self.sorted_from < len(self.ranks)


def step_entries(law: Law, ranks: Sequence[int], ascending: bool) -> int:
    """Estimate the work of building one rank's dynamic-programming table, for counting worlds.

    `ranks` are the ranks still to be dealt, and the table is for the first of them. `law` supplies
    the hand sizes, rank totals and bounds. The work is measured in table entries, and includes
    listing and indexing the states and splits.

    `ascending` says that states which differ only in the order of the hands are stored once, in
    sorted order.
    """
    splits = law.splits(ranks[0], ascending).size if len(ranks) > 1 else 0
    if splits > limits.TABLE_ENTRIES:
        return splits
    states = law.states(ranks, ascending).size
    return (states * splits + LISTING_COST * (states + splits)) * math.ceil(law.hands / 8)


def can_sort(law: Law) -> bool:
    """Return whether the dynamic-programming tables should store each state in sorted order.

    A state lists how many cards each hand still needs. Sorting shrinks the tables, since (2, 0, 1)
    and (0, 1, 2) then share one entry. It is worthwhile if the deal that `law` describes has at
    least three hands, and few enough cards that the sorted states are cheap to count.
    """
    return law.hands > 2 and int(law.rows.max()) * int(law.rows.sum()) * law.hands <= 300_000


def best_plan(law: Law, sorting: bool) -> CountingPlan | None:
    """Choose the order of dealing the ranks that gives the smallest dynamic-programming tables.

    Return it as a `CountingPlan`, or None if every order tried exceeds the size limit. With
    `sorting`, a plan may save space by storing states such as (2, 1) and (1, 2), which differ only
    in the order of the hands, as one.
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
    """Return two equivalent forms of a card-dealing problem, the one with fewer states first.

    One is `law` itself, and the other is `law` with the roles of hands and ranks swapped. Both give
    the same probabilities, but fewer states mean smaller dynamic-programming tables.
    """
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
    """Reorder ranks so that those with the most cards are at the two ends of the list.

    `by_size` lists the ranks from most cards to fewest, so [0, 1, 2, 3, 4] becomes [1, 3, 4, 2, 0].
    Worlds are counted by dynamic programming, one rank per step, in the returned order. The first
    and last steps have the fewest states, so ranks with many cards cost least there.
    """
    return by_size[1::2] + by_size[::2][::-1]
