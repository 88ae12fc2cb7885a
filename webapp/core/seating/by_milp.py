"""Finds the cheapest plan to balance poker tables, by mixed-integer linear programming.

The programme has two main kinds of variable:

- An option variable is 1 if a table ends in one particular way, and otherwise 0. An
  example is "table 3 grows to 8 players by filling seats 2 and 5".
- A flow variable counts the players who move from one group of seats to another. Seats
  are grouped together if their moves cost the same.

Only the option variables must be integers. Once they are fixed, choosing who takes which
seat is an assignment problem, which always has an optimal solution in integers.
"""

import math
from collections.abc import Hashable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from webapp.core.seating.by_assignment import BATCH_SIDE, Taker, filled, match
from webapp.core.seating.cost import Source, Target, Tariff
from webapp.core.seating.plan import Route
from webapp.core.seating.sizes import Bound, movable
from webapp.core.seating.table import Table

# Building and presolving a larger programme takes seconds, which the time limit does not cover.
MAX_OPTIONS = 20_000
MAX_FLOWS = 100_000


class _Option(NamedTuple):
    size: int
    taker: Taker


class _Programme:
    """A linear programme to minimise, built up one variable at a time.

    Variables are 0 or more. Each constraint is an equation, named by any hashable key. `totals`
    holds the right-hand sides by key, which are 0 unless set.
    """

    def __init__(self) -> None:
        self.costs: list[float] = []
        self.upper: list[float] = []
        self.totals: dict[Hashable, int] = {}
        self._rows: dict[Hashable, int] = {}
        self._cells: list[tuple[int, int, int]] = []

    def add(self, entries: list[tuple[Hashable, int]], cost: float = 0, upper: float = 1) -> None:
        """Add a variable to the linear programme, with a range from 0 to `upper`.

        `entries` lists (equation's key, coefficient) for each equation that the variable appears
        in. `cost` is its coefficient in the sum to be minimised.
        """
        for key, value in entries:
            row = self._rows.setdefault(key, len(self._rows))
            self._cells.append((value, row, len(self.costs)))
        self.costs.append(cost)
        self.upper.append(upper)

    def solve(self, integers: int, seconds: float) -> tuple[list[int], bool] | None:
        """Solve the programme, requiring its first `integers` variables to be whole numbers.

        Return `(chosen, proven)`. `chosen` lists the indices of the whole-number variables that
        equal 1. `proven` is True if the solver proved the solution optimal. Return None if no
        solution is found within `seconds`.
        """
        from scipy.optimize import Bounds, LinearConstraint, milp
        from scipy.sparse import csr_array

        values, rows, columns = np.array(self._cells, dtype=np.int32).T
        totals = np.array([self.totals.get(key, 0) for key in self._rows], dtype=float)
        costs = np.array(self.costs, dtype=float)
        if costs.any():
            # The solver's tolerances are absolute: keep small costs above them.
            costs /= max(min(costs[costs > 0].min(), 1), costs.max() / 1e9)
        result = milp(
            costs,
            integrality=(np.arange(len(costs)) < integers).astype(int),
            bounds=Bounds(0, np.array(self.upper, dtype=float)),
            constraints=LinearConstraint(csr_array((values, (rows, columns))), totals, totals),
            options={"time_limit": seconds, "mip_rel_gap": 0},
        )
        if result.x is None:
            return None
        return np.flatnonzero(result.x[:integers] > 0.5).tolist(), result.status == 0


def optimise(
    tariff: Tariff, candidates: Mapping[int, set[int]], moves: int, seconds: float
) -> tuple[list[Route], bool] | None:
    """Find the cheapest way to balance the poker tables by moving exactly `moves` players.

    `tariff` holds the tables and computes the cost of each move. `candidates` gives each
    table's allowed final sizes: `{3: {7, 8}}` means that table 3 must end with 7 or 8
    players.

    Return `(routes, proven)`. Each route is a (player, new table, new seat), and `proven`
    is True if the solver proved that nothing is cheaper. Return None if the problem is too
    large to attempt, or if no solution is found within `seconds`.

    In the example, tables of four players and two are evened out by one move.

    >>> from webapp.core.seating import Field, Weights
    >>> field = Field(4, (Table(1, dict(enumerate("ABCD", 1))), Table(2, {1: "E", 2: "F"})))
    >>> tariff = Tariff(field, Weights(), seed=None)
    >>> routes, proven = optimise(tariff, {1: {3}, 2: {3}}, moves=1, seconds=60)
    >>> [table for _, table, _ in routes], proven
    ([2], True)
    """
    field = tariff.field
    tables = [table for table in field.tables if candidates[table.number] != {table.size}]
    ways = sum(
        math.comb(field.seats_per_table - table.size, max(0, size - table.size))
        for table in tables
        for size in candidates[table.number]
    )
    if ways > MAX_OPTIONS or moves > BATCH_SIDE:
        return None
    options = [
        option
        for table in tables
        for size in sorted(candidates[table.number])
        for option in _options(tariff, table, size)
    ]
    programme = _formulate(tariff, options)
    if programme is None:
        return None
    in_use = sum(table.size > 0 for table in field.tables)
    breaking = in_use - math.ceil(field.size / field.seats_per_table)
    programme.totals |= {"moves": moves, "broken": breaking}
    solution = programme.solve(len(options), seconds)
    if solution is None:
        return None
    chosen = [options[index] for index in solution[0]]
    giving = [Bound(taker.table, size, size) for size, taker in chosen if size < taker.table.size]
    return match(tariff, giving, [taker for _, taker in chosen if taker.seats]), solution[1]


def _options(tariff: Tariff, table: Table, size: int) -> Iterator[_Option]:
    """Yield the ways to bring a poker table to `size` players, by choosing empty seats to fill.

    A table that does not grow has only one way, which fills no seats.

    Two ways are equivalent if they put the new players in the same places in the betting
    order, since the moves then cost the same. Only the first of them is yielded. `tariff`,
    the calculator of move costs, is used to compare them.
    """
    seen = set()
    empty = table.empty_seats(tariff.field.seats_per_table)
    for seats in combinations(empty, max(0, size - table.size)):
        taker = filled(tariff, table, seats)
        targets = frozenset(taker.seats.values())
        if targets not in seen:
            seen.add(targets)
            yield _Option(size, taker)


def _formulate(tariff: Tariff, options: list[_Option]) -> _Programme | None:
    """Build the linear programme that picks one of `options` for each poker table.

    An option is a table's final number of players and, if the table grows, the seats to fill. The
    objective is the total cost of the players' moves, which `tariff` computes. Return None if the
    programme would be too large.
    """
    field = tariff.field
    programme = _Programme()
    sources: dict[Source, None] = {}
    targets: dict[Target, None] = {}
    donors: dict[int, list[Source]] = {}
    for size, (table, seats, *_) in options:
        leaving = max(0, table.size - size)
        own = [tariff.source(table, seat) for seat in movable(field, table)] if leaving else []
        entries: list[tuple[Hashable, int]] = [(("one option", table.number), 1)]
        entries += [("moves", leaving), *((("target", target), -1) for target in seats.values())]
        if not size:
            entries += [("broken", 1), *((("source", source), -1) for source in own)]
        elif leaving:
            entries.append((("leavers", table.number), -leaving))
            donors[table.number] = own
        programme.add(entries)
        programme.totals["one option", table.number] = 1
        sources |= dict.fromkeys(own)
        targets |= dict.fromkeys(seats.values())
    for number, own in donors.items():
        for source in own:
            programme.add([(("leavers", number), 1), (("source", source), -1)])

    if len(sources) * len(targets) > MAX_FLOWS:
        return None
    costs = tariff.matrix(list(sources), list(targets)).tolist()
    for source, row in zip(sources, costs, strict=True):
        for target, cost in zip(targets, row, strict=True):
            programme.add([(("source", source), 1), (("target", target), 1)], cost, np.inf)
    return programme
