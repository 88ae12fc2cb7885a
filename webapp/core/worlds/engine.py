"""Chooses the quickest exact algorithm to count or sample worlds, and caches what it builds.

The input is a deal's hand sizes, its rank totals, and bounds on how many cards of each rank each
hand holds. The algorithms all give the same distribution of worlds, and differ only in speed:

- Dynamic programming (`Tables`) counts worlds, computes exact chances and samples, one rank at a
  time. The order of the ranks is planned first, which also predicts the size of the tables.
- Rejection sampling (`Rejection`) is for when those tables would cost too much. It builds them
  for the last ranks only, and draws the other ranks by trial and error.
- Shuffling (the `shuffling` module) shuffles and deals a deck of cards.
- Dealing card by card (`Slots`) never gives a card to a hand that is known to lack its rank.

The last two need no tables, so they are quickest when few worlds are wanted.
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

    `problem` gives the size of each hand, the number of cards of each rank, and bounds on how many
    cards of a rank each hand may hold. With `uniform`, all worlds are equally likely. Otherwise
    each is as likely as it would be in a deal from a shuffled deck.

    `check` is a function from the caller that must raise if no world fits. The `sample` method
    calls it when needed. Before using any other method, the caller must have run `check` itself.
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
        """Return the number of entries in the smallest dynamic-programming tables for this problem.

        The size depends on the order in which the ranks are dealt, so the best order found is
        assumed. Return infinity if the tables would pass the size limit in every order tried.
        """
        return self._smallest.entries if self._smallest else math.inf

    @cached_property
    def _slots(self) -> Slots:
        return Slots(self._problem)

    @cached_property
    def _pooled(self) -> "tuple[Pools, Engine] | None":
        """Shrink the problem of counting deals, by merging ranks that are void in the same hands.

        Return an object that holds the smaller problem, and an `Engine` that solves it. Return None
        if merging does not apply, as when there are bounds other than voids, or if it would not
        make the dynamic-programming tables usefully smaller.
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
        """Return a rejection sampler of worlds that is tuned for drawing many of them.

        A rejection sampler deals its last few ranks from dynamic-programming tables. This builds
        one with larger tables than the engine's default sampler has, which takes longer but can
        make each draw cheaper. It returns whichever of the two samplers has the cheaper draws.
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

        With `sorting`, the tables may save space by storing states such as (2, 1) and (1, 2), which
        differ only in the order of the hands, as one. Raises TooLarge if the tables would pass the
        size limit.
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
        """Try to fill the array `out` with worlds by rejection sampling, and say if it worked.

        Each attempt deals the cards one by one, and never gives a hand a card of a rank that it is
        known to lack. An attempt may be rejected partway, and the method gives up if too few are
        accepted. Giving up adds no bias, because the rate of acceptance says nothing about which
        worlds were accepted.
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
        """Say whether another algorithm would sample `n` worlds faster than dealing card by card.

        `work` is the estimated time of dealing card by card, in units of the time to build one
        entry of a dynamic-programming table. The alternatives are sampling from such tables and
        rejection sampling. Estimating their times is itself slow, so an alternative is not
        considered if `work` is too small for that to pay off.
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

        `plan` predicts the tables' size. The unit of time is what one table entry takes to build,
        which is about what it takes to deal one rank in one world.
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
    """Raise TooLarge if a deal has too many cards for dynamic programming or card-by-card dealing.

    Both of these ways to compute worlds have the same limit on the number of cards.
    """
    if problem.cards > limits.STEPPED_CARDS:
        raise TooLarge(
            "%(cards)s cards are too many for this method; the limit is %(limit)s.",
            cards=problem.cards,
            limit=limits.STEPPED_CARDS,
        )
