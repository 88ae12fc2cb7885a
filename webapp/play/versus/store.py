"""Games between two friends: their seats, their rematches, and what a poll reads."""

from typing import Any

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.game.rules import Mode
from webapp.play.games.store import Opponent, Pulse, Status, StoredGame, games

_PULSE = sa.select(
    games.c.version,
    games.c.status == Status.OVER,
    games.c.waiting_for,
    games.c.rematch_id,
    games.c.updated_at,
).where(games.c.id == sa.bindparam("game_id"), games.c.opponent == Opponent.FRIEND)


def pulse(connection: Connection, game_id: str) -> Pulse | None:
    row = connection.execute(_PULSE, {"game_id": game_id}).first()
    return Pulse(*row) if row else None


def fill_seat(connection: Connection, game_id: str, guest: str, now: float) -> None:
    """Begin a game that is waiting for a friend. Of two who race, the first keeps the seat."""
    waiting = (games.c.id == game_id) & games.c.waiting_for.is_not(None)
    seated = games.update().where(waiting).values(guest=guest, waiting_for=None, updated_at=now)
    connection.execute(seated)


def link_rematch(connection: Connection, game: StoredGame, rematch_id: str) -> None:
    connection.execute(games.update().where(games.c.id == game.id).values(rematch_id=rematch_id))


def unfinished(connection: Connection, player: str, limit: int) -> list[str]:
    """Among the player's latest games for two, in either seat, those still open; newest first."""
    rows: list[Any] = []
    for seated in (
        (games.c.player == player) & (games.c.mode == Mode.VERSUS),
        games.c.guest == player,
    ):
        latest = sa.select(games.c.id, games.c.status, games.c.updated_at).where(seated)
        rows += connection.execute(latest.order_by(games.c.created_at.desc()).limit(limit)).all()
    rows.sort(key=lambda row: -row.updated_at)
    return [row.id for row in rows if row.status != Status.OVER][:limit]
