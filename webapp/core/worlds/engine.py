"""Chooses the quickest exact algorithm to count or sample worlds.

The input is the size of each hand, the number of cards of each rank, and limits on how
many cards of a rank a hand may hold. There are four algorithms. All of them sample from
the same distribution, but at different speeds.

- Dynamic programming (`Tables`) builds tables of the ways to deal the ranks, one rank
  after another. The tables also give exact counts and probabilities.
- Rejection sampling (`Rejection`) is used when those tables would be too large. It
  builds tables for only some ranks, and deals the others by trial and error.
- Shuffling (the `shuffling` module) shuffles a deck and deals it.
- Card-by-card dealing (`Slots`) gives each card to a hand that may hold its rank.

The last two need no tables, so they are often quickest when few worlds are wanted.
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
    """Counts and samples the worlds that fit `problem`, by the quickest algorithm for each call.

    `problem` gives the size of each hand, the number of cards of each rank, and limits on
    how many cards of a rank a hand may hold. If `uniform` is true, all worlds are equally
    likely. Otherwise each is as likely as it would be in a deal from a shuffled deck.

    `check` is a function that must raise an error if no world fits `problem`. The
    `sample` method calls `check` for you. The other methods do not, so call it yourself
    before using them.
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
        """Return the total number of entries that the dynamic-programming tables would have.

        That number depends on the order in which the ranks are dealt. Several orders are
        tried, and the smallest number is returned. Return infinity if the problem is too
        large for such tables.
        """
        return self._smallest.entries if self._smallest else math.inf

    @cached_property
    def _slots(self) -> Slots:
        return Slots(self._problem)

    @cached_property
    def _pooled(self) -> "tuple[Pools, Engine] | None":
        """Return a smaller version of the problem, and an `Engine` that solves it.

        The smaller version is a `Pools`, which merges ranks that are void in the same hands.

        Return None if merging is not possible or not useful. It is possible only for a
        shuffled deck whose only limits are voids. It is useful only if the
        dynamic-programming tables are large and merging makes them smaller.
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
        """Return the rejection sampler to use when a great many worlds are wanted.

        A rejection sampler uses dynamic-programming tables for some of the ranks. Larger
        tables take longer to build, but can make each world quicker to draw. This method
        compares the engine's usual rejection sampler with one that may have larger tables,
        and returns the one that draws a world faster.
        """
        assert self._rejection
        longer = Rejection(self._rejection.law, LONG_TAIL)
        return min(self._rejection, longer, key=lambda rejection: rejection.work(1))

    def _tables(self, plan: CountingPlan) -> Tables:
        if self._built is None or self._built[0] is not plan:
            self._built = None  # free the old tables first
            self._built = plan, Tables(plan)
        return self._built[1]

    def tables(self, sorting: bool = True) -> Tables:
        """Return the dynamic-programming tables that count worlds, building them if need be.

        If `sorting` is true, the tables may save space by sorting the numbers in each state.
        For example, the states (2, 1) and (1, 2) are then both stored as (1, 2).

        Raises TooLarge if the tables would be too large.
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
        """Fill the array `out` with random worlds, one for each index of its first axis.

        Raises NoWorld if no world satisfies the totals and bounds, or TooLarge if sampling would
        take too long. The choice of algorithm ignores earlier calls, so a seed always gives the
        same worlds.
        """
        if not (self._has_only_voids and self._deal_to_slots(out, rng)):
            self._check()
            self._sampler(len(out))(out, rng)

    def _deal_to_slots(self, out: Ints, rng: np.random.Generator) -> bool:
        """Try to fill the array `out` with random worlds by dealing one card at a time.

        Each card goes to a hand that may hold its rank. A deal can be rejected partway, and
        then a new one is tried.

        Return True if `out` was filled. Return False if so many deals are rejected that
        another algorithm should be used. The caller must then refill all of `out`.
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
            # Giving up adds no bias: the rate of acceptance says nothing about which worlds
            # were accepted.
            if hopeless or self._is_beaten(slots.work(needed, n - done), n):
                return False

    def _is_beaten(self, work: float, n: int) -> bool:
        """Return True if another algorithm should be faster than dealing card by card.

        `n` is the number of worlds wanted. `work` is the estimated time that card-by-card
        dealing needs. One unit is the time to compute one entry of a dynamic-programming
        table.

        If `work` is small, return False at once, because comparing the algorithms would take
        longer than the dealing.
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
        """Return the sampling function that is expected to draw n worlds soonest.

        The candidates are shuffling the cards, sampling from dynamic-programming tables, and
        rejection sampling. All give the same distribution.
        """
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
        """Estimate the time to build the dynamic-programming tables and draw n worlds from them.

        `plan` predicts the size of the tables. The result is not in seconds: one unit is the
        time that it takes to compute one table entry.
        """
        undoing_sorts = (len(plan.ranks) - plan.sorted_from) * plan.law.hands / 12
        # Dealing one rank in one world takes about as long as computing one entry.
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
        """Count the deals that fit the problem's bounds, treating every card as distinct.

        This differs from counting worlds. If two hands exchange cards of the same rank, that is
        a different deal but the same world.

        If the problem has a `stock` matrix, each hand draws its cards of each rank from a
        separate pile of `stock[hand][rank]` distinct cards. The result is then the number of
        ways to make all those draws.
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
    """Raise TooLarge if `problem` has more than `limits.STEPPED_CARDS` cards.

    That is the limit for the algorithms that deal one rank or one card at a time.

    >>> from webapp.core.worlds.problem import read_problem
    >>> check_steppable(read_problem([200_000], [200_000], None, None, None))
    Traceback (most recent call last):
    webapp.core.errors.TooLarge: 200000 cards are too many for this method; the limit is 100000.
    """
    if problem.cards > limits.STEPPED_CARDS:
        raise TooLarge(
            "%(cards)s cards are too many for this method; the limit is %(limit)s.",
            cards=problem.cards,
            limit=limits.STEPPED_CARDS,
        )
