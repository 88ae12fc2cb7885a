"""Works out how many players each poker table should have after balancing.

Balancing keeps as few tables open as possible, and their sizes differ by at most one
player. For example, 25 players at nine-seat tables end up at three tables, of 9, 8 and
8 players. This module does not choose which players move.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from webapp.core.errors import InputError
from webapp.core.seating.field import Field
from webapp.core.seating.table import Table


@dataclass(frozen=True)
class Outline:
    """The changes that balancing makes to the sizes of the poker tables.

    It does not say which players move.

    - `sizes` maps each table's number to its final count of players, or 0 if it closes.
    - `broken` lists the numbers of the tables that close.
    - `giving` lists those that lose players but stay open.
    - `taking` lists those that gain players.
    """

    sizes: Mapping[int, int]
    broken: list[int]
    giving: list[int]
    taking: list[int]

    @property
    def tables(self) -> list[int]:
        return sorted(self.broken + self.giving + self.taking)


class Bound(NamedTuple):
    """A poker table, with the fewest (`low`) and most (`high`) players it may have after balancing.

    The two numbers are equal or one apart.
    """

    table: Table
    low: int
    high: int


class Sizes:
    """Works out how many players each poker table should have once the tables are balanced.

    It picks sizes that can be reached by moving the fewest players. `field` holds all of the
    tournament's tables and players. The constructor raises InputError if players who are locked to
    their seats make balancing impossible.
    """

    def __init__(self, field: Field) -> None:
        self.field = field
        self.count = math.ceil(field.size / field.seats_per_table)
        # Of the `count` tables that stay open, r end with q + 1 players and the rest with q.
        # Moves are fewest if the fullest tables stay open, and the r fullest get q + 1.
        self.q, self.r = divmod(field.size, self.count or 1)
        self.locks = Counter(field.seat_of(player)[0] for player in field.locked)
        self._check_locks()
        free = [table for table in field.tables if table.players and table.number not in self.locks]
        free.sort(key=lambda table: (len(table.players), -table.number))
        breaking = len(free) + len(self.locks) - self.count
        self._free, self._breaking = free, breaking
        # Tables of one size at the boundary are equally good to break.
        edge = free[breaking - 1].size if breaking else 0
        self._doomed = [table for table in free[:breaking] if table.size < edge]
        self._tied = [table for table in free if len(table.players) == edge]
        # Where locks keep small tables open, a larger table can break in as few moves.
        self.ties_are_all = not (0 < breaking < len(free) and free[breaking].size >= self.q)

    def _check_locks(self) -> None:
        if len(self.locks) > self.count:
            raise InputError(
                "The locks conflict: tables %(tables)s all have locked players, "
                "but only %(count)s can stay open.",
                tables=", ".join(map(str, sorted(self.locks))),
                count=self.count,
            )
        larger = self.r
        for number, locked in sorted(self.locks.items()):
            room = self.q + (larger > 0)
            if locked > room:
                raise InputError(
                    "The locks conflict: table %(table)s has %(locked)s locked players, "
                    "but must go down to %(room)s.",
                    table=number,
                    locked=locked,
                    room=room,
                )
            larger -= locked > self.q

    @property
    def break_choices(self) -> int:
        """Count the equally good ways to choose which poker tables to close.

        The tables with the fewest players close, so there is a choice only when tables tie
        for size. For example, if two must close and three tie for smallest, return 3.
        """
        return math.comb(len(self._tied), self._breaking - len(self._doomed))

    def breaks(self, *, least_moved: bool) -> Iterator[set[int]]:
        """Yield each equally good choice of poker tables to close, as a set of table numbers.

        The tables with the fewest players close, but never one with a player who is locked
        to a seat. There are several choices only when tables tie for size.

        The preferred choice comes first. By default it closes the tied tables with the
        highest numbers. With `least_moved`, it closes the tied tables whose players have
        been moved least often.
        """
        tied, moves = self._tied, self.field.moves
        if least_moved and moves:
            tied = sorted(tied, key=lambda t: sum(moves.get(p, 0) for p in t.players.values()))
        for chosen in combinations(tied, self._breaking - len(self._doomed)):
            yield {table.number for table in (*self._doomed, *chosen)}

    def bounds(self, broken: set[int]) -> tuple[list[Bound], int]:
        """Find the possible final sizes of the poker tables, given which tables close.

        `broken` holds the numbers of the tables that close. Return (bounds, extra).

        `bounds` has a (table, low, high) for each table whose number of players may
        change. Either `low` equals `high`, and the table's final size is fixed, or `high`
        is one more. `extra` is how many of the tables without a fixed size must end with
        `high` players. The others end with `low`.
        """
        q, r = self.q, self.r
        above = sum(len(t.players) > q for t in self.field.tables if t.number not in broken)
        bounds, extra = [], r
        for table in self.field.tables:
            size = len(table.players)
            if table.number in broken or not size:
                low = high = 0
            elif size > q and (above <= r or self.locks.get(table.number, 0) > q):
                low = high = q + 1
                extra -= 1
            else:
                low, high = q, q + (r > 0 and (size > q or above < r))
            if not low == high == size:
                bounds.append(Bound(table, low, high))
        return bounds, extra

    def candidates(self) -> dict[int, set[int]]:
        """Return a dict from each poker table's number to the set of sizes that it may end up with.

        A size is the number of players after the tables are balanced, or 0 if the table closes. A
        table can have several, because different plans may balance the tables in equally few moves.
        The set covers all such plans.
        """
        broken = next(self.breaks(least_moved=False))
        sizes = {table.number: {table.size} for table in self.field.tables}
        sizes |= {table.number: {low, high} for table, low, high in self.bounds(broken)[0]}
        swappable = self._tied if self.break_choices > 1 else []
        if not self.ties_are_all:
            swappable = [table for table in self._free if table.size >= self.q] + self._tied
        for table in swappable:
            sizes[table.number] = {0, self.q, self.q + (self.r > 0)}
        return sizes

    def outline(self, rng: random.Random, *, least_moved: bool) -> Outline:
        """Decide how many players each poker table has after balancing, without choosing who moves.

        Return those sizes, with lists of the tables that close, lose players and gain players.

        The smallest tables close. Among tables of equal size, the highest-numbered close first or,
        if `least_moved` is true, those whose players have been moved least often. Ties over which
        tables get one player more than the rest are broken at random.
        """
        bounds, extra = self.bounds(next(self.breaks(least_moved=least_moved)))
        sizes = {table.number: table.size for table in self.field.tables}
        return outline_of(self.field, sizes | settle(bounds, extra, rng))


def settle(bounds: list[Bound], extra: int, rng: random.Random) -> dict[int, int]:
    """Choose each poker table's final number of players, and return {table number: players}.

    Each item of `bounds` is (table, low, high), and the table ends with either `low` or `high`
    players. Of the tables where the two differ, the `extra` fullest get `high`, with ties broken at
    random. All the others get `low`.

    >>> small, large = Table(1, {1: "Ann"}), Table(2, {1: "Bob", 2: "Cy"})
    >>> settle([Bound(small, 3, 4), Bound(large, 3, 4)], extra=1, rng=random.Random(0))
    {1: 3, 2: 4}
    """
    flexible = [bound for bound in bounds if bound.low < bound.high]
    rng.shuffle(flexible)
    flexible.sort(key=lambda bound: -bound.table.size)
    sizes = {table.number: low for table, low, _ in bounds}
    return sizes | {table.number: high for table, _, high in flexible[:extra]}


def outline_of(field: Field, sizes: Mapping[int, int]) -> Outline:
    """Group poker tables by whether they close, give up some players or receive some.

    `field` has the tables as they are, and `sizes` the number of players that each table number
    must end with. The result lists the three groups as `broken`, `giving` and `taking`.

    >>> field = Field(6, (Table(1, {1: "Ann", 2: "Bob"}), Table(2, {1: "Cy"})))
    >>> outline_of(field, {1: 3, 2: 0})
    Outline(sizes={1: 3, 2: 0}, broken=[2], giving=[], taking=[1])
    """
    now = sorted((table.number, table.size) for table in field.tables)
    return Outline(
        sizes,
        broken=[number for number, size in now if size and not sizes[number]],
        giving=[number for number, size in now if 0 < sizes[number] < size],
        taking=[number for number, size in now if sizes[number] > size],
    )


def moves_needed(field: Field, sizes: Mapping[int, int]) -> int:
    """Count the players who must change tables so that each poker table has its size in `sizes`.

    `field` is the present seating, and `sizes` maps a table's number to its final count of players.

    >>> field = Field(4, (Table(1, dict(enumerate("ABCD", 1))), Table(2, {1: "E", 2: "F"})))
    >>> moves_needed(field, {1: 3, 2: 3})
    1
    """
    return sum(max(0, field.table(number).size - size) for number, size in sizes.items())


def movable(field: Field, table: Table) -> list[int]:
    """List, in order, the seats at a poker table whose players may be moved.

    Players who are locked to their seats are left out. `field` is the whole tournament's seating,
    which records who is locked.

    >>> table = Table(1, {1: "Ann", 2: "Bob", 5: "Cy"})
    >>> movable(Field(6, (table,), locked=frozenset({"Bob"})), table)
    [1, 5]
    """
    return [seat for seat in sorted(table.players) if table.players[seat] not in field.locked]
