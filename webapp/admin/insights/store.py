"""Queries for the admin's usage statistics, such as the numbers of games and players per day.

They read summary tables, and never the games themselves.
"""

from typing import NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.play.games.tallies.store import WITH_SWAPS, day_tallies, share_tallies
from webapp.play.ladder.store import ladder_progress
from webapp.rosters.store import revisions


class Day(NamedTuple):
    day: str
    players: int = 0
    returning_players: int = 0  # who began a game on an earlier day too
    games: int = 0
    finished: int = 0


class ShareCount(NamedTuple):
    roster_key: str
    revision: int
    mode: str
    share: int
    games: int
    at_par: int
    swap_round: bool


def days_since(connection: Connection, first: str) -> list[Day]:
    """Return the numbers of players and games for each day from the date `first` on, in order.

    Days on which no game was begun are left out.
    """
    day, players, newcomers, games, finished = day_tallies.c
    query = sa.select(day, players, players - newcomers, games, finished).where(day >= first)
    return [Day(*row) for row in connection.execute(query.order_by(day))]


def share_counts(connection: Connection) -> list[ShareCount]:
    """Count games by their final share (the score as a percentage of the target).

    Each record counts the games that have the same roster, revision, mode and share. Games
    with a swap round are counted separately from games without one. Unfinished games are
    counted under a share of -1 (`UNFINISHED`).
    """
    counted = share_tallies.c["mode", "share", "games", "at_par"]
    query = sa.select(*revisions.c["roster_key", "number"], *counted)
    query = query.join_from(share_tallies, revisions).where(share_tallies.c.games > 0)
    return [
        ShareCount(
            key,
            number,
            mode.removesuffix(WITH_SWAPS),
            share,
            games,
            at_par,
            mode.endswith(WITH_SWAPS),
        )
        for key, number, mode, share, games, at_par in connection.execute(query)
    ]


def highest_levels(connection: Connection) -> dict[int, int]:
    """Map each ladder level to the number of players who have got that far and no further.

    A player has got as far as a level once they have begun it, even without finishing it.
    """
    player, level = ladder_progress.c["player", "level"]
    tops = sa.select(sa.func.max(level).label("level")).group_by(player).subquery()
    query = sa.select(tops.c.level, sa.func.count()).group_by(tops.c.level)
    return dict(connection.execute(query).all())
