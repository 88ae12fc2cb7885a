"""The database tables and queries that keep running totals for the site's statistics.

There are two sets of totals: the number of players and games on each day, and the
number of games that reached each share of the target.

A game can continue after it has been counted. Suppose that it was counted with a share
of 80 and later reaches 100. The total for 80 then goes down by one, and the total for
100 goes up by one.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection, upsert
from webapp.db.player_rows import holds_player
from webapp.db.schema import metadata
from webapp.play.games.store import UNCOUNTED, Status, games

UNFINISHED = -1  # in place of a share
LADDER = "ladder"  # in place of a mode, since its levels borrow several
WITH_SWAPS = "+swaps"  # follows the mode of a game with the swap round, whose shares are higher

ShareKey = tuple[str, str, int]  # a revision's id, a mode and a share

day_tallies = sa.Table(
    "day_tallies",
    metadata,
    sa.Column("day", sa.Text, primary_key=True),
    *(
        sa.Column(name, sa.Integer, nullable=False)
        for name in ("players", "newcomers", "games", "finished")
    ),
)
player_days = sa.Table(
    "player_days",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("day", sa.Text, primary_key=True),
)
holds_player(player_days.c.player, export=("day",))
share_tallies = sa.Table(
    "share_tallies",
    metadata,
    sa.Column("revision_id", sa.ForeignKey("revisions.id"), primary_key=True),
    sa.Column("mode", sa.Text, primary_key=True),
    sa.Column("share", sa.Integer, primary_key=True),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("at_par", sa.Integer, nullable=False, server_default="0"),
)


class UncountedGame(NamedTuple):
    """A summary of a game whose latest moves have not yet been added to the site's statistics."""

    id: str
    version: int
    player: str
    guest: str | None
    revision_id: str
    mode: str
    started_at: float
    over: bool
    score: int
    target: int
    counted_share: int | None
    series: str | None
    swap_round: bool
    over_par: int | None

    @property
    def heading(self) -> str:
        """Return the category under which the statistics count this game.

        It is "party" or "run" for a game in a series, and "ladder" for a ladder level. For any
        other game it is the mode, such as "classic". If the game has the swap round, "+swaps"
        is appended, as in "classic+swaps".
        """
        mode = self.series.partition(":")[0] if self.series else self.mode
        return mode + WITH_SWAPS if self.swap_round else mode


_UNCOUNTED = (
    sa.select(
        *games.c["id", "version", "player", "guest", "revision_id"],
        sa.case((games.c.level.is_(None), games.c.mode), else_=LADDER),
        sa.func.coalesce(games.c.started_at, games.c.created_at),
        games.c.status == Status.OVER,
        *games.c["score", "target", "counted_share", "series", "swap_round", "over_par"],
    )
    .where(UNCOUNTED)
    .order_by(games.c.created_at)
)


def uncounted(connection: Connection, limit: int) -> list[UncountedGame]:
    """List up to `limit` games whose latest moves are not yet in the site's statistics.

    The oldest games come first. Games that another transaction has locked are skipped.
    """
    query = _UNCOUNTED.limit(limit).with_for_update(skip_locked=True)
    return list(map(UncountedGame._make, connection.execute(query)))


def any_uncounted(connection: Connection) -> bool:
    return connection.execute(_UNCOUNTED.limit(1)).first() is not None


def mark_counted(connection: Connection, shares: Mapping[UncountedGame, int]) -> None:
    rows = [
        {"game_id": game.id, "counted_version": game.version, "counted_share": share}
        for game, share in shares.items()
    ]
    connection.execute(games.update().where(games.c.id == sa.bindparam("game_id")), rows)


def first_days(connection: Connection, players: Collection[str]) -> dict[str, str]:
    """Map each of these players to the first day on which they played.

    Players with no day recorded in the daily statistics are left out.
    """
    query = sa.select(player_days.c.player, sa.func.min(player_days.c.day))
    query = query.where(player_days.c.player.in_(players)).group_by(player_days.c.player)
    return dict(connection.execute(query).all())


def add_player_days(connection: Connection, seen: Collection[tuple[str, str]]) -> list[str]:
    """Record who played on which day, from the (player, day) pairs in `seen`.

    Return the day of each pair that was not already stored, so a day may occur several times.
    """
    if not seen:
        return []
    insert = upsert(connection, player_days).on_conflict_do_nothing().returning(player_days.c.day)
    return list(connection.scalars(insert, [{"player": who, "day": day} for who, day in seen]))


def add_to_days(connection: Connection, counts: Mapping[str, Mapping[str, int]]) -> None:
    """Increase the site's stored counts of players and games for each day in `counts`.

    `counts` maps a day to {column name: amount to add}, such as `{"games": 3, "finished": 2}`.
    """
    zeros = {column.name: 0 for column in day_tallies.c}
    _add(connection, day_tallies, [{**zeros, **more, "day": day} for day, more in counts.items()])


def add_to_shares(
    connection: Connection, counts: Counter[ShareKey], at_par: Counter[ShareKey]
) -> None:
    """Update the statistics that count how many games reached each share of the target.

    Both counters are keyed by (roster revision id, game mode, share). `counts` gives the
    amount to add to the number of games, and may be negative. `at_par` gives the amount to
    add to the number of perfectly played games, those whose `Game.over_par` is 0.
    """
    columns = share_tallies.c.keys()
    rows = [dict(zip(columns, (*key, n, at_par[key]), strict=True)) for key, n in counts.items()]
    _add(connection, share_tallies, rows)


def _add(connection: Connection, table: sa.Table, rows: Sequence[Mapping[str, object]]) -> None:
    insert = upsert(connection, table)
    sums = {c.name: c + insert.excluded[c.name] for c in table.c if not c.primary_key}
    summing = insert.on_conflict_do_update(index_elements=table.primary_key.columns, set_=sums)
    connection.execute(summing, rows)
