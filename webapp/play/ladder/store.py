"""The database table of each player's best stars and number of tries on each ladder level."""

import sqlalchemy as sa

from webapp.db.database import Connection, upsert
from webapp.db.player_rows import before_merge, holds_player
from webapp.db.schema import metadata
from webapp.play.games.store import games

# The first move on a level adds a row, which stays when that level's games are deleted.
ladder_progress = sa.Table(
    "ladder_progress",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("level", sa.Integer, primary_key=True),
    sa.Column("stars", sa.Integer, nullable=False),  # the best so far
    sa.Column("tries", sa.Integer, nullable=False),  # boards begun
    sa.Column("updated_at", sa.Double, nullable=False),
    sa.Index(None, "level", "stars"),
)
holds_player(ladder_progress.c.player, export=("level", "stars", "tries", "updated_at"))


def add_result(
    connection: Connection, player: str, level: int, stars: int, tries: int, now: float
) -> None:
    """Add `tries` to the player's number of attempts at a ladder level, and record `stars`.

    The stored stars are replaced only if `stars` is higher.
    """
    held = ladder_progress.c
    row = {"player": player, "level": level, "stars": stars, "tries": tries, "updated_at": now}
    best = sa.case((held.stars < stars, stars), else_=held.stars)
    connection.execute(
        upsert(connection, ladder_progress)
        .values(row)
        .on_conflict_do_update(
            index_elements=["player", "level"],
            set_={"stars": best, "tries": held.tries + tries, "updated_at": now},
        )
    )


def stars_of(connection: Connection, player: str) -> dict[int, int]:
    """Return the player's best stars by level number, for the levels that they have begun."""
    query = sa.select(*ladder_progress.c["level", "stars"]).where(
        ladder_progress.c.player == player
    )
    return {row.level: row.stars for row in connection.execute(query)}


def climbers(connection: Connection) -> dict[int, tuple[int, int]]:
    """Map each ladder level's number to how many players began it and how many passed it.

    Passing means earning at least one star.
    """
    level, stars = ladder_progress.c["level", "stars"]
    query = sa.select(level, sa.func.count(), sa.func.count().filter(stars > 0)).group_by(level)
    return {number: (began, passed) for number, began, passed in connection.execute(query)}


def latest_game(connection: Connection, player: str, level: int, roster_key: str) -> str | None:
    """Return the id of the player's newest game of this ladder level and roster, or None."""
    query = sa.select(games.c.id).where(
        games.c.player == player, games.c.level == level, games.c.roster_key == roster_key
    )
    return connection.execute(query.order_by(games.c.created_at.desc()).limit(1)).scalar()


@before_merge
def _keep_best_stars(connection: Connection, kept: str, merged: str) -> None:
    """Add the ladder progress of player `merged` to that of player `kept`, as the two merge.

    Each level keeps the better stars and the sum of the tries.
    """
    theirs = ladder_progress.select().where(ladder_progress.c.player == merged)
    ours = ladder_progress.select().where(ladder_progress.c.player == kept)
    own = {row.level: row.updated_at for row in connection.execute(ours)}
    for row in connection.execute(theirs).all():
        updated_at = max(row.updated_at, own.get(row.level, 0))
        add_result(connection, kept, row.level, row.stars, row.tries, updated_at)
