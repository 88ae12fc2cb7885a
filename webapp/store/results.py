"""Finished games, for challenges and statistics. Each query reads a bounded run of one index."""

from dataclasses import dataclass

import sqlalchemy as sa

from webapp.game.view import share_of
from webapp.store.database import Connection
from webapp.store.games import games
from webapp.store.nicknames import name_of


@dataclass(frozen=True)
class Outcome:
    id: str
    player: str
    over: bool
    score: int
    target: int
    turns: int
    assisted: bool
    opponent: str | None
    winner: int | None
    nickname: str | None

    @property
    def share(self) -> int:
        return share_of(self.score, self.target)


_OUTCOMES = sa.select(
    games.c.id,
    games.c.player,
    games.c.status == "over",
    *games.c["score", "target", "turns", "assisted", "opponent", "winner"],
    name_of(games.c.player),
)


def of_game(connection: Connection, game_id: str) -> list[Outcome]:
    return _read(connection, _OUTCOMES.where(games.c.id == game_id))


def of_challenge(connection: Connection, challenge_id: str, limit: int) -> list[Outcome]:
    """Oldest first, so the challenger's own game leads."""
    query = _OUTCOMES.where(games.c.challenge_id == challenge_id).order_by(games.c.created_at)
    return _read(connection, query.limit(limit))


def of_player(connection: Connection, player: str, mode: str, limit: int) -> list[Outcome]:
    """Newest first."""
    query = _OUTCOMES.where(games.c.player == player, games.c.mode == mode)
    return _read(connection, query.order_by(games.c.created_at.desc()).limit(limit))


def of_guest(connection: Connection, player: str, limit: int) -> list[Outcome]:
    query = _OUTCOMES.where(games.c.guest == player)
    return _read(connection, query.order_by(games.c.created_at.desc()).limit(limit))


def open_challenge(connection: Connection, game_id: str, challenge_id: str) -> None:
    """A game keeps the first challenge that it is given."""
    unshared = (games.c.id == game_id) & games.c.challenge_id.is_(None)
    connection.execute(games.update().where(unshared).values(challenge_id=challenge_id))


def _read(connection: Connection, query: sa.Executable) -> list[Outcome]:
    return [Outcome(*row) for row in connection.execute(query)]
