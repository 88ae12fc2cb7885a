"""Games between two friends: their seats, their rematches, and what their event streams read."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.db.player_rows import before_erase, before_merge, erased_player, is_erased
from webapp.game.rules import Mode
from webapp.play.games.store import Status, StoredGame, games


class Opponent(StrEnum):
    """In Versus: a level of the computer, a second player on one device, or a friend by link."""

    EASY = auto()
    NORMAL = auto()
    HARD = auto()
    LOCAL = auto()
    FRIEND = auto()


class Pulse(NamedTuple):
    """All that can change in a linked game, without its board or moves."""

    version: int
    over: bool
    waiting_for: int | None
    rematch_id: str | None
    updated_at: float


_PULSES = sa.select(
    games.c.id,
    games.c.version,
    games.c.status == Status.OVER,
    games.c.waiting_for,
    games.c.rematch_id,
    games.c.updated_at,
).where(games.c.id.in_(sa.bindparam("game_ids", expanding=True)))


def pulses(connection: Connection, game_ids: list[str]) -> dict[str, Pulse]:
    """Read the pulse of each of these games that exists."""
    rows = connection.execute(_PULSES, {"game_ids": game_ids})
    return {row[0]: Pulse(*row[1:]) for row in rows}


def fill_seat(connection: Connection, game_id: str, guest: str, now: float) -> None:
    """Begin a game that is waiting for a friend. Of two who race, the first keeps the seat."""
    waiting = (games.c.id == game_id) & games.c.waiting_for.is_not(None)
    seated = {"guest": guest, "waiting_for": None, "absent_seat": 1 - games.c.waiting_for}
    connection.execute(games.update().where(waiting).values(updated_at=now, **seated))


def delete(connection: Connection, game: StoredGame) -> bool:
    """False, with nothing changed, if someone has joined or moved since it was loaded."""
    if not connection.execute(games.delete().where(_unchanged(game))).rowcount:
        return False
    if game.guest:  # who had the other seat, if this was a rematch
        earlier = (games.c.player == game.guest) & (games.c.mode == Mode.VERSUS)
        unlinked = games.update().where(earlier, games.c.rematch_id == game.id)
        connection.execute(unlinked.values(rematch_id=None))
    return True


def link_rematch(connection: Connection, game: StoredGame, rematch_id: str) -> None:
    connection.execute(games.update().where(games.c.id == game.id).values(rematch_id=rematch_id))


def unfinished(connection: Connection, player: str, limit: int) -> list[str]:
    """The player's newest games for two that are still open, in either seat."""
    rows: list[Any] = []
    for seat in (games.c.player, games.c.guest):
        for status in (Status.DEALT, Status.PLAYING):
            latest = sa.select(games.c.id, games.c.updated_at).where(
                seat == player, games.c.status == status, games.c.opponent.is_not(None)
            )
            rows += connection.execute(latest.order_by(games.c.created_at.desc()).limit(limit))
    rows.sort(key=lambda row: -row.updated_at)
    return [row.id for row in rows[:limit]]


def _unchanged(game: StoredGame) -> sa.ColumnElement[bool]:
    same_seats = games.c.waiting_for.is_not_distinct_from(game.waiting_for)
    return (games.c.id == game.id) & (games.c.version == game.game.version) & same_seats


@before_merge
def _seat_one_player_twice(connection: Connection, kept: str, merged: str) -> None:
    """Turn the games between the two players into games for two on one device."""
    between = games.c.player.in_((kept, merged)), games.c.guest.in_((kept, merged))
    unlinked = dict.fromkeys(("guest", "waiting_for", "absent_seat", "rematch_id"))
    connection.execute(games.update().where(*between).values(opponent=Opponent.LOCAL, **unlinked))


@before_erase
def _leave_games_to_friends(connection: Connection, player: str) -> None:
    """Give up the player's seat in each game that a friend still has, so that the game stays."""
    for own, other in (games.c.player, games.c.guest), (games.c.guest, games.c.player):
        shared = games.update().where(own == player, other.is_not(None), ~is_erased(other))
        connection.execute(shared.values({own: erased_player(games.c.id)}))
