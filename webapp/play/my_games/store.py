"""The database query that lists a player's games, one page of results at a time.

Each page starts after the last game of the previous one, so the hundredth page is as quick to fetch
as the first.
"""

from enum import StrEnum, auto
from itertools import product, starmap
from typing import NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.play.games.store import Status, games
from webapp.play.versus.store import Opponent


class Shelf(StrEnum):
    """A category of a player's games, such as unfinished or finished ones.

    The "My games" page shows each category as a separate list.
    """

    INVITATIONS = auto()
    UNFINISHED = auto()
    CHALLENGES = auto()
    FINISHED = auto()


class SortedBy(StrEnum):
    """The column that games are sorted by: the time of the deal, or of the last move."""

    DEAL = "created_at"  # no move changes it, so a program that reads every page misses no game
    LAST_MOVE = "updated_at"


class Listed(NamedTuple):
    """A game's position in a player's list of games, which also serves as a paging cursor.

    `time` is the timestamp by which the list is sorted, and `id` is the game's id.
    """

    time: float
    id: str


_DEALT, _WAITING = games.c.status == Status.DEALT, games.c.waiting_for.is_not(None)
_IN_CHALLENGE = games.c.challenge_id.is_not(None)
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
    Shelf.CHALLENGES: [_IN_CHALLENGE],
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
    """Return the time and id of up to `limit` of the player's games, newest first.

    `order` chooses which time is used: that of the deal, or that of the last move. `shelf`
    picks one category of games, such as the unfinished ones. None picks all categories.

    `before` is None for the first page of results. For a later page, pass the last item of
    the previous page.

    Games that belong to a Party or a Run are left out. So are games dealt from a roster's
    unpublished draft.
    """
    seats = [games.c.player] if shelf == Shelf.CHALLENGES else [games.c.player, games.c.guest]
    found: list[Listed] = []
    for seat, condition in product(seats, _CONDITIONS[shelf]):
        time: sa.ColumnElement[float] = games.c[order]
        if order == SortedBy.LAST_MOVE and not _is_indexed_by_last_move(seat, condition):
            # These few games are sorted. The sum keeps the database off the index on status and
            # last move, which holds everyone's games.
            time += 0
        query = sa.select(time, games.c.id).order_by(time.desc(), games.c.id.desc()).limit(limit)
        query = query.where(seat == player, condition, ~games.c.of_draft, games.c.series.is_(None))
        if before:
            query = query.where(time <= before.time, sa.tuple_(time, games.c.id) < before)
        found += starmap(Listed, connection.execute(query))
    return sorted(found, reverse=True)[:limit]


def _is_indexed_by_last_move(seat: sa.Column[str], condition: sa.ColumnElement[bool]) -> bool:
    own = seat is games.c.player
    return condition is _OVER or (own and (condition is _PLAYING or condition is _IN_CHALLENGE))
