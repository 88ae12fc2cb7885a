"""Matrices for the Hungarian stepper: typed, or taken from a room's plan."""

import re
import unicodedata
from dataclasses import dataclass

from webapp.core.errors import InputError, TooLarge
from webapp.core.seating import Weights
from webapp.core.seating.plan import pairing_costs
from webapp.labs.seating.limits import MATRIX_SIDE
from webapp.labs.seating.room import Room, draw

OPENING_SEED = 8  # five movers, and two adjustments

_NUMBER = re.compile(r"[+-]?(\d{1,9}(\.\d{0,4})?|\.\d{1,4})", re.ASCII)


@dataclass(frozen=True)
class Matrix:
    """From a room, the rows are `players` and the columns `seats`, as (table, seat)."""

    costs: list[list[float]]
    players: tuple[str, ...] = ()
    seats: tuple[tuple[int, int], ...] = ()


def typed(text: str) -> Matrix:
    """One row a line, or rows in brackets; numbers apart by spaces, commas or semicolons."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").replace("、", ",")
    lines = plain.replace("]", "\n").strip().splitlines()
    if len(lines) == 1 and re.search(r"\d[\s,]+[-+.\d]", plain):
        lines = lines[0].split(";")  # as in [1 2; 3 4]
    rows = [row for row in map(_words, lines) if row]
    if not rows:
        raise InputError("Type at least one number.", field="costs")
    if max(len(rows), *map(len, rows)) > MATRIX_SIDE:
        raise TooLarge(
            "A matrix can have at most %(limit)s rows and columns.",
            limit=MATRIX_SIDE,
            field="costs",
        )
    for i, row in enumerate(rows, 1):
        for j, word in enumerate(row, 1):
            if not _NUMBER.fullmatch(word):
                raise InputError(
                    "Row %(row)s, column %(column)s: “%(text)s” is not a number "
                    "of up to 9 digits and 4 decimal places.",
                    row=i,
                    column=j,
                    text=word[:20],
                    field="costs",
                )
    return Matrix([[float(word) for word in row] for row in rows])


def _words(line: str) -> list[str]:
    """Where other signs part the numbers, 1,000 or 1,5 is one word, to be refused and not split."""
    if re.search(r"\d[\s;]+[-+.\d]", line):
        return re.findall(r"(?:[^\s,;\[]|(?<=\d),(?=\d))+", line)
    return re.findall(r"[^\s,;\[]+", line)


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
