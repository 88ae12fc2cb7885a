"""Choosing the moves that balance poker tables, by solving one linear assignment problem.

Only tables that can change take part. On a plain matrix of players by seats, everyone would stay
put, so the tables' final sizes are built into a square cost matrix. Each row is assigned one
column, and only these assignments are allowed:

- Each movable player at a table that must lose players is a row. It takes the column of an empty
  seat elsewhere, or a free "stay" column. The table has one such column for each who may stay.
- A table that gains players has a dummy row for each seat that will stay empty. The dummies take
  that table's empty seats at no cost, which keeps players out of them.
- If a table may end at either of two sizes, filler rows decide which. There is one filler for each
  table that is to end at its smaller size, and it forces that size by taking a column. At a table
  that loses players, it takes a stay column. At one that must gain some, it takes a spare column
  that the last dummy could have used instead of a seat. At one that need gain nobody, it takes any
  empty seat.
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

    `seats` maps each empty seat that they can take to the numbers that its cost depends on. The
    table is `flexible` if it may end at either of two sizes, one apart, and `needy` if it must
    receive a player to reach even the smaller.

    Moves are chosen by assigning players to seats at the least total cost. `dummies` is how many
    placeholder players are added to that problem to hold the seats here that are to stay empty.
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
    """Describe a poker table that is to receive a player in each of `seats`, as a `Taker`.

    The result holds, for each seat, the numbers from which `tariff` calculates the cost of moving
    there. They use the seat's position relative to the blinds once all the new players have sat
    down.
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
    """Estimate the cost of moving a player into each empty seat of one poker table.

    `bound` holds the table and its least and greatest final sizes, and `ends_high` says to assume
    the greater. `tariff` calculates the costs. The result holds the table and its priced seats,
    ready for the assignment matrix.

    A seat's cost depends on its position relative to the blinds, which other arrivals can shift. So
    each seat is priced as if its player were the only arrival, unless the table will be full, when
    the true positions are known.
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

    `bound` holds the table, and the least and greatest number of players with which it may end.
    `seats` is the number of seats at a table.
    """
    table, low, high = bound
    return table.size + high - low if table.size > low else seats - low + (table.size < low)


def _batches(
    bounds: list[Bound], sizes: dict[int, int], seats: int, rng: random.Random
) -> Iterator[tuple[list[Bound], int]]:
    """Yield groups of poker tables that can each be balanced without the others.

    Each item of `bounds` is a table with its smallest and largest allowed final size, which differ
    by at most one. `sizes` maps each table's number to the final size chosen for it. At those
    sizes, as many players leave a group's tables as arrive at them.

    Each group is yielded with the number of its tables that end above their smallest allowed size.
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
