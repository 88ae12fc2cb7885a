"""The examples for the seating lab's story: two small poker tournaments whose players must move.

In the first, a table closes and its players need new seats. In the second, one table has too many
players compared with the other. The module also has a greedy way to assign seats, which the story
compares with the best assignment.
"""

import math
import random
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations, islice

from webapp.core.seating import Move, Weights, price
from webapp.game.deal import draws
from webapp.game.graph import RosterGraph
from webapp.game.roster import Card
from webapp.labs.seating.matrices import Matrix, of_room
from webapp.labs.seating.room import Room, decode

MOVERS = 3
NAMED_PLAYERS = 6  # players "1" to "6" are each known by a card
SLIDER = range(11)
DEALS_TRIED = 300

# Table 3 breaks. Greed is not best here, and the Hungarian method needs each kind of step.
_BROKEN_TABLE = "1-6-2-.4..5.6.7_2-6-1-8.9.10.11..12_3-2-3-.1.2..3."
# One player leaves table 1. As earlier moves weigh more, four different players are cheapest.
_UNEVEN_TABLES = "1-6-1-1m1.2m3.3m4.4m3.5m2.6m3_2-1-2-7.8.9...10"


@dataclass(frozen=True)
class Seating:
    """An assignment, perhaps unfinished, of free seats to poker players who must move.

    `costs[player][seat]` is the cost of moving that player to that seat. `seats` maps each player
    who has been placed so far to their seat.
    """

    costs: list[list[float]]
    seats: dict[int, int]  # by player
    held: int | None = None  # the player to seat next

    @property
    def cost(self) -> int:
        return round(sum(self.costs[player][seat] for player, seat in self.seats.items()))


@dataclass(frozen=True)
class UnevenTables:
    room: Room
    move: Move  # the one that the fair policy picks
    options: list[Move]  # the cheapest move of each player who could go instead


@lru_cache(maxsize=32)
def player_cards(graph: RosterGraph) -> tuple[Card, ...]:
    """Return six weapon cards to use as avatars for the poker players in the lab's examples.

    They stand for players "1" to "6", and are chosen so that their mains' colours are easy to tell
    apart.
    """

    def variety(cards: tuple[Card, ...]) -> float:
        colours = [bytes.fromhex(card.main.colour.removeprefix("#")) for card in cards]
        return min(math.dist(*two) for two in combinations(colours, 2))

    deals = islice(draws(graph, NAMED_PLAYERS, random.Random(1)), DEALS_TRIED)
    return max((tuple(graph.cards[node] for node in nodes) for nodes in deals), key=variety)


@cache
def broken_table() -> Room:
    return Room(decode(_BROKEN_TABLE, seed=1), (), Weights(), seed=1)


@cache
def broken_table_matrix() -> Matrix:
    return replace(of_room(broken_table()), column_names=("A", "B", "C"))


def seat_greedily(costs: list[list[float]]) -> Seating:
    """Give each poker player in turn the cheapest seat that is still free, and return the seating.

    `costs[player][seat]` is the cost of moving that player to that seat.
    """
    seats: dict[int, int] = {}
    for player, row in enumerate(costs):
        free = (seat for seat in range(len(row)) if seat not in seats.values())
        seats[player] = min(free, key=row.__getitem__)
    return Seating(costs, seats)


@cache
def uneven_tables(weight: int) -> UnevenTables:
    """Build the lab's example in which one poker table has six players and another has four.

    One player must move to the smaller table. The result's `move` is the best move. For
    comparison, its `options` has one move for each of the six players: the move to the free
    seat that costs least for that player.

    A player who has been moved before costs more to move again. `weight` scales that extra
    cost.
    """
    room = Room(decode(_UNEVEN_TABLES, seed=1), (), replace(Weights(), moves=weight), seed=1)
    full, short = room.field.tables
    seats = short.empty_seats(room.field.seats_per_table)

    def cheapest_move(player: str) -> Move:
        plans = (price(room.field, [(player, short.number, seat)], room.weights) for seat in seats)
        return min(plans, key=lambda plan: plan.cost).moves[0]

    [move] = room.plan("fair").moves
    return UnevenTables(room, move, [cheapest_move(player) for player in full.players.values()])
