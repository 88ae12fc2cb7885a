"""Choosing the order in which to deal the ranks when counting worlds.

Worlds are counted by dynamic programming, with one table for each rank. The order of
the ranks affects the size of those tables. This module estimates the sizes without
building the tables, and looks for an order that keeps them small.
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
    """The order in which to deal the ranks when counting worlds by dynamic programming.

    `ranks` lists the ranks of `law` in that order. `entries` is the estimated total size
    of the tables.

    While dealing `ranks[sorted_from:]`, each state is sorted before it is stored. This
    saves space, because states such as (2, 1) and (1, 2) are then stored as one.
    """

    law: Law
    ranks: list[int]
    sorted_from: int
    entries: int

    @property
    def sorts(self) -> bool:
        return self.sorted_from < len(self.ranks)


def step_entries(law: Law, ranks: Sequence[int], ascending: bool) -> int:
    """Estimate the cost of building the dynamic-programming table for the rank `ranks[0]`.

    `ranks` lists the ranks of `law` that are still to be dealt. The cost is a number of
    table entries. Setup work is included, counted as extra entries.

    Set `ascending` if each state is sorted before it is stored, so that (2, 1) and (1, 2)
    are stored as one.

    >>> from webapp.core.worlds.problem import read_problem
    >>> law = Law.of(read_problem([4, 4, 4], [4, 4, 4], None, None, None), uniform=True)
    >>> step_entries(law, [1, 2], ascending=True) < step_entries(law, [1, 2], ascending=False)
    True
    """
    splits = law.splits(ranks[0], ascending).size if len(ranks) > 1 else 0
    if splits > limits.TABLE_ENTRIES:
        return splits
    states = law.states(ranks, ascending).size
    return (states * splits + LISTING_COST * (states + splits)) * math.ceil(law.hands / 8)


def can_sort(law: Law) -> bool:
    """Say whether it is worth sorting each state before storing it, when counting worlds.

    A state lists how many cards each hand still needs. Sorting shrinks the tables, since
    (2, 0, 1) and (0, 1, 2) are then stored as one. The answer is False if `law` has fewer
    than three hands. It is also False if there are so many cards that counting the sorted
    states would be slow.

    >>> from webapp.core.worlds.problem import read_problem
    >>> law = Law.of(read_problem([2, 2], [1, 1, 1, 1], None, None, None), uniform=True)
    >>> can_sort(law), can_sort(law.transpose())
    (False, True)
    """
    return law.hands > 2 and int(law.rows.max()) * int(law.rows.sum()) * law.hands <= 300_000


def best_plan(law: Law, sorting: bool) -> CountingPlan | None:
    """Choose an order in which to deal the ranks, so that counting worlds needs small tables.

    Try a few orders, and return the best one as a `CountingPlan`. Return None if they all
    need more than `limits.TABLE_ENTRIES` table entries.

    If `sorting` is true, the plan may sort each state before storing it. This saves
    space, because states such as (2, 1) and (1, 2) are then stored as one.

    >>> from webapp.core.worlds.problem import read_problem
    >>> law = Law.of(read_problem([2, 2], [1, 1, 1, 1], None, None, None), uniform=True)
    >>> plan = best_plan(law, sorting=False)
    >>> sorted(plan.ranks), plan.sorts
    ([0, 1, 2, 3], False)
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
    """Return `law` and its transpose, starting with the one estimated to have fewer states.

    The transpose swaps the roles of hands and ranks, and gives the same probabilities.
    Fewer states mean smaller dynamic-programming tables.

    >>> from webapp.core.worlds.problem import read_problem
    >>> law = Law.of(read_problem([1, 1, 1, 1], [2, 2], None, None, None), uniform=True)
    >>> [way.rows.tolist() for way in narrow_first(law)]
    [[2, 2], [1, 1, 1, 1]]
    """
    return sorted(
        [law, law.transpose()], key=lambda way: sum(math.log1p(size) for size in way.rows)
    )


def _candidates(law: Law, sorting: bool) -> Iterator[tuple[Law, list[int], int]]:
    for turned in narrow_first(law):
        yield turned, _largest_outside(turned.by_size), len(turned.cols)
        # States can be sorted only once the hands are interchangeable for every rank left.
        free = [rank for rank in turned.by_size if turned.free[rank]]
        if sorting and len(free) > 1 and can_sort(turned):
            bounded = [rank for rank in turned.by_size if not turned.free[rank]]
            yield turned, bounded + _largest_outside(free), len(bounded)
            if bounded:
                yield turned, bounded + free[::-1], len(bounded)


def _largest_outside(by_size: list[int]) -> list[int]:
    """Reorder ranks so that those with the most cards are at the two ends of the list.

    `by_size` lists the ranks from most cards to fewest.

    >>> _largest_outside([0, 1, 2, 3, 4])
    [1, 3, 4, 2, 0]
    """
    # The first and last ranks dealt have the fewest states, so large ranks cost least there.
    return by_size[1::2] + by_size[::2][::-1]
