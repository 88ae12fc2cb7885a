"""Classes that describe moves between poker tables, and functions that compute their cost.

A `Move` reseats one player, and a `Plan` is a list of moves. A move's cost measures
how much it disrupts the player.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from webapp.core.seating.cost import AnyWeights, Floats, Source, Target, Tariff, Terms, as_weights
from webapp.core.seating.field import Field
from webapp.core.seating.table import Position

Route = tuple[str, int, int]  # player, new table, new seat


class Move(NamedTuple):
    """One player's move to another poker table, with its reason and its cost.

    `reason` is "broken" if their old table closes, and "balance" if they move to even out
    the tables. `terms` are the amounts that add up to the move's cost.

    `before` says when the player would act and post the big blind at their old table.
    `after` says the same for their new table, once all of the plan's moves are made.

    Normally the big blind passes to another seat after each hand. `big_blind_stays` marks
    an exception: this player takes the seat of the last big blind, and posts the next one.
    """

    player: str
    from_table: int
    from_seat: int
    to_table: int
    to_seat: int
    reason: Literal["broken", "balance"]
    before: Position
    after: Position
    terms: Terms
    big_blind_stays: bool = False

    @property
    def cost(self) -> float:
        return math.fsum(self.terms)

    @property
    def waits(self) -> bool:
        """Return whether the moved player must sit out a hand at their new poker table.

        They must if their new seat lies between the dealer button and the small blind.
        """
        return self.after.waits


@dataclass(frozen=True)
class Plan:
    """A list of moves between poker tables, and their total cost.

    `exact` is true if the plan is proven optimal. That means that it is the cheapest of
    the plans that balance the tables in the fewest moves.
    """

    moves: list[Move]
    cost: float
    exact: bool = False

    @property
    def broken(self) -> list[int]:
        """List the numbers of the tables that the moves leave empty."""
        return sorted({move.from_table for move in self.moves if move.reason == "broken"})


def price(
    field: Field,
    routes: Iterable[Route],
    weights: AnyWeights = "default",
    seed: int | None = None,
    *,
    single_big_blind: bool = False,
) -> Plan:
    """Return a Plan of the given moves between poker tables, with the cost of each.

    `field` holds the tournament's tables and players. Each of `routes` is one move, as
    (player, new table, new seat). The moves need not balance the tables.

    The cost is a weighted sum of factors, such as how often the player has moved before.
    `weights` is a `Weights` or the name of a preset. `seed` seeds the random numbers that
    two optional weights use, `to_button` and `to_blinds`.

    `single_big_blind` applies a rule of the Tournament Directors Association. It affects a
    player who moves into the seat of the last big blind. They post the big blind next
    instead of the small blind, provided that their old table stays open.

    Raises InputError if `weights` is invalid, or if a move is not allowed, such as a move
    to an occupied seat.

    In the example, table 2 loses its only player and closes. Poker calls such a table broken.

    >>> from webapp.core.seating import Table
    >>> field = Field(6, (Table(1, {1: "Ann", 2: "Bob"}), Table(2, {1: "Cy"})))
    >>> plan = price(field, [("Cy", 1, 3)])
    >>> plan.broken, plan.moves[0].reason
    ([2], 'broken')
    """
    tariff = Tariff(field, as_weights(weights), seed)
    return priced(tariff, list(routes), single_big_blind=single_big_blind)


def priced(tariff: Tariff, routes: list[Route], *, single_big_blind: bool = False) -> Plan:
    """Return a Plan of the given moves and their costs, using an existing cost calculator.

    `tariff` is that calculator. If you have none, call `price` instead. Each of `routes`
    is one move, as (player, new table, new seat).

    `single_big_blind` affects a player who moves into the seat of the last big blind.
    Normally they would post the small blind next. With this option they post the big
    blind instead, provided that their old table stays open.

    >>> from webapp.core.seating import Table, Weights
    >>> field = Field(6, (Table(1, {1: "Ann", 2: "Bob"}), Table(2, {1: "Cy"})))
    >>> priced(Tariff(field, Weights(), seed=None), [("Cy", 1, 3)]).moves[0].reason
    'broken'
    """
    field = tariff.field
    seated = field.reseated(routes)
    origins = [field.seat_of(player) for player, _, _ in routes]
    staying = {
        (table, seat)
        for (_, table, seat), (origin, _) in zip(routes, origins, strict=True)
        if single_big_blind and seated[origin] and seat == field.table(table).last_bb_seat
    }
    sources, targets, after = _ends(tariff, routes, seated, [table for table, _ in staying])
    terms = tariff.terms(sources, targets)
    moves = [
        Move(
            player,
            origin,
            old_seat,
            table,
            seat,
            "balance" if seated[origin] else "broken",
            tariff.before(field.table(origin))[old_seat],
            after[table][seat],
            its_terms,
            big_blind_stays=(table, seat) in staying,
        )
        for (player, table, seat), (origin, old_seat), its_terms in zip(
            routes, origins, terms, strict=True
        )
    ]
    return Plan(moves, math.fsum(map(math.fsum, terms)))


def pairing_costs(
    field: Field,
    players: list[str],
    seats: list[tuple[int, int]],
    weights: AnyWeights = "default",
    seed: int | None = None,
) -> Floats:
    """Return a matrix in which `[i, j]` is the cost of moving `players[i]` to `seats[j]`.

    `field` holds the tournament's tables and players. Each of `seats` is (table, seat),
    and there must be as many seats as players. The costs assume that all of these seats
    get filled. `weights` and `seed` configure the cost formula, as they do for `price`.

    Raises InputError if `players[i]` cannot move to `seats[i]`, for any `i`. For example,
    the seat may be occupied, or the player may already be at that table.

    >>> field = Field.draw("ABCDEFGH", 6, seed=1)
    >>> seats = [(1, seat) for seat in field.table(1).empty_seats(6)]
    >>> pairing_costs(field, list(field.table(2).players.values())[:2], seats).shape
    (2, 2)
    """
    tariff = Tariff(field, as_weights(weights), seed)
    routes = [(player, *seat) for player, seat in zip(players, seats, strict=True)]
    return tariff.matrix(*_ends(tariff, routes, field.reseated(routes))[:2])


def _ends(
    tariff: Tariff,
    routes: list[Route],
    seated: dict[int, dict[int, str]],
    big_blind_stays: Iterable[int] = (),
) -> tuple[list[Source], list[Target], dict[int, dict[int, Position]]]:
    """Look up the old and the new seat of each move, as input for the cost calculator `tariff`.

    Each of `routes` is (player, new table, new seat). The old seats come from `tariff.field`, the
    seating before the moves. `seated[table][seat]` is the player who sits there afterwards.
    `big_blind_stays` lists the tables whose big blind does not advance for the next hand.

    Return (old seats, new seats, positions). The first two lists are in the order of `routes`.
    `positions` is {table: {seat: its new `Position`}}, for the tables that receive a player.
    """
    field = tariff.field
    after = {n: field.table(n).positions(seated[n]) for n in {n for _, n, _ in routes}}
    for n in big_blind_stays:
        after[n] = replace(field.table(n), big_blind_stays=True).positions(seated[n])
    origins = (field.seat_of(player) for player, _, _ in routes)
    return (
        [tariff.source(field.table(n), seat) for n, seat in origins],
        [tariff.target(field.table(n), after[n][seat], len(after[n])) for _, n, seat in routes],
        after,
    )
