"""Finished games, for challenges and statistics. Each query reads a bounded run of one index."""

from dataclasses import dataclass

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.game.view import share_of
from webapp.play.games.store import Status, games
from webapp.play.nicknames.store import name_of


@dataclass(frozen=True)
class Result:
    """What a place is given for."""

    game_id: str
    player: str
    score: int
    target: int
    turns: int
    assisted: bool
    nickname: str | None

    @property
    def share(self) -> int:
        return share_of(self.score, self.target)


@dataclass(frozen=True)
class GameRecord(Result):
    """A game that may not have ended."""

    over: bool
    opponent: str | None
    winner: int | None


_RECORDS = sa.select(
    *games.c["id", "player", "score", "target", "turns", "assisted"],
    name_of(games.c.player),
    games.c.status == Status.OVER,
    *games.c["opponent", "winner"],
)


def of_game(connection: Connection, game_id: str) -> list[GameRecord]:
    return _read(connection, _RECORDS.where(games.c.id == game_id))


def of_challenge(connection: Connection, challenge_id: str, limit: int) -> list[GameRecord]:
    """Oldest first, so the challenger's own game leads."""
    query = _RECORDS.where(games.c.challenge_id == challenge_id).order_by(games.c.created_at)
    return _read(connection, query.limit(limit))


def of_player(connection: Connection, player: str, mode: str, limit: int) -> list[GameRecord]:
    """Newest first, practice and levels aside."""
    query = _RECORDS.where(games.c.player == player, games.c.mode == mode)
    query = query.where(~games.c.practice, games.c.level.is_(None))
    return _read(connection, query.order_by(games.c.created_at.desc()).limit(limit))


def of_guest(connection: Connection, player: str, limit: int) -> list[GameRecord]:
    query = _RECORDS.where(games.c.guest == player)
    return _read(connection, query.order_by(games.c.created_at.desc()).limit(limit))


def open_challenge(connection: Connection, game_id: str, challenge_id: str) -> None:
    """A game keeps the first challenge that it is given."""
    unshared = (games.c.id == game_id) & games.c.challenge_id.is_(None)
    connection.execute(games.update().where(unshared).values(challenge_id=challenge_id))


def _read(connection: Connection, query: sa.Executable) -> list[GameRecord]:
    return [GameRecord(*row) for row in connection.execute(query)]
