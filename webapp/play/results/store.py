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
    swaps: int
    over_par: int | None  # None without the swap round, and short of the target
    assisted: bool
    nickname: str | None

    @property
    def share(self) -> int:
        return share_of(self.score, self.target)

    @property
    def rank_key(self) -> tuple[int, int, int]:
        """Return what results are ranked by, the lowest first: score, par, and then moves."""
        return self.target - self.score, self.over_par or 0, self.turns + self.swaps


@dataclass(frozen=True)
class GameRecord(Result):
    """A game that may not have ended."""

    swap_round: bool
    over: bool
    opponent: str | None
    winner: int | None


_RECORDS = sa.select(
    *games.c["id", "player", "score", "target", "turns", "swaps", "over_par", "assisted"],
    name_of(games.c.player),
    games.c.swap_round,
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
    query = query.where(~games.c.practice, games.c.level.is_(None), games.c.series.is_(None))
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
