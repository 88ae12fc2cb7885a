"""The database tables and queries for Runs.

A Run is a series of ever harder boards, which a player starts with three lives. Each
board is stored elsewhere as an ordinary game. These tables hold that game's id and
whether the board was solved.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.db.player_rows import before_merge, holds_player
from webapp.db.schema import metadata

LIVES = 3

runs = sa.Table(
    "runs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, nullable=False),
    sa.Column("roster_key", sa.ForeignKey("rosters.key"), nullable=False),
    sa.Column("solved", sa.Integer, nullable=False),  # boards so far
    sa.Column("over", sa.Boolean, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Index(None, "player", "created_at"),
)
run_boards = sa.Table(
    "run_boards",
    metadata,
    sa.Column("run_id", sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),  # from 1
    sa.Column("game_id", sa.Text, nullable=False),  # no foreign key: an idle game is deleted
    sa.Column("solved", sa.Boolean),  # None while it is in play
)


class RunBoard(NamedTuple):
    """One board of a Run, and whether it was solved."""

    number: int
    game_id: str
    solved: bool | None  # None until the board has ended


@dataclass(frozen=True)
class Run:
    """One player's Run, in progress or over, with the boards dealt so far."""

    boards: tuple[RunBoard, ...]  # in order; there is always at least one
    id: str
    player: str
    roster_key: str
    solved: int
    over: bool  # its lives are gone, or the player has ended it
    created_at: float

    @property
    def lives(self) -> int:
        return self.lives_after(len(self.boards))

    def lives_after(self, number: int) -> int:
        """Return how many lives the player had left after board `number`, counted from 1.

        Each board that ended unsolved costs one life.
        """
        return LIVES - sum(board.solved is False for board in self.boards[:number])

    @property
    def in_play(self) -> RunBoard | None:
        """Return the board that the player is currently playing in this Run.

        Return None if the Run is over, or if its latest board has ended and the next is not dealt
        yet.
        """
        return self.boards[-1] if self.boards[-1].solved is None and not self.over else None


def insert(connection: Connection, run_id: str, player: str, roster_key: str, now: float) -> None:
    row = {"id": run_id, "player": player, "roster_key": roster_key, "created_at": now}
    connection.execute(runs.insert().values(**row, solved=0, over=False))


def add_board(connection: Connection, run_id: str, number: int, game_id: str) -> None:
    connection.execute(run_boards.insert().values(run_id=run_id, number=number, game_id=game_id))


def end_board(connection: Connection, run_id: str, game_id: str, solved: bool) -> None:
    """Record whether the player solved one board of a Run.

    An unsolved board costs the player a life, and losing the last life ends the Run. Do nothing if
    this board's result is already recorded.
    """
    of_run, this_run = run_boards.c.run_id == run_id, runs.c.id == run_id
    in_play = of_run, run_boards.c.game_id == game_id, run_boards.c.solved.is_(None)
    if not connection.execute(run_boards.update().where(*in_play).values(solved=solved)).rowcount:
        return
    if solved:
        connection.execute(runs.update().where(this_run).values(solved=runs.c.solved + 1))
    elif connection.scalar(sa.select(sa.func.count()).where(of_run, ~run_boards.c.solved)) == LIVES:
        end(connection, run_id)


def end(connection: Connection, run_id: str) -> None:
    connection.execute(runs.update().where(runs.c.id == run_id).values(over=True))


def load(connection: Connection, run_id: str) -> Run | None:
    return next(iter(_read(connection, runs.select().where(runs.c.id == run_id))), None)


def unfinished(connection: Connection, player: str) -> Run | None:
    """Load the player's unfinished Run, or return None if they have none.

    A player never has more than one unfinished Run.
    """
    query = runs.select().where(runs.c.player == player, ~runs.c.over)
    return next(iter(_read(connection, query)), None)


def latest(connection: Connection, player: str, limit: int) -> list[Run]:
    """Load the player's latest Runs, the newest first."""
    query = runs.select().where(runs.c.player == player).order_by(runs.c.created_at.desc())
    return _read(connection, query.limit(limit))


def totals(connection: Connection, player: str, before: float | None = None) -> tuple[int, int]:
    """Return how many Runs the player has begun, and the most boards solved in any one of them.

    If the timestamp `before` is given, only Runs that began before it count.
    """
    best = sa.func.coalesce(sa.func.max(runs.c.solved), 0)
    query = sa.select(sa.func.count(), best).where(runs.c.player == player)
    if before is not None:
        query = query.where(runs.c.created_at < before)
    count, most = connection.execute(query).one()
    return count, most


def _read(connection: Connection, query: sa.Select[Any]) -> list[Run]:
    """Load the Runs that `query` selects, newest first, each with its boards.

    Runs and boards are read in a single SQL statement, so that a move made meanwhile cannot leave
    the two out of step.
    """
    chosen = query.subquery()
    joined = sa.select(chosen, *run_boards.c["number", "game_id", "solved"]).join(run_boards)
    found: dict[tuple[Any, ...], list[RunBoard]] = {}
    order = chosen.c.created_at.desc(), run_boards.c.number
    for *run, number, game_id, solved in connection.execute(joined.order_by(*order)):
        found.setdefault(tuple(run), []).append(RunBoard(number, game_id, solved))
    return [Run(tuple(boards), *run) for run, boards in found.items()]


def _export(connection: Connection, player: str) -> Iterator[dict[str, Any]]:
    for run in _read(connection, runs.select().where(runs.c.player == player)):
        row = {name: value for name, value in vars(run).items() if name != "player"}
        yield row | {"boards": [board._asdict() for board in run.boards]}


holds_player(runs.c.player, export=_export)


@before_merge
def _keep_one_run_going(connection: Connection, kept: str, merged: str) -> None:
    """Leave at most one unfinished Run when the players `kept` and `merged` become one.

    If each has an unfinished Run, end the Run with fewer boards solved. On a tie, end
    the older Run. The ended Run stays in the player's history.
    """
    query = sa.select(runs.c.id).where(runs.c.player.in_((kept, merged)), ~runs.c.over)
    ranked = connection.scalars(query.order_by(runs.c.solved.desc(), runs.c.created_at.desc()))
    for run_id in ranked.all()[1:]:
        end(connection, run_id)
