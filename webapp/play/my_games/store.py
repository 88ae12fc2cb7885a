"""A player's games, newest first. A page reads a few short runs of indexes, however deep it is."""

from enum import StrEnum, auto
from typing import NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.play.games.store import Status, games
from webapp.play.versus.store import Opponent


class Shelf(StrEnum):
    INVITATIONS = auto()
    UNFINISHED = auto()
    CHALLENGES = auto()
    FINISHED = auto()


class Listed(NamedTuple):
    """A game's place in the order, which no move changes."""

    created_at: float
    id: str


_DEALT, _WAITING = games.c.status == Status.DEALT, games.c.waiting_for.is_not(None)
# Any visit deals a board, so an untouched one is unfinished only if a friend sits at it.
_RUNS: dict[Shelf | None, list[sa.ColumnElement[bool]]] = {
    None: [games.c.status == status for status in Status],
    Shelf.INVITATIONS: [_DEALT & _WAITING],
    Shelf.UNFINISHED: [
        games.c.status == Status.PLAYING,
        _DEALT & ~_WAITING & (games.c.opponent == Opponent.FRIEND),
    ],
    Shelf.CHALLENGES: [games.c.challenge_id.is_not(None)],
    Shelf.FINISHED: [games.c.status == Status.OVER],
}


def newest(
    connection: Connection, player: str, shelf: Shelf | None, before: Listed | None, limit: int
) -> list[Listed]:
    """Without a shelf, of all the games in which the player has a seat."""
    order = games.c.created_at, games.c.id
    query = sa.select(*order).order_by(*(column.desc() for column in order)).limit(limit)
    query = query.where(~games.c.of_draft)
    if before:
        query = query.where(games.c.created_at <= before.created_at, sa.tuple_(*order) < before)
    seats = [games.c.player] if shelf == Shelf.CHALLENGES else [games.c.player, games.c.guest]
    found = [
        Listed(*row)
        for seat in seats
        for run in _RUNS[shelf]
        for row in connection.execute(query.where(seat == player, run))
    ]
    return sorted(found, reverse=True)[:limit]
