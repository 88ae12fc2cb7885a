"""A plan: moves, each with its reason and its true cost."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from webapp.core.seating.cost import AnyWeights, Floats, Source, Target, Tariff, Terms, as_weights
from webapp.core.seating.field import Field
from webapp.core.seating.table import Position

Route = tuple[str, int, int]  # player, new table, new seat


class Move(NamedTuple):
    """`before` is the player's position before all the plan's moves, `after` after them all."""

    player: str
    from_table: int
    from_seat: int
    to_table: int
    to_seat: int
    reason: Literal["broken", "balance"]
    before: Position
    after: Position
    terms: Terms

    @property
    def big_blind_stays(self) -> bool:
        """Whether the player takes the last big blind's seat and posts the big blind there."""
        return isinstance(self, _SingleBigBlind)

    @property
    def cost(self) -> float:
        return math.fsum(self.terms)

    @property
    def waits(self) -> bool:
        """Does the player sit out one hand, between the button and the small blind?"""
        return self.after.waits


class _SingleBigBlind(Move):
    """A class, not a field, since programs unpack a move into its nine values."""


@dataclass(frozen=True)
class Plan:
    """`exact` says that no plan with the fewest moves is cheaper, and that this was proven."""

    moves: list[Move]
    cost: float
    exact: bool = False

    @property
    def broken(self) -> list[int]:
        """The tables that the moves empty."""
        return sorted({move.from_table for move in self.moves if move.reason == "broken"})


def price(
    field: Field,
    routes: Iterable[Route],
    weights: AnyWeights = "default",
    seed: int | None = None,
    *,
    single_big_blind: bool = False,
) -> Plan:
    """The plan that sends each (player, table, seat) there. It need not balance the field.

    With `single_big_blind`, as under the TDA's rules, whoever moves to balance into the last big
    blind's seat posts the big blind there, and not the small.
    """
    tariff = Tariff(field, as_weights(weights), seed)
    return priced(tariff, list(routes), single_big_blind=single_big_blind)


def priced(tariff: Tariff, routes: list[Route], *, single_big_blind: bool = False) -> Plan:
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
        (_SingleBigBlind if (table, seat) in staying else Move)(
            player,
            origin,
            old_seat,
            table,
            seat,
            "balance" if seated[origin] else "broken",
            tariff.before(field.table(origin))[old_seat],
            after[table][seat],
            its_terms,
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
    """The true cost of each mover in each (table, seat), given that all those seats get filled."""
    tariff = Tariff(field, as_weights(weights), seed)
    routes = [(player, *seat) for player, seat in zip(players, seats, strict=True)]
    return tariff.matrix(*_ends(tariff, routes, field.reseated(routes))[:2])


def _ends(
    tariff: Tariff,
    routes: list[Route],
    seated: dict[int, dict[int, str]],
    big_blind_stays: Iterable[int] = (),
) -> tuple[list[Source], list[Target], dict[int, dict[int, Position]]]:
    """Both ends of each route, and the new positions at the tables that the routes lead to."""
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
