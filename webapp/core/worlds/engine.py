"""Choosing the quickest exact algorithm to count or sample worlds, and caching what it builds.

A `Problem` holds the checked totals and bounds, and a `Law` gives each world its probability. A
`CountingPlan` orders the ranks and predicts the size of the dynamic-programming `Tables`, which
count, give exact chances and sample, one rank at a time. Where whole tables would cost too much,
`Rejection` builds them for the last ranks only, and draws the others by rejection sampling.
`shuffling` deals real cards, and `Slots` deals them around voids; neither needs tables, so they win
when few worlds are wanted. All give the same distribution: only the speed differs.
"""

import math
from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from webapp.core.errors import TooLarge
from webapp.core.worlds import limits
from webapp.core.worlds.chances import exact_chances, twins
from webapp.core.worlds.law import Law
from webapp.core.worlds.plan import SMALL, CountingPlan, best_plan
from webapp.core.worlds.problem import Floats, Ints, Problem
from webapp.core.worlds.rejection import Rejection
from webapp.core.worlds.shuffling import (
    Pools,
    shuffle,
    shuffle_chances,
    shuffle_until_fit,
    work_until_fit,
)
from webapp.core.worlds.slots import Slots
from webapp.core.worlds.tables import Tables, total_weight

Sampler = Callable[[Ints, np.random.Generator], None]

# Measured break-even points. They decide the speed and never the law.
CARDS_PER_ENTRY = 1.8  # a plain shuffle moves this many cards in the time of one entry
CHEAP_ENTRIES = 8_000_000  # past this, rejection with a smaller table is worth a try
DRAWS_PER_ENTRY = 3  # rejection draws this many splits in the time that an entry takes to build
BRIEF_TAIL, SHORT_TAIL, LONG_TAIL = 500_000, 6_000_000, 20_000_000  # entries
FEW_WORLDS = 10_000  # for more, a brief tail is not worth a try
PLANNING_ENTRIES = 300_000  # checking, planning and starting any tables takes about this long
TRIAL_ENTRIES = 10_000_000  # slots that accept next to nothing in this time are given up


class Engine:
    """Counts and samples one problem's worlds, choosing the quickest algorithm for each request.

    With `uniform`, all worlds are equally likely. Otherwise they are as likely as a shuffle makes
    them. `check` is a function that must raise if no world fits. `sample` calls it when needed, and
    the other methods expect it to have passed.
    """

    def __init__(self, problem: Problem, uniform: bool, check: Callable[[], None]) -> None:
        self._problem = problem
        self._check = check
        self._law = Law.of(problem, uniform)
        self._has_only_voids = not (uniform or problem.plain) and Slots.suit(problem)
        self._is_plain_shuffle = problem.plain and not uniform
        self._steppable = problem.cards <= limits.STEPPED_CARDS
        self._built: tuple[CountingPlan, Tables] | None = None

    @cached_property
    def _smallest(self) -> CountingPlan | None:
        return best_plan(self._law, sorting=True) if self._steppable else None

    @cached_property
    def _unsorted(self) -> CountingPlan | None:
        return best_plan(self._law, sorting=False) if self._steppable else None

    @property
    def entries(self) -> float:
        """Return the number of entries in the smallest tables, or infinity if past the limit."""
        return self._smallest.entries if self._smallest else math.inf

    @cached_property
    def _slots(self) -> Slots:
        return Slots(self._problem)

    @cached_property
    def _pooled(self) -> "tuple[Pools, Engine] | None":
        """Return a smaller problem that merges ranks with the same voids, and an Engine for it.

        Return None if merging does not apply, or would not make the tables usefully smaller.
        """
        if not self._has_only_voids or self.entries <= SMALL:
            return None
        pools = Pools(self._problem)
        engine = Engine(pools.problem, False, self._check)
        return (pools, engine) if engine.entries < self.entries else None

    @cached_property
    def _brief_rejection(self) -> Rejection | None:
        return Rejection.attempt(self._law, BRIEF_TAIL) if self._steppable else None

    @cached_property
    def _rejection(self) -> Rejection | None:
        return Rejection.attempt(self._law, SHORT_TAIL) if self._steppable else None

    @cached_property
    def _long_rejection(self) -> Rejection:
        """Return a rejection sampler with larger tables, which pay off over many worlds."""
        assert self._rejection
        longer = Rejection(self._rejection.law, LONG_TAIL)
        return min(self._rejection, longer, key=lambda rejection: rejection.work(1))

    def _tables(self, plan: CountingPlan) -> Tables:
        if self._built is None or self._built[0] is not plan:
            self._built = None  # free the old tables first
            self._built = plan, Tables(plan)
        return self._built[1]

    def tables(self, sorting: bool = True) -> Tables:
        """Return the dynamic-programming tables, building them if need be.

        `sorting` allows smaller tables, which merge states that differ only in the order of their
        hands. Raises TooLarge if the tables would pass the size limit.
        """
        plan = self._smallest if sorting else self._unsorted
        if plan is None:
            check_steppable(self._problem)
            raise TooLarge(
                "This is too large to count exactly: "
                "its tables would pass the limit of %(limit)s entries.",
                limit=limits.TABLE_ENTRIES,
            )
        return self._tables(plan)

    def sample(self, out: Ints, rng: np.random.Generator) -> None:
        """Fill `out` with random worlds. Raises NoWorld if none fits, or TooLarge if too slow.

        The choice of algorithm ignores earlier calls, so a seed always gives the same worlds.
        """
        if not (self._has_only_voids and self._deal_to_slots(out, rng)):
            self._check()
            self._sampler(len(out))(out, rng)

    def _deal_to_slots(self, out: Ints, rng: np.random.Generator) -> bool:
        """Try to fill `out` with worlds from the `Slots` sampler, and return whether it did.

        It gives up if too few trials are accepted. The rate of acceptance says nothing of which
        worlds were accepted, so going by it biases nothing.
        """
        slots, n = self._slots, len(out)
        done, tried, needed = 0, 0, n * slots.likely_trials
        while True:
            trials = min(int(1.25 * needed) + 32, slots.most_trials)
            worlds = slots.draw(trials, n - done, rng)
            out[done : done + len(worlds)] = worlds
            done, tried = done + len(worlds), tried + trials
            if done == n:
                return True
            needed = (n - done) * tried / (done + 0.5)
            hopeless = done < 5 and slots.work(tried, 0) > TRIAL_ENTRIES
            if hopeless or self._is_beaten(slots.work(needed, n - done), n):
                return False

    def _is_beaten(self, work: float, n: int) -> bool:
        """Return whether an algorithm other than `Slots` would draw n worlds for less than `work`.

        Work is time, in units of building one table entry. Estimating another algorithm's cost
        takes time itself, so it is done only where it could pay off.
        """
        if work <= PLANNING_ENTRIES:
            return False
        self._check()
        if (plan := self._quickest(n)) and self._cost(plan, n) < work:
            return True
        if work <= 2 * SHORT_TAIL:
            return False
        draws = self._rejection.work(n) if self._rejection else math.inf
        return min(draws, limits.REJECTION_DRAWS) / DRAWS_PER_ENTRY < work

    def _sampler(self, n: int) -> Sampler:
        """Choose the quickest of a shuffle, tables and rejection for drawing n worlds."""
        shuffling = n * self._problem.cards / CARDS_PER_ENTRY
        if self._is_plain_shuffle and shuffling <= PLANNING_ENTRIES / 3:
            return partial(shuffle, self._problem)
        plan = self._quickest(n)
        if self._is_plain_shuffle and (plan is None or self._cost(plan, n) > shuffling):
            return partial(shuffle, self._problem)
        if n <= FEW_WORLDS and self.entries > SHORT_TAIL:
            brief = self._brief_rejection
            if brief and brief.work(n) <= DRAWS_PER_ENTRY * SHORT_TAIL:
                return brief.sample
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
        """Estimate the time to build the tables and draw n worlds, in table entries.

        Drawing one rank of one world takes about as long as building one entry.
        """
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

    def deals(self) -> int:
        """Count the deals that fit the bounds, treating every card as distinct.

        If the problem has a `stock` of distinct items for each cell, count the ways to pick from
        it.
        """
        if self._pooled:
            return self._pooled[1].deals()
        tables = self.tables()
        total = total_weight(tables)
        if self._problem.stock is None and tables.law.transposed:
            total *= math.prod(map(math.factorial, self._problem.cols))
            total //= math.prod(map(math.factorial, self._problem.rows))
        return total

    def chances(self, depth: int) -> Floats | None:
        """Return the exact chance that each hand holds k cards of each rank, for k below `depth`.

        The array is indexed by hand, rank and k. Return None if it is too costly to compute.
        """
        if self._is_plain_shuffle:
            return shuffle_chances(self._problem, depth)
        if self._pooled:
            pools, engine = self._pooled
            pooled = engine.chances(int(pools.problem.room.max()) + 1)
            if pooled is not None:
                return pools.spread(pooled, depth)
        plan = self._smallest
        if plan is None:
            return None
        passes = plan.law.hands * len(set(twins(plan.law))) if plan.sorts else 1
        if plan.entries * passes > limits.TABLE_VISITS:
            return None
        return exact_chances(self._tables(plan), depth)


def check_steppable(problem: Problem) -> None:
    """Raise TooLarge if there are too many cards for tables, or for dealing one by one."""
    if problem.cards > limits.STEPPED_CARDS:
        raise TooLarge(
            "%(cards)s cards are too many for this method; the limit is %(limit)s.",
            cards=problem.cards,
            limit=limits.STEPPED_CARDS,
        )
