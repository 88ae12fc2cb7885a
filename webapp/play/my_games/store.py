"""Queries for a player's games. Each page costs the same, however deep it is."""

from enum import StrEnum, auto
from typing import NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.play.games.store import Status, games
from webapp.play.versus.store import Opponent


class Shelf(StrEnum):
    """One of the lists in My games."""

    INVITATIONS = auto()
    UNFINISHED = auto()
    CHALLENGES = auto()
    FINISHED = auto()


class SortedBy(StrEnum):
    """The time that a list is sorted by, as the name of its column."""

    DEAL = "created_at"  # no move changes it, so a program that reads every page misses no game
    LAST_MOVE = "updated_at"


class Listed(NamedTuple):
    """A game's place in a list."""

    time: float
    id: str


_DEALT, _WAITING = games.c.status == Status.DEALT, games.c.waiting_for.is_not(None)
# A partial index is used only if the query names its value, and not a parameter.
_PLAYING = games.c.status == sa.literal_column(f"'{Status.PLAYING}'")
_OVER = games.c.status == sa.literal_column(f"'{Status.OVER}'")
# Each condition is a query of its own, so that each can follow an index.
_CONDITIONS: dict[Shelf | None, list[sa.ColumnElement[bool]]] = {
    None: [games.c.status == status for status in Status],
    Shelf.INVITATIONS: [_DEALT & _WAITING],
    # Any visit deals a board, so an untouched one is unfinished only if a friend sits at it.
    Shelf.UNFINISHED: [
        _PLAYING,
        _DEALT & ~_WAITING & (games.c.opponent == Opponent.FRIEND),
    ],
    Shelf.CHALLENGES: [games.c.challenge_id.is_not(None)],
    Shelf.FINISHED: [_OVER],
}


def newest(
    connection: Connection,
    player: str,
    shelf: Shelf | None,
    before: Listed | None,
    limit: int,
    order: SortedBy = SortedBy.DEAL,
) -> list[Listed]:
    """List the player's games on one shelf, or on any, newest first and older than `before`.

    Games on a draft and games in a series are left out.
    """
    time = games.c[order]
    query = sa.select(time, games.c.id).order_by(time.desc(), games.c.id.desc()).limit(limit)
    query = query.where(~games.c.of_draft, games.c.series.is_(None))
    if before:
        query = query.where(time <= before.time, sa.tuple_(time, games.c.id) < before)
    seats = [games.c.player] if shelf == Shelf.CHALLENGES else [games.c.player, games.c.guest]
    found = [
        Listed(*row)
        for seat in seats
        for condition in _CONDITIONS[shelf]
        for row in connection.execute(query.where(seat == player, condition))
    ]
    return sorted(found, reverse=True)[:limit]
