"""Choosing the moves that balance poker tables, by solving one linear assignment problem.

Only tables that can change take part. On a plain matrix of players by seats, everyone would stay
put, so the tables' final sizes are built into a square cost matrix. Its rows are players and
placeholders, its columns are mostly empty seats, and only these cells are allowed:

- A player at a table that gives players takes an empty seat elsewhere, or one of that table's
  "stay" columns, which cost nothing.
- A table that takes players has a dummy row for each of its seats that will stay empty.
- A table with two possible final sizes has an optional column: one more stay column, or a column
  that its last dummy can take instead of a seat, or, if it need take nobody, any empty seat.
- Filler rows take optional columns, one for each table that ends at its smaller size.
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
    """A poker table that may receive players, with the empty `seats` that they can take.

    `dummies` is the number of placeholder rows that keep seats empty in the assignment matrix. The
    table is `flexible` if it may end at either of two sizes, one apart, and `needy` if it must
    receive a player to reach even the smaller.
    """

    table: Table
    seats: dict[int, Target]
    dummies: int = 0
    flexible: bool = False
    needy: bool = True


def assign(
    tariff: Tariff, bounds: list[Bound], extra: int, rng: random.Random
) -> tuple[list[Route], bool]:
    """Find cheap (player, table, seat) moves that bring each table to a size in its Bound.

    Of the tables whose Bound allows two sizes, `extra` end at the larger. Return the moves, and
    whether they are proven to be the cheapest within `bounds`.
    """
    seats = tariff.field.seats_per_table
    if sum(_side(bound, seats) for bound in bounds) <= BATCH_SIDE:
        return _assign(tariff, bounds, extra)
    batches = _batches(bounds, settle(bounds, extra, rng), seats, rng)
    return [route for batch in batches for route in _assign(tariff, *batch)[0]], False


def filled(tariff: Tariff, table: Table, seats: tuple[int, ...]) -> Taker:
    """Return a Taker for a poker table that receives a player in each of `seats`.

    Each seat is priced at the position that it will have once all of those players have sat down.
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
    """Return a Taker that offers all of a table's empty seats, at estimated prices.

    Each seat is priced as if its player were the only arrival, unless the table will be full, when
    the true positions are known. `ends_high` says to assume the larger of the bound's two sizes.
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
    """Choose who leaves the `givers` for which seats at the `takers`, at the least total cost.

    Of the tables that have two possible final sizes, `extra` end at the larger. Return the moves as
    (player, new table, new seat).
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
    """Return the most rows that a poker table with `seats` seats adds to the assignment matrix."""
    table, low, high = bound
    return table.size + high - low if table.size > low else seats - low + (table.size < low)


def _batches(
    bounds: list[Bound], sizes: dict[int, int], seats: int, rng: random.Random
) -> Iterator[tuple[list[Bound], int]]:
    """Yield groups of poker tables that can each be balanced without the others.

    A group gives as many players as it takes, if its tables end at `sizes`, which is keyed by table
    number. Each group comes with the number of its tables that end at their bound's `high`.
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
