"""Matrices for the Hungarian stepper, and those that are taken from a room's plan."""

from dataclasses import dataclass

from webapp.core.errors import InputError
from webapp.core.seating import Weights
from webapp.core.seating.plan import pairing_costs
from webapp.labs.seating.limits import MATRIX_SIDE
from webapp.labs.seating.room import Room, draw
from webapp.sheets.table import Remark

OPENING_SEED = 8  # five movers, and two adjustments


@dataclass(frozen=True)
class Matrix:
    """From a room, the rows are `players` and the columns `seats`, as (table, seat).

    A typed one may have names of its own, and `remarks` on how it was read.
    """

    costs: list[list[float]]
    players: tuple[str, ...] = ()
    seats: tuple[tuple[int, int], ...] = ()
    row_names: tuple[str, ...] = ()
    column_names: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()


def of_room(room: Room) -> Matrix:
    """The movers of the fair plan against the seats that it fills."""
    moves = room.plan("fair").moves
    if not 1 <= len(moves) <= MATRIX_SIDE:
        raise InputError(
            "The stepper takes plans of 1 to %(limit)s moves, and this one has %(moves)s.",
            limit=MATRIX_SIDE,
            moves=len(moves),
        )
    seats = sorted((move.to_table, move.to_seat) for move in moves)
    players = [move.player for move in moves]
    costs = pairing_costs(room.field, players, seats, room.weights, room.seed)
    return Matrix(costs.round(2).tolist(), tuple(players), tuple(seats))


def breaking_table(seed: int) -> Room:
    """Three tables of eight that have lost a table's worth of players, so that one breaks."""
    return Room(draw(24, 8, seed), (), Weights(), seed).with_random_busts(8)
