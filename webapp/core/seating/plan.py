"""Records of players' moves between poker tables, and functions that work out their cost.

A `Move` reseats one player, and a `Plan` is a list of moves. The cost measures how much the moves
disrupt the players.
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

    `reason` is "broken" if their old table closes, and "balance" if they move to even out the
    tables. `terms` are the amounts that add up to the move's cost.

    `before` and `after` each give the player's place in the betting order and the number of hands
    until they pay the big blind. `after` assumes that all of the plan's moves have been made.
    `big_blind_stays` is true if the player takes the seat that paid the big blind in the previous
    hand, and pays the big blind there in the next.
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

    `exact` is true if it is proven that no plan with the fewest possible moves costs less.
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
    """Work out what the given moves between poker tables cost, and return them as a Plan.

    `field` holds the tournament's tables and players, and each of `routes` is (player, new table,
    new seat). The moves need not balance the tables. A move's cost is a weighted sum of the ways in
    which it disrupts the player. `weights` gives the weights, or names a preset. Some weights bias
    the seating on purpose, by a random factor for each player, and `seed` seeds those factors.

    `single_big_blind` applies a rule of the Tournament Directors Association. A player who is moved
    into the seat that paid the big blind in the previous hand then pays the big blind next, instead
    of the small blind, provided that their old table stays open.

    Raises InputError for an illegal move or unknown weights.

    In the example, table 2 loses its only player and so closes, which poker calls being broken:

    >>> from webapp.core.seating import Table
    >>> field = Field(6, (Table(1, {1: "Ann", 2: "Bob"}), Table(2, {1: "Cy"})))
    >>> plan = price(field, [("Cy", 1, 3)])
    >>> plan.broken, plan.moves[0].reason
    ([2], 'broken')
    """
    tariff = Tariff(field, as_weights(weights), seed)
    return priced(tariff, list(routes), single_big_blind=single_big_blind)


def priced(tariff: Tariff, routes: list[Route], *, single_big_blind: bool = False) -> Plan:
    """Work out the cost of each given move between poker tables, and return them as a Plan.

    Each of `routes` is (player, new table, new seat). `tariff` is the tournament's cost calculator.
    A caller without one can call the function `price`, which builds it.

    `single_big_blind` affects a player who is moved into the seat that paid the big blind in the
    previous hand. Normally that player would pay the small blind next. With this option they pay
    the big blind instead, provided that their old table stays open.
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
    """Return a matrix of the cost of moving each of `players` to each (table, seat) of `seats`.

    `field` holds the tournament's tables and players. A seat's cost depends on its place in the
    betting order, which is taken as it will be once all of `seats` are filled. `weights` says how
    much each part of the cost counts, and may be a preset's name. `seed` matters only if `weights`
    deliberately biases players towards the dealer button or the blinds, since the strength of that
    bias is random for each player.

    Raises InputError if sending the players to the seats in the order given would be illegal.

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
    """Describe the old and new seat of each move between poker tables, so that it can be priced.

    `routes` lists the moves as (player, new table, new seat), and `tariff` is the cost calculator.
    `seated` gives the players by table and seat after the moves. `big_blind_stays` lists the tables
    where a new player takes the last big blind's seat and posts the big blind there.

    Return three things:

    1. For each move, a tuple of facts about the player in the old seat, such as the table's size
       and the number of hands until their big blind.
    2. For each move, a similar tuple for the new seat.
    3. For the tables that receive players, each player's position in the next hand, by table and
       seat.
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
