"""Choose among tables, rejection and a plain shuffle for one exact law, and keep what is built.

A `Problem` holds the checked totals and bounds, and a `Law` weighs its worlds. A `Plan` orders
the ranks and foretells the size of the `Tables`, which count, give exact chances and sample,
one rank at a time. Where whole tables would cost too much, `Rejection` builds them for the last
ranks only, proposes the others, and accepts at the rate that keeps the law exact. `shuffling`
deals real cards, and needs no tables. Every route gives the same law: only the speed differs.
"""

import math
from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from webapp.core.errors import TooLarge
from webapp.core.worlds import limits
from webapp.core.worlds.chances import exact_chances, twins
from webapp.core.worlds.law import Law
from webapp.core.worlds.plan import CountingPlan, best_plan
from webapp.core.worlds.problem import Floats, Ints, Problem
from webapp.core.worlds.rejection import Rejection
from webapp.core.worlds.shuffling import shuffle, shuffle_chances, shuffle_until_fit, work_until_fit
from webapp.core.worlds.tables import Tables

Sampler = Callable[[Ints, np.random.Generator], None]

# Measured break-even points. They decide the speed and never the law.
CARDS_PER_ENTRY = 1.8  # a plain shuffle moves this many cards in the time of one entry
CHEAP_ENTRIES = 8_000_000  # past this, rejection with a smaller table is worth a try
DRAWS_PER_ENTRY = 3  # rejection draws this many splits in the time that an entry takes to build
SHORT_TAIL, LONG_TAIL = 6_000_000, 20_000_000  # entries


class Engine:
    def __init__(self, problem: Problem, uniform: bool) -> None:
        self._problem = problem
        self._law = Law.of(problem, uniform)
        self._is_plain_shuffle = problem.plain and not uniform
        self._steppable = problem.cards <= limits.STEPPED_CARDS
        self._built: tuple[CountingPlan, Tables] | None = None

    @cached_property
    def _smallest(self) -> CountingPlan | None:
        return best_plan(self._law, sorting=True) if self._steppable else None

    @cached_property
    def _unsorted(self) -> CountingPlan | None:
        return best_plan(self._law, sorting=False) if self._steppable else None

    @cached_property
    def _rejection(self) -> Rejection | None:
        return Rejection.attempt(self._law, SHORT_TAIL) if self._steppable else None

    @cached_property
    def _long_rejection(self) -> Rejection:
        """With a longer tail, which repays its tables over many worlds."""
        assert self._rejection
        longer = Rejection(self._rejection.law, LONG_TAIL)
        return min(self._rejection, longer, key=lambda rejection: rejection.work(1))

    def _tables(self, plan: CountingPlan) -> Tables:
        if self._built is None or self._built[0] is not plan:
            self._built = None  # free the old tables first
            self._built = plan, Tables(plan)
        return self._built[1]

    def tables(self, sorting: bool = True) -> Tables:
        plan = self._smallest if sorting else self._unsorted
        if plan is None:
            check_steppable(self._problem)
            raise TooLarge(
                "This is too large to count exactly: "
                "its tables would pass the limit of %(limit)s entries.",
                limit=limits.TABLE_ENTRIES,
            )
        return self._tables(plan)

    def sampler(self, n: int) -> Sampler:
        """The fastest way to n worlds. It depends on the problem and n alone, so seeds repeat."""
        plan = self._quickest(n)
        if self._is_plain_shuffle and (
            plan is None or self._cost(plan, n) > n * self._problem.cards / CARDS_PER_ENTRY
        ):
            return partial(shuffle, self._problem)
        if plan and plan.entries <= CHEAP_ENTRIES:
            return self._tables(plan).sample
        rejection = self._rejection
        if plan and (not rejection or rejection.work(n) > DRAWS_PER_ENTRY * plan.entries):
            return self._tables(plan).sample
        return self._without_whole_tables(n)

    def _quickest(self, n: int) -> CountingPlan | None:
        plans = [plan for plan in (self._unsorted, self._smallest) if plan]
        return min(plans, key=lambda plan: self._cost(plan, n), default=None)

    def _cost(self, plan: CountingPlan, n: int) -> float:
        """The time to build the tables and draw n worlds: a rank of a world is about an entry."""
        undoing_sorts = (len(plan.ranks) - plan.sorted_from) * plan.law.hands / 12
        return plan.entries + n * (len(plan.ranks) + undoing_sorts)

    def _without_whole_tables(self, n: int) -> Sampler:
        work = math.inf
        if rejection := self._rejection:
            work = rejection.work(n)
            if work <= limits.REJECTION_DRAWS:
                lengthy = work > DRAWS_PER_ENTRY * LONG_TAIL
                return (self._long_rejection if lengthy else rejection).sample
        if not self._law.uniform and self._law.stock is None:
            work = min(work, n * work_until_fit(self._problem))
            if work <= limits.REJECTION_DRAWS:
                return partial(shuffle_until_fit, self._problem)
        if work <= n * limits.REJECTION_DRAWS:
            raise TooLarge(
                "Drawing %(n)s exact worlds of this kind would take too long. Ask for fewer.",
                n=n,
                field="n",
            )
        check_steppable(self._problem)
        raise TooLarge(
            "This is too large to sample exactly: its tables would pass the limit of "
            "%(limit)s entries, and rejection would take too long.",
            limit=limits.TABLE_ENTRIES,
        )

    def chances(self, depth: int) -> Floats | None:
        """The exact table of chances; None if it is past the limits."""
        if self._is_plain_shuffle:
            return shuffle_chances(self._problem, depth)
        plan = self._smallest
        if plan is None:
            return None
        passes = plan.law.hands * len(set(twins(plan.law))) if plan.sorts else 1
        if plan.entries * passes > limits.TABLE_VISITS:
            return None
        return exact_chances(self._tables(plan), depth)


def check_steppable(problem: Problem) -> None:
    if problem.cards > limits.STEPPED_CARDS:
        raise TooLarge(
            "%(cards)s cards are too many for this method; the limit is %(limit)s.",
            cards=problem.cards,
            limit=limits.STEPPED_CARDS,
        )
