"""Chooses the moves that balance poker tables, by solving a linear assignment problem.

The solver takes a square cost matrix. It gives each row a different column, at the
least total cost. Here the main rows are the players who may move, and the main columns
are the empty seats. A cell holds the cost of moving that player to that seat.

Extra rows and columns make each table end with the required number of players. The
comments in `match`, which builds the matrix, explain them.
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

    - `seats` maps empty seats to `Target` records, from which the cost of moving to each
      seat is computed.
    - `dummies` is how many of those seats to reserve, so that the table does not get too
      many players.
    - `flexible` is true if the table may end with either n or n + 1 players.
    - `needy` is true if the table must receive at least one player.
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

    `tariff` computes the cost of a move. `bounds` lists the tables, each with the fewest
    and the most players it may end with. These two numbers are equal or one apart. Among
    the tables where they differ, exactly `extra` must end with the larger number.

    Return `(moves, optimal)`. Each move is (player, new table number, new seat). `optimal`
    is true if no cheaper moves can meet these conditions, and false if that is unknown.

    In the example, tables of four players and two are evened out by one move.

    >>> from webapp.core.seating import Field, Weights
    >>> field = Field(4, (Table(1, dict(enumerate("ABCD", 1))), Table(2, {1: "E", 2: "F"})))
    >>> tariff = Tariff(field, Weights(), seed=None)
    >>> bounds = [Bound(table, 3, 3) for table in field.tables]
    >>> moves, optimal = assign(tariff, bounds, 0, random.Random(0))
    >>> [table for _, table, _ in moves], optimal
    ([2], True)
    """
    seats = tariff.field.seats_per_table
    if sum(_side(bound, seats) for bound in bounds) <= BATCH_SIDE:
        return _assign(tariff, bounds, extra)
    batches = _batches(bounds, settle(bounds, extra, rng), seats, rng)
    return [route for batch in batches for route in _assign(tariff, *batch)[0]], False


def filled(tariff: Tariff, table: Table, seats: tuple[int, ...]) -> Taker:
    """Build a `Taker` for a poker table, assuming that new players fill all of `seats`.

    A `Taker` holds the data needed to compute the cost of moving to each of those seats,
    such as the number of hands until the seat's big blind. `tariff`, the calculator of move
    costs, supplies that data.

    >>> from webapp.core.seating import Field, Weights
    >>> table = Table(1, {1: "Ann", 2: "Bob"})
    >>> tariff = Tariff(Field(4, (table,)), Weights(), seed=None)
    >>> list(filled(tariff, table, (3, 4)).seats)
    [3, 4]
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
    """Build a `Taker`, the record used to estimate the cost of moving to a poker table.

    `bound` holds the table, with the fewest and the most players it may end with. `tariff`
    computes the cost of a move.

    That cost depends on the table's final number of players, which may not be known yet.
    Assume the maximum if `ends_high` is true, or if the table now has exactly the minimum.
    Otherwise assume the minimum.

    The cost also depends on how far the new seat is from the blinds. If the table is
    assumed to end up full, that distance is measured with every seat filled. Otherwise it
    is measured as if no other player arrived.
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

    `givers` are the poker tables that players can leave, and `takers` those that they can join.
    Each says how many players its table must have in the end. `tariff` gives each move's cost.

    When the players do not divide evenly, a giver or a taker may allow two sizes, such as 7 or 8.
    `extra` is the number of such tables that must end with the larger size.

    Return the moves as (player, new table, new seat).

    In the example, table 1 gives up one player, who takes seat 3 at table 2.

    >>> from webapp.core.seating import Field, Weights
    >>> field = Field(4, (Table(1, dict(enumerate("ABCD", 1))), Table(2, {1: "E", 2: "F"})))
    >>> tariff = Tariff(field, Weights(), seed=None)
    >>> giver, taker = Bound(field.table(1), 3, 3), filled(tariff, field.table(2), (3,))
    >>> [(table, seat) for _, table, seat in match(tariff, [giver], [taker])]
    [(2, 3)]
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
    # A flexible table may end with n or n + 1 players. There is one "filler" row for each such
    # table that must end with n. The solver chooses which tables those are: a filler takes one of
    # the `optional` columns, and that leaves its table with one player fewer.
    fillers = sum(low < high for _, low, high in givers) + sum(t.flexible for t in takers) - extra
    side = len(players) + sum(taker.dummies for taker in takers) + fillers

    matrix = np.full((side, side), np.inf)
    matrix[: len(players), : len(places)] = tariff.matrix(sources, targets)
    optional: list[int] = []
    # A player who stays takes a "stay" column, at no cost. A table has only as many of these as
    # players who may stay, so the rest must leave. If a filler takes one, one more player leaves.
    row, column = 0, len(places)
    for (table, low, high), seats in zip(givers, leavers, strict=True):
        stays = high - (table.size - len(seats))
        if stays:
            matrix[row : row + len(seats), column : column + stays] = 0
        row, column = row + len(seats), column + stays
        if low < high:
            optional.append(column - 1)
    # A dummy row takes one of its table's empty seats at no cost, which keeps real players out.
    first = 0
    for _, empty, dummies, flexible, needy in takers:
        if dummies:
            matrix[row : row + dummies, first : first + len(empty)] = 0
        if flexible and needy:
            # One dummy may take this extra column, which frees a seat for one more player. If a
            # filler takes the column, the dummy has to take a seat.
            matrix[row + dummies - 1, column] = 0
            optional.append(column)
            column += 1
        elif flexible:
            # The table need not gain anyone, so a filler may take the seat that the dummies leave.
            optional += range(first, first + len(empty))
        row, first = row + dummies, first + len(empty)
    matrix[row:, optional] = 0

    # Solved seat by seat, a large field takes about half as long as player by player.
    chosen: list[int] = np.argsort(linear_sum_assignment(matrix.T)[1]).tolist()
    pairs = zip(players, chosen, strict=False)
    return [(player, *places[column]) for player, column in pairs if column < len(places)]


def _side(bound: Bound, seats: int) -> int:
    """Return the most rows that one poker table can add to the cost matrix in `match`.

    `match` solves that matrix to choose which players change tables. Callers add up these
    counts to check that the matrix will not be too large.

    `bound` holds the table, with the fewest and the most players it may end with. `seats`
    is the number of seats at a table.
    """
    table, low, high = bound
    return table.size + high - low if table.size > low else seats - low + (table.size < low)


def _batches(
    bounds: list[Bound], sizes: dict[int, int], seats: int, rng: random.Random
) -> Iterator[tuple[list[Bound], int]]:
    """Divide poker tables into groups that can be balanced separately.

    `bounds` lists the tables, each with the fewest and the most players it may end with.
    `sizes` maps each table's number to the player count chosen for it. Every table can
    reach that count without any player leaving their group. `seats` is the number of seats
    at a table.

    Yield `(group, extra)` for each group. `group` is a list of items from `bounds`. `extra`
    counts the tables in it whose chosen count is above their minimum.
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
