"""Database queries for games between friends: joining, rematches, cancelling and polling."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection, upsert
from webapp.db.player_rows import before_erase, before_merge, erased_player, is_erased
from webapp.db.schema import metadata
from webapp.game.rules import Mode
from webapp.play.games.store import Status, StoredGame, games


class Opponent(StrEnum):
    """Whom a player faces in a two-player game.

    It is the computer at one of three strengths, a second person at the same device, or a friend
    who joins by a link.
    """

    EASY = auto()
    NORMAL = auto()
    HARD = auto()
    LOCAL = auto()
    FRIEND = auto()


class CancelReason(StrEnum):
    """Why a game between friends was called off."""

    WITHDRAWN = auto()  # by whoever had invited the other
    DECLINED = auto()  # by whoever had been invited
    ABSENT = auto()  # after both had joined, one never flipped


class Cancellation(NamedTuple):
    """A record of why a game between friends was cancelled, and by whom.

    The game itself is deleted. The record lets anyone who opens the game's link be told what
    happened.
    """

    reason: str
    seat: int  # of the player who called it off
    previous_id: str | None  # if it was a rematch, the game that it followed


cancellations = sa.Table(
    "cancellations",
    metadata,
    sa.Column("game_id", sa.Text, primary_key=True),
    sa.Column("reason", sa.Text, nullable=False),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("previous_id", sa.Text),
    sa.Column("created_at", sa.Double, nullable=False, index=True),
)


class Pulse(NamedTuple):
    """A summary of a game between friends, polled to tell when its pages need a live update.

    It holds only the few database columns that show whether the game has changed.
    """

    version: int
    over: bool
    waiting_for: int | None
    rematch_id: str | None
    updated_at: float


_HAS_ERASED_PLAYER = is_erased(games.c.player) | is_erased(games.c.guest)
_PULSES = sa.select(
    games.c.id,
    games.c.version,
    games.c.status == Status.OVER,
    games.c.waiting_for,
    games.c.rematch_id,
    games.c.updated_at,
).where(games.c.id.in_(sa.bindparam("game_ids", expanding=True)))


def pulses(connection: Connection, game_ids: list[str]) -> dict[str, Pulse]:
    """Return {game id: `Pulse`} for these games, so that a caller can poll them for changes.

    A `Pulse` is a short summary of a game, such as its number of moves and whether it is
    over. Games that do not exist are left out.
    """
    rows = connection.execute(_PULSES, {"game_ids": game_ids})
    return {row[0]: Pulse(*row[1:]) for row in rows}


def fill_seat(connection: Connection, game_id: str, guest: str, now: float) -> None:
    """Begin a game that is waiting for a friend, with the player `guest` in the second seat.

    If the game is no longer waiting, nothing changes. So when two people join at once, the first
    keeps the seat.
    """
    waiting = (games.c.id == game_id) & games.c.waiting_for.is_not(None)
    seated = {"guest": guest, "waiting_for": None, "absent_seat": 1 - games.c.waiting_for}
    connection.execute(games.update().where(waiting).values(updated_at=now, **seated))


def delete(connection: Connection, game: StoredGame) -> bool:
    """Delete a game from the database, and return whether it was deleted.

    It is kept if someone has joined it or made a move since `game` was loaded.
    """
    return connection.execute(games.delete().where(_unchanged(game))).rowcount == 1


def link_rematch(connection: Connection, game: StoredGame, rematch_id: str) -> bool:
    """Record that the game `rematch_id` is the rematch of the finished `game`.

    Return True if it was recorded. Return False if either player has been erased, or if a
    player's id has changed since `game` was loaded, as it can in a merge.
    """
    same_players = games.c.player == game.player, games.c.guest == game.guest
    same = games.update().where(games.c.id == game.id, *same_players, ~_HAS_ERASED_PLAYER)
    return connection.execute(same.values(rematch_id=rematch_id)).rowcount == 1


def unlink_rematch(connection: Connection, rematch: StoredGame) -> str | None:
    """Unlink the game `rematch` from the game it follows, so a new rematch can be asked for.

    Return the id of that earlier game, or None if no game has `rematch` as its rematch.
    """
    # The players swap seats, and naming one of them lets the query use an index.
    earlier = games.c.player == rematch.guest, games.c.mode == Mode.VERSUS
    unlinked = games.update().where(*earlier, games.c.rematch_id == rematch.id)
    return connection.execute(unlinked.values(rematch_id=None).returning(games.c.id)).scalar()


def add_cancellation(
    connection: Connection, game_id: str, cancellation: Cancellation, now: float
) -> None:
    """Record why the game `game_id` was cancelled, replacing any earlier record for that id.

    One id can be cancelled twice. If a rematch is cancelled and then requested again, the
    new game reuses the cancelled game's id.
    """
    row = cancellation._asdict() | {"created_at": now}
    statement = upsert(connection, cancellations).values(game_id=game_id, **row)
    connection.execute(statement.on_conflict_do_update(index_elements=["game_id"], set_=row))


def delete_cancellations(connection: Connection, before: float) -> None:
    connection.execute(cancellations.delete().where(cancellations.c.created_at < before))


def cancellation(connection: Connection, game_id: str) -> Cancellation | None:
    query = sa.select(*cancellations.c[Cancellation._fields])
    row = connection.execute(query.where(cancellations.c.game_id == game_id)).first()
    return Cancellation(*row) if row else None


def unfinished(connection: Connection, player: str, limit: int) -> list[str]:
    """List up to `limit` ids of the player's unfinished two-player games, last played first.

    Both games that they started and games that they joined are included.
    """
    rows: list[Any] = []
    for seat in (games.c.player, games.c.guest):
        for status in (Status.DEALT, Status.PLAYING):
            latest = sa.select(games.c.id, games.c.updated_at).where(
                seat == player, games.c.status == status, games.c.opponent.is_not(None)
            )
            rows += connection.execute(latest.order_by(games.c.updated_at.desc()).limit(limit))
    rows.sort(key=lambda row: -row.updated_at)
    return [row.id for row in rows[:limit]]


def _unchanged(game: StoredGame) -> sa.ColumnElement[bool]:
    same_seats = games.c.waiting_for.is_not_distinct_from(game.waiting_for)
    return (games.c.id == game.id) & (games.c.version == game.game.version) & same_seats


@before_merge
def _seat_one_player_twice(connection: Connection, kept: str, merged: str) -> None:
    """Convert the games that `kept` and `merged` played against each other to one-device games.

    It runs just before these two players are merged into one. That player will hold both seats, as
    when two people take turns on one device.
    """
    between = games.c.player.in_((kept, merged)), games.c.guest.in_((kept, merged))
    unlinked = dict.fromkeys(("guest", "waiting_for", "absent_seat", "rematch_id"))
    connection.execute(games.update().where(*between).values(opponent=Opponent.LOCAL, **unlinked))


@before_erase
def _leave_games_to_friends(connection: Connection, player: str) -> None:
    """Make `player` anonymous in their games with friends, just before `player` is erased.

    Erasing a player deletes the games that hold their id. Replacing that id lets the friend
    keep the game. If the friend is already erased, the id is not replaced, so the game
    will be deleted.
    """
    for own, other in (games.c.player, games.c.guest), (games.c.guest, games.c.player):
        shared = games.update().where(own == player, other.is_not(None), ~is_erased(other))
        connection.execute(shared.values({own: erased_player(games.c.id)}))
