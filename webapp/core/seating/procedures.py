"""Two procedures for balancing poker tables that a director can follow by hand.

`greedy` moves random players from the largest tables to the smallest. `tda` follows the rules of
the Tournament Directors Association.
"""

import heapq
import random
from collections import Counter
from collections.abc import Iterator

from webapp.core.seating.field import Field
from webapp.core.seating.plan import Route
from webapp.core.seating.sizes import Outline, movable
from webapp.core.seating.table import Table


def greedy(field: Field, outline: Outline, rng: random.Random) -> list[Route]:
    """Choose moves of random players from the largest tables to random seats at the smallest.

    `field` is the present seating. `outline` says which tables close, and how many players each of
    the others must end with. Return the moves as (player, new table, new seat).

    In the example, tables of four players and two are evened out by one move.

    >>> field = Field(4, (Table(1, dict(enumerate("ABCD", 1))), Table(2, {1: "E", 2: "F"})))
    >>> outline = Outline({1: 3, 2: 3}, broken=[], giving=[1], taking=[2])
    >>> [table for _, table, _ in greedy(field, outline, random.Random(0))]
    [2]
    """
    movers = _broken_players(field, outline, rng)
    for table in sorted(map(field.table, outline.giving), key=lambda table: -table.size):
        seats = rng.sample(movable(field, table), table.size - outline.sizes[table.number])
        movers += [table.players[seat] for seat in seats]
    empty = _empty_seats(field, outline)
    return [
        (player, number, empty[number].pop(rng.randrange(len(empty[number]))))
        for player, number in zip(movers, _vacancies(field, outline), strict=True)
    ]


def tda(field: Field, outline: Outline, rng: random.Random) -> list[Route]:
    """Choose moves that balance poker tables by the Tournament Directors Association's rules.

    `field` is the present seating. `outline` says how many players each table must end with.
    Return the moves as (player, new table, new seat).

    A table with too many players gives up the player who would pay the big blind next. That
    player normally takes the empty seat that will pay the big blind soonest at the new
    table. When a table closes, its players get random seats.

    In the example, seat 2 paid the last big blind at both tables. So C, in seat 3, moves.

    >>> field = Field(4, (Table(1, dict(enumerate("ABCD", 1))), Table(2, {1: "E", 2: "F"})))
    >>> outline = Outline({1: 3, 2: 3}, broken=[], giving=[1], taking=[2])
    >>> tda(field, outline, random.Random(0))
    [('C', 2, 3)]
    """
    empty = _empty_seats(field, outline)
    vacancies = _vacancies(field, outline)
    movers = []
    for table in sorted(map(field.table, outline.giving), key=lambda table: -table.size):
        leaving = table.size - outline.sizes[table.number]
        for seat in table.blind_order(movable(field, table))[:leaving]:
            movers.append((table.players[seat], next(vacancies)))
    for number, arrivals in Counter(number for _, number in movers).items():
        if _needs_single_big_blind(field.table(number), empty[number], arrivals):
            empty[number].insert(0, empty[number].pop())
    routes = [(player, number, empty[number].pop(0)) for player, number in movers]
    for player, number in zip(_broken_players(field, outline, rng), vacancies, strict=True):
        routes.append((player, number, empty[number].pop(rng.randrange(len(empty[number])))))
    return routes


def _needs_single_big_blind(table: Table, empty: list[int], arrivals: int) -> bool:
    """Return whether a player who joins `table` must take the seat of the last big blind.

    The big blind is a forced bet that passes from seat to seat around a poker table. New
    players should pay it before anyone who is already seated. So they normally take the
    empty seats that it will reach before it reaches an occupied seat.

    Return True if both of these hold:

    - There are fewer such seats than `arrivals`, the number of new players.
    - The seat that paid the last big blind is now empty.

    `empty` lists all the empty seats, in the order in which the big blind will reach them.
    """
    first = table.blind_order([*table.players, *empty])[:arrivals]
    return empty[-1] == table.last_bb_seat and any(seat in table.players for seat in first)


def _broken_players(field: Field, outline: Outline, rng: random.Random) -> list[str]:
    tables = map(field.table, outline.broken)
    players = [table.players[seat] for table in tables for seat in sorted(table.players)]
    rng.shuffle(players)
    return players


def _empty_seats(field: Field, outline: Outline) -> dict[int, list[int]]:
    return {
        table.number: table.blind_order(table.empty_seats(field.seats_per_table))
        for table in map(field.table, outline.taking)
    }


def _vacancies(field: Field, outline: Outline) -> Iterator[int]:
    """Yield a destination table's number for each poker player who must move.

    The next player always goes to the smallest table that still needs players. A table's
    size includes the players already sent to it. `field` holds the tables before any move,
    and `outline` gives the size that each table must reach.
    """
    queues = (
        [(size, number) for size in range(field.table(number).size, outline.sizes[number])]
        for number in outline.taking
    )
    return (number for _, number in heapq.merge(*queues))
