"""Chooses the moves that balance poker tables, by solving one linear assignment problem.

The solver gives each row of a square cost matrix its own column, at the least total cost. If the
rows were just players and the columns seats, nobody would move, since staying is free. So the
matrix is built to force each table to its required size. Tables that cannot change are left out.

- At a table that must lose players, each movable player is a row. The player takes either the
  column of an empty seat elsewhere, or a "stay" column, which costs nothing. The table has only
  as many "stay" columns as players who may stay, so the rest must leave.
- At a table that gains players, a dummy row is added for each seat that is to stay empty. The
  dummies take that table's empty seats at no cost, which keeps real players out of them.

Some tables may end with either n or n + 1 players. It is fixed how many of them end with n, but the
solver chooses which. For that, the matrix gets that many more rows, called fillers. Each filler
holds one table down to n players by taking one of its columns:

- At a table that loses players, it takes a "stay" column, so one more player leaves.
- A table that must gain players has one extra column, where one of its dummies can go instead
  of taking a seat. The filler takes that column, so the dummy blocks a seat after all.
- At a table that need not gain anyone, it takes an empty seat.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from webapp.core.seating.cost import Source, Target, Tariff
from webapp.core.seating.plan import Route
from webapp.core.seating.sizes import Bound, movable, settle
from webapp.core.seating.table import Table

# A matrix of this side takes 18 MB. A larger problem is cut into independent batches.
BATCH_SIDE = 1500


class Taker(NamedTuple):
    """A poker table that may receive players when the tables are balanced.

    - `seats` maps each free seat to the facts that set the cost of moving there, such as the
      number of hands until its big blind.
    - `dummies` is how many placeholder players the solver gets for this table. They occupy the
      seats that must stay empty, so that real players are not sent there.
    - `flexible` is true if the table may end with either n or n + 1 players, not one fixed number.
    - `needy` is true if the table has too few players, and so must receive at least one.
    """

    table: Table
    seats: dict[int, Target]
    dummies: int = 0
    flexible: bool = False
    needy: bool = True


def assign(
    tariff: Tariff, bounds: list[Bound], extra: int, rng: random.Random
) -> tuple[list[Route], bool]:
    """Find low-cost moves that bring each poker table to its required number of players.

    `tariff` gives the cost of each move. Each of `bounds` gives a table and the one or two sizes
    that it may end with. Of the tables that are allowed two sizes, exactly `extra` end at the
    larger. Return the moves as (player, table, seat), and whether they are proven to be the
    cheapest that meet these conditions.
    """
    seats = tariff.field.seats_per_table
    if sum(_side(bound, seats) for bound in bounds) <= BATCH_SIDE:
        return _assign(tariff, bounds, extra)
    batches = _batches(bounds, settle(bounds, extra, rng), seats, rng)
    return [route for batch in batches for route in _assign(tariff, *batch)[0]], False


def filled(tariff: Tariff, table: Table, seats: tuple[int, ...]) -> Taker:
    """Work out where new players would sit relative to the blinds, if they filled all of `seats`.

    Return a record of the poker table that maps each of those seats to the facts that set the cost
    of moving there, such as the number of hands until its big blind. `tariff` is the cost
    calculator, which supplies those facts.
    """
    after = table.positions([*table.players, *seats])
    return Taker(table, {seat: tariff.target(table, after[seat], len(after)) for seat in seats})


def _assign(tariff: Tariff, bounds: list[Bound], extra: int) -> tuple[list[Route], bool]:
    seats = tariff.field.seats_per_table
    givers = [bound for bound in bounds if bound.table.size > bound.low]
    taking = [bound for bound in bounds if bound.table.size <= bound.low]
    most_end_high = 2 * extra >= sum(low < high for _, low, high in bounds)
    takers = [_estimate(tariff, bound, most_end_high) for bound in taking]
    routes = match(tariff, givers, takers, extra)
    # Arrivals shift each other's positions, unless there is only one or they fill the table.
    exact = all(high == table.size + 1 or low == seats for table, low, high in taking)
    return routes, exact


def _estimate(tariff: Tariff, bound: Bound, ends_high: bool) -> Taker:
    """Describe a poker table's empty seats, for estimating the cost of moving to each.

    Return a `Taker`, which maps each empty seat to the facts that set that cost, such as
    the number of hands until its big blind. `tariff`, the calculator of move costs,
    supplies those facts. `bound` is (table, fewest players that it may end up with, most
    players). The larger size is assumed if `ends_high` is true, or if the smaller one would
    leave the table as it is.

    The costs are only estimates because a seat's distance from the blinds can change when
    other players arrive. Each seat is treated as the only one to be filled, unless the
    table is to end up full, when the final distances are known.
    """
    table, low, high = bound
    capacity = tariff.field.seats_per_table
    size = high if ends_high or low == table.size else low
    empty = table.empty_seats(capacity)
    if size == capacity:
        seats = filled(tariff, table, tuple(empty)).seats
    else:
        seats = {
            seat: tariff.target(table, table.positions([*table.players, seat])[seat], size)
            for seat in empty
        }
    needy = table.size < low
    return Taker(table, seats, capacity - (low if needy else high), low < high, needy)


def match(tariff: Tariff, givers: list[Bound], takers: list[Taker], extra: int = 0) -> list[Route]:
    """Choose which players move to which empty seats, at the least total cost.

    `givers` are the poker tables that may lose players, and `takers` those that may receive them.
    `tariff` computes the cost of each move. Some tables may end with either of two numbers of
    players, and `extra` says how many of those tables must end with the larger number.

    Return the moves as (player, new table, new seat).
    """
    from scipy.optimize import linear_sum_assignment  # 40 MB that an idle worker does without

    leavers = [movable(tariff.field, bound.table) for bound in givers]
    players: list[str] = []
    sources: list[Source] = []
    for (table, _, _), seats in zip(givers, leavers, strict=True):
        players += [table.players[seat] for seat in seats]
        sources += [tariff.source(table, seat) for seat in seats]
    places = [(taker.table.number, seat) for taker in takers for seat in taker.seats]
    targets = [target for taker in takers for target in taker.seats.values()]
    fillers = sum(low < high for _, low, high in givers) + sum(t.flexible for t in takers) - extra
    side = len(players) + sum(taker.dummies for taker in takers) + fillers

    matrix = np.full((side, side), np.inf)
    matrix[: len(players), : len(places)] = tariff.matrix(sources, targets)
    optional: list[int] = []
    row, column = 0, len(places)
    for (table, low, high), seats in zip(givers, leavers, strict=True):
        stays = high - (table.size - len(seats))
        if stays:
            matrix[row : row + len(seats), column : column + stays] = 0
        row, column = row + len(seats), column + stays
        if low < high:
            optional.append(column - 1)
    first = 0
    for _, empty, dummies, flexible, needy in takers:
        if dummies:
            matrix[row : row + dummies, first : first + len(empty)] = 0
        if flexible and needy:
            matrix[row + dummies - 1, column] = 0
            optional.append(column)
            column += 1
        elif flexible:
            optional += range(first, first + len(empty))
        row, first = row + dummies, first + len(empty)
    matrix[row:, optional] = 0

    # Solved seat by seat, a large field takes about half as long as player by player.
    chosen: list[int] = np.argsort(linear_sum_assignment(matrix.T)[1]).tolist()
    pairs = zip(players, chosen, strict=False)
    return [(player, *places[column]) for player, column in pairs if column < len(places)]


def _side(bound: Bound, seats: int) -> int:
    """Return the most rows that one poker table can add to the assignment problem's cost matrix.

    That problem chooses which players change tables. Its matrix has a row for each player who may
    move, and extra rows that force each table to its final size. `bound` is (the table, the fewest
    players that it may end with, the most). `seats` is the number of seats at a table.
    """
    table, low, high = bound
    return table.size + high - low if table.size > low else seats - low + (table.size < low)


def _batches(
    bounds: list[Bound], sizes: dict[int, int], seats: int, rng: random.Random
) -> Iterator[tuple[list[Bound], int]]:
    """Divide poker tables into groups that can be balanced separately, to keep each problem small.

    No player needs to move between groups, given the final size chosen for each table in `sizes`,
    by table number. Each item of `bounds` is (table, smallest allowed final size, largest), and the
    two sizes differ by at most one. `seats` is the number of seats at a table.

    For each group, yield its items of `bounds`, and how many of its tables end above their smallest
    allowed size.
    """
    shuffled = rng.sample(bounds, len(bounds))
    giving = [bound for bound in shuffled if bound.table.size > bound.low]
    taking = [bound for bound in shuffled if bound.table.size <= bound.low]
    batch: list[Bound] = []
    surplus = side = extra = 0
    while giving or taking:
        bound = (giving if giving and (surplus <= 0 or not taking) else taking).pop()
        size = sizes[bound.table.number]
        batch.append(bound)
        surplus += bound.table.size - size
        side += _side(bound, seats)
        extra += size - bound.low
        if not surplus and (side >= BATCH_SIDE // 3 or not (giving or taking)):
            yield batch, extra
            batch, side, extra = [], 0, 0
