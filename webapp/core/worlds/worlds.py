"""Defines `Worlds`, the public class for counting and sampling the ways hidden cards could lie."""

from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from webapp.core.errors import InputError, TooLarge
from webapp.core.worlds import limits, shortcuts
from webapp.core.worlds.chances import Chances
from webapp.core.worlds.engine import Engine, Sampler, check_steppable
from webapp.core.worlds.feasibility import Feasibility
from webapp.core.worlds.problem import Bounds, Floats, Ints, read_problem, whole_number
from webapp.core.worlds.shuffling import all_deals
from webapp.core.worlds.tables import total_weight

# Under "shuffle", a cell that holds x cards weighs 1/x!, or "k choose x" if it has a stock of k.
EXACT_METHODS = ("shuffle", "uniform")
QUICK_METHODS = ("dealing", "greedy")
METHODS = EXACT_METHODS + QUICK_METHODS

Seed = int | np.random.Generator | None


class Worlds:
    """Counts and samples worlds: the ways that hidden cards could be shared among hands.

    A world is a matrix with a row for each hand and a column for each rank. Each cell
    says how many cards of that rank the hand holds.

    - `rows` lists the size of each hand.
    - `cols` lists the number of cards of each rank.
    - `lower` and `upper` are matrices that give each cell's minimum and maximum. None
      means no bound. It can stand for one cell or for the whole matrix.
    - `stock` is an optional matrix, for cards that do not come from one shared deck.
      Each cell then picks from its own pool of distinct cards. `stock` gives the size
      of each pool.

    Raises InputError for a bad number or matrix shape, or if `sum(rows) != sum(cols)`.
    Raises TooLarge if the problem is too big.

    The object caches its work, so reuse it when you sample repeatedly.

    >>> worlds = Worlds([2, 2], [2, 2])
    >>> worlds.count(), worlds.deals()
    (3, 6)
    >>> worlds.sample(5, seed=1).shape
    (5, 2, 2)
    """

    def __init__(
        self,
        rows: ArrayLike,
        cols: ArrayLike,
        lower: Bounds = None,
        upper: Bounds = None,
        *,
        stock: ArrayLike | None = None,
    ) -> None:
        self._problem = read_problem(rows, cols, lower, upper, stock)
        self._feasibility = Feasibility(self._problem)
        self._engines: dict[str, Engine] = {}

    @property
    def methods(self) -> tuple[str, ...]:
        """Return the values that `sample` accepts as its `method` argument.

        "shuffle" and "uniform" are always included. "dealing" and "greedy" are left out if
        `lower` or `upper` restricts any hand, or if the constructor was given `stock`.
        """
        return METHODS if self._problem.plain else EXACT_METHODS

    def check(self) -> None:
        """Raise NoWorld if no world fits the constraints given to the constructor.

        The error's message says which constraint cannot be met.

        >>> try:
        ...     Worlds([1, 1], [1, 1], upper=[[0, 0], [1, 1]]).check()
        ... except ValueError as error:
        ...     print(error)
        No world fits: hand 1 has size 1, but its upper bounds leave room for only 0.
        """
        self._feasibility.check()

    def count(self) -> int:
        """Return the exact number of worlds that meet the constraints, which is 0 if none does.

        Raise TooLarge if counting them would exceed the limits on the size of the computation.

        >>> Worlds([2, 2], [2, 2], upper=[[1, None], [None, None]]).count()
        2
        """
        return self._count

    def deals(self) -> int:
        """Count the ways to deal the cards into the hands, treating every card as distinct.

        Unlike `count`, this tells apart two cards of the same rank. Only deals within the
        `lower` and `upper` bounds are counted.

        If the constructor was given `stock`, there is no shared deck. Hand h picks its cards
        of rank r from its own pool of `stock[h][r]` cards. The result is then the number of
        ways to make all those picks.

        Raises TooLarge if the problem is too big to count.

        >>> Worlds([2, 2], [2, 2], upper=[[1, None], [None, None]]).deals()
        5
        """
        if self._feasibility.obstacle:
            return 0
        check_steppable(self._problem)
        if self._problem.plain:
            return all_deals(self._problem)
        return self._engine("shuffle").deals()

    def sample(self, n: int, method: str = "shuffle", seed: Seed = None) -> Ints:
        """Draw `n` independent random worlds, and return an array indexed by world, hand and rank.

        `method` names the way to sample, and must be one of `self.methods`. The default, "shuffle",
        makes each world as likely as it would be after a fair shuffle.

        Raises NoWorld if no world meets the constraints, TooLarge if the problem or the result is
        too big, and InputError for a bad `n`, `seed` or `method`.

        >>> Worlds([2, 1], [1, 2], lower=[[1, 0], [0, 0]]).sample(1).tolist()
        [[[1, 1], [0, 1]]]
        """
        n = whole_number(n, "n")
        rng = generator(seed)
        self._check_method(method, METHODS)
        if not n:  # otherwise the engine checks, unless a world that it draws proves that one fits
            self.check()
        self._check_output(n)
        sampler = self._sampler(method, n) if n else None
        out = np.empty((n, *self._problem.shape), dtype=self._problem.dtype)
        if sampler:
            sampler(out, rng)
        return out

    def chances(
        self, method: str = "shuffle", *, samples: int = 20_000, seed: Seed = None
    ) -> Chances:
        """Return the chance that each hand holds exactly k cards of each rank, for every k.

        `method` must be one of `self.methods`. With "shuffle", each world is as likely as it
        is after a fair shuffle. With "uniform", all worlds are equally likely.

        For these two methods the chances are exact, unless that would take too much work.
        In all other cases they are estimated by drawing `samples` random worlds.

        Raises the same errors as `Worlds.sample`.

        >>> round(Worlds([2, 2], [2, 2]).chances().at_least(hand=0, rank=0, k=2), 3)
        0.167
        """
        self._check_method(method, METHODS)
        self.check()
        rng = generator(seed)
        if not whole_number(samples, "samples"):
            raise InputError("At least one sample is needed.", field="samples")
        depth = int(self._problem.room.max()) + 1
        if depth * self._problem.room.size > limits.TABLE_ENTRIES:
            raise TooLarge(
                "The table of chances would pass the limit of %(limit)s entries.",
                limit=limits.TABLE_ENTRIES,
            )
        table = self._engine(method).chances(depth) if method in EXACT_METHODS else None
        if table is None:
            return Chances.from_samples(self.sample(samples, method, rng), depth)
        return Chances(table)

    def distribution(self, method: str = "shuffle") -> tuple[Ints, Floats]:
        """Return every possible world, in lexicographic order, and the probability of each.

        With `method` "shuffle", each world is as likely as in a deal from a shuffled deck. With
        "uniform", all are equally likely.

        Raises NoWorld if no world meets the totals and bounds, TooLarge if there are too many to
        list, and InputError for any other method.

        >>> worlds, chances = Worlds([2, 2], [2, 2]).distribution()
        >>> worlds[1].tolist(), chances.round(3).tolist()
        ([[1, 1], [1, 1]], [0.167, 0.667, 0.167])
        """
        self._check_method(method, EXACT_METHODS)
        self.check()
        if self.count() > limits.LISTED_WORLDS:
            raise TooLarge(
                "There are too many worlds to list; the limit is %(limit)s.",
                limit=limits.LISTED_WORLDS,
            )
        self._check_output(self.count())
        tables = self._engine(method).tables(sorting=False)
        worlds = np.empty((self.count(), *self._problem.shape), dtype=self._problem.dtype)
        chances = tables.list_worlds(worlds)
        order = np.lexsort(worlds.reshape(len(worlds), -1).T[::-1])
        return worlds[order], chances[order]

    def steps(self, method: str, seed: Seed = None) -> list[shortcuts.Step]:
        """Draw one random world, and return the steps in which its cards were placed.

        `method` is "dealing" or "greedy". A "dealing" step places one card. A "greedy" step
        places all the remaining cards of one hand or of one rank. A step puts `shares[i]`
        cards in `cells[i]`, which is a (hand, rank). The finished world is the one that
        `sample(1, method, seed)` returns.

        Raises InputError for any other method, or for one that is not in `self.methods`.
        Raises TooLarge if there are too many cards.

        >>> [step.shares for step in Worlds([2, 1], [1, 2]).steps("dealing")]
        [(1,), (1,), (1,)]
        """
        self._check_method(method, QUICK_METHODS)
        if method == "dealing":
            check_steppable(self._problem)
        return shortcuts.trace(self._problem, method, generator(seed))

    @cached_property
    def _count(self) -> int:
        return 0 if self._feasibility.obstacle else total_weight(self._engine("uniform").tables())

    def _engine(self, method: str) -> Engine:
        if method not in self._engines:
            self._engines[method] = Engine(
                self._problem, method == "uniform", self._feasibility.check
            )
        return self._engines[method]

    def _sampler(self, method: str, n: int) -> Sampler:
        if method in EXACT_METHODS:
            return self._engine(method).sample
        if method == "dealing":
            check_steppable(self._problem)
            if n * self._problem.cards > limits.DEALT_CARDS:
                raise TooLarge(
                    "That would deal more than %(limit)s cards one by one. Ask for fewer worlds.",
                    limit=limits.DEALT_CARDS,
                    field="n",
                )
        return partial(shortcuts.sample_quickly, self._problem, method)

    def _check_method(self, method: str, allowed: tuple[str, ...]) -> None:
        if method not in allowed:
            raise InputError(
                "The method must be one of %(allowed)s, not %(method)s.",
                allowed=", ".join(allowed),
                method=repr(method)[:40],
                field="method",
            )
        if method not in self.methods:
            raise InputError(
                "The %(method)s method takes no bounds. Use shuffle or uniform.",
                method=method,
                field="method",
            )

    def _check_output(self, n: int) -> None:
        most = limits.OUTPUT_CELLS // self._problem.room.size
        if n > most:
            raise TooLarge(
                "At most %(limit)s worlds of this size fit in one answer.", limit=most, field="n"
            )


def generator(seed: Seed) -> np.random.Generator:
    """Return a numpy generator for a seed. Raises InputError for a negative or fractional one.

    >>> generator(7).random() == generator(7).random()
    True
    """
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(whole_number(seed, "seed"))
