"""Database storage for the daily game, in which everyone plays the same cards for a leaderboard.

It holds each day's board and each player's ranked attempt at it. Days are stored as text,
YYYY-MM-DD.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import starmap
from typing import Any

import sqlalchemy as sa

from webapp.db.database import Connection, upsert
from webapp.db.player_rows import before_erase, before_merge, holds_player
from webapp.db.schema import metadata
from webapp.game.board import Board
from webapp.game.roster import Roster
from webapp.play.games.store import Status, StoredGame, decode_board, encode_board, games
from webapp.play.nicknames.store import name_of
from webapp.play.results.store import Result

RANKED_BY = "shortfall", "over_par", "moves"  # the columns that hold a `Result.rank_key`

dailies = sa.Table(
    "dailies",
    metadata,
    sa.Column("day", sa.Text, primary_key=True),
    sa.Column("roster_key", sa.ForeignKey("rosters.key"), nullable=False),
    sa.Column("revision_id", sa.ForeignKey("revisions.id"), nullable=False),
    sa.Column("board", sa.Text, nullable=False),
    sa.Column("swap_round", sa.Boolean, nullable=False, server_default=sa.false()),
)

# Made by the first move. It outlives its game, so expiry cannot give a second attempt.
attempts = sa.Table(
    "daily_attempts",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("day", sa.ForeignKey("dailies.day"), primary_key=True),
    sa.Column("game_id", sa.Text, nullable=False),
    sa.Column("target", sa.Integer, nullable=False),
    sa.Column("started_at", sa.Double),  # null if an older attempt's game has expired
    # The rest is filled in at the end. With points short of the target, one index is the ranking.
    sa.Column("shortfall", sa.Integer),
    sa.Column("turns", sa.Integer),
    sa.Column("finished_at", sa.Double),
    sa.Column("over_par", sa.Integer, nullable=False, server_default="0"),  # 0 where it has none
    sa.Column("swaps", sa.Integer, nullable=False, server_default="0"),
    sa.Column("moves", sa.Integer, nullable=False, server_default="0"),  # turns and swaps
    sa.Column("assisted", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("ix_daily_attempts_ranking", "day", *RANKED_BY, "finished_at"),
)
holds_player(
    attempts.c.player,
    export=("day", "game_id", "target", *RANKED_BY, "assisted", "started_at", "finished_at"),
)

# How many had each result, so that a rank costs the same however many have played.
tallies = sa.Table(
    "daily_results",
    metadata,
    sa.Column("day", sa.ForeignKey("dailies.day"), primary_key=True),
    *(sa.Column(name, sa.Integer, primary_key=True) for name in RANKED_BY),
    sa.Column("players", sa.Integer, nullable=False),
)


@dataclass(frozen=True)
class DailyDeal:
    roster_key: str
    revision_id: str
    board: Board
    swap_round: bool  # days that were dealt before it existed keep the rules of Tactics


@dataclass(frozen=True)
class DailyResult(Result):
    day: str


_RESULTS = (
    sa.select(
        *attempts.c["game_id", "player"],
        attempts.c.target - attempts.c.shortfall,
        *attempts.c["target", "turns", "swaps"],
        sa.case((dailies.c.swap_round & (attempts.c.shortfall == 0), attempts.c.over_par)),
        attempts.c.assisted,
        name_of(attempts.c.player),
        attempts.c.day,
    )
    .join_from(attempts, dailies)
    .where(attempts.c.shortfall.is_not(None))
)


def load_deal(
    connection: Connection, day: str, roster_of: Callable[[str], Roster]
) -> DailyDeal | None:
    row = connection.execute(dailies.select().where(dailies.c.day == day)).first()
    if row is None:
        return None
    board = decode_board(row.board, roster_of(row.revision_id))
    return DailyDeal(row.roster_key, row.revision_id, board, row.swap_round)


def has_swap_round(connection: Connection, day: str) -> bool:
    """Say whether the rules of the Daily for `day` include the swap round.

    Every new Daily includes it, so return True if that day has no board yet.
    """
    query = sa.select(dailies.c.swap_round).where(dailies.c.day == day)
    return connection.execute(query).scalar() is not False


def is_dealt(connection: Connection, day: str) -> bool:
    return bool(connection.execute(sa.select(dailies.c.day).where(dailies.c.day == day)).first())


def offer_deal(connection: Connection, day: str, deal: DailyDeal) -> None:
    """Store `deal` as the board that everyone plays on `day`, unless that day already has one."""
    row = {**vars(deal), "day": day, "board": encode_board(deal.board)}
    connection.execute(upsert(connection, dailies).on_conflict_do_nothing(), row)


def attempted_game(connection: Connection, player: str, day: str) -> str | None:
    query = sa.select(attempts.c.game_id).where(attempts.c.player == player, attempts.c.day == day)
    return connection.execute(query).scalar()


def unfinished_ranked_game(connection: Connection, player: str, day: str) -> str | None:
    unfinished = sa.select(games.c.id).where(
        games.c.player == player, games.c.day == day, games.c.ranked, games.c.status != Status.OVER
    )
    return connection.execute(unfinished.limit(1)).scalar()


def begin_attempt(connection: Connection, stored: StoredGame) -> bool:
    """Record the game `stored` as its player's one attempt at that day's leaderboard.

    Return True if it was recorded, or False if the player already has an attempt for that day.
    """
    statement = upsert(connection, attempts).values(
        player=stored.player,
        day=stored.day,
        game_id=stored.id,
        target=stored.game.board.target,
        started_at=stored.updated_at,
    )
    added = connection.execute(statement.on_conflict_do_nothing().returning(attempts.c.day))
    return added.first() is not None


def finish_attempt(connection: Connection, stored: StoredGame) -> None:
    """Record the result of the finished game `stored` on its day's leaderboard.

    Also add one to the count of players who got exactly this result on that day.
    """
    game = stored.game
    ranking = {
        "shortfall": game.board.target - game.score,
        "over_par": game.over_par or 0,
        "moves": len(game.turns) + game.swaps,
    }
    details = {"turns": len(game.turns), "swaps": game.swaps, "assisted": stored.assisted}
    own = (attempts.c.player == stored.player) & (attempts.c.day == stored.day)
    finished = attempts.update().where(own).values(finished_at=stored.updated_at)
    connection.execute(finished.values(ranking | details))
    connection.execute(
        upsert(connection, tallies)
        .values(day=stored.day, players=1, **ranking)
        .on_conflict_do_update(
            index_elements=["day", *RANKED_BY], set_={"players": tallies.c.players + 1}
        )
    )


def best_results(connection: Connection, day: str, limit: int) -> list[DailyResult]:
    order = *attempts.c[RANKED_BY], attempts.c.finished_at
    query = _RESULTS.where(attempts.c.day == day).order_by(*order).limit(limit)
    return list(starmap(DailyResult, connection.execute(query)))


def results_of(connection: Connection, player: str) -> list[DailyResult]:
    """List the player's leaderboard results in the Daily, oldest first.

    Only one attempt a day counts for the leaderboard, so there is at most one result a day.
    """
    query = _RESULTS.where(attempts.c.player == player).order_by(attempts.c.day)
    return list(starmap(DailyResult, connection.execute(query)))


def count_players(connection: Connection, day: str, ahead_of: DailyResult | None = None) -> int:
    query = sa.select(sa.func.sum(tallies.c.players)).where(tallies.c.day == day)
    if ahead_of:
        query = query.where(sa.tuple_(*tallies.c[RANKED_BY]) < ahead_of.rank_key)
    return connection.execute(query).scalar() or 0


@before_merge
def _keep_first_attempts(connection: Connection, kept: str, merged: str) -> None:
    """Keep only the first Daily attempt of each day when two players are merged.

    This runs just before player `merged` becomes part of player `kept`. If both played
    on the same day, the later attempt is removed from the leaderboard. Its game remains,
    but no longer counts as ranked.

    Also delete unstarted ranked games that could give the player a second attempt.
    """
    both = attempts.select().where(attempts.c.player.in_((kept, merged)))
    days = set()
    for attempt in connection.execute(both.order_by(attempts.c.started_at.nulls_last())).all():
        if attempt.day in days:
            _withdraw(connection, attempt)
            unranked = games.update().where(games.c.id == attempt.game_id)
            connection.execute(unranked.values(ranked=False))
        days.add(attempt.day)
    # A ranked board that was only dealt would be a second attempt. The next visit deals anew.
    begun = both.with_only_columns(attempts.c.day)
    spare = (games.c.player == merged) | ((games.c.player == kept) & games.c.day.in_(begun))
    connection.execute(games.delete().where(spare, games.c.ranked, games.c.status == Status.DEALT))


@before_erase
def _withdraw_attempts(connection: Connection, player: str) -> None:
    for attempt in connection.execute(attempts.select().where(attempts.c.player == player)).all():
        _withdraw(connection, attempt)


def _withdraw(connection: Connection, attempt: sa.Row[Any]) -> None:
    """Delete one attempt at a Daily, so that it no longer counts for the leaderboard.

    `attempt` is a row of the `attempts` table. If the attempt was finished, also
    subtract one from the stored count of players who got the same result that day.
    """
    own = attempts.c.player == attempt.player, attempts.c.day == attempt.day
    connection.execute(attempts.delete().where(*own))
    if attempt.shortfall is not None:
        alike = [tallies.c[name] == getattr(attempt, name) for name in ("day", *RANKED_BY)]
        connection.execute(tallies.update().where(*alike).values(players=tallies.c.players - 1))
