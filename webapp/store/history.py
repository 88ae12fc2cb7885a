"""What the admin looks back on: a roster's revisions, and how much each roster is played."""

from dataclasses import dataclass
from itertools import starmap

import sqlalchemy as sa

from webapp.store.database import Connection
from webapp.store.games import games
from webapp.store.rosters import revisions, rosters, weapons


@dataclass(frozen=True)
class Revision:
    id: str
    number: int
    note: str
    created_at: float
    weapons: int  # in play


@dataclass(frozen=True)
class Activity:
    roster_key: str
    mode: str
    played: int  # games with at least one move
    finished: int
    shares: float  # the sum of score / target over the finished ones


def revisions_of(connection: Connection, key: str) -> list[Revision]:
    """The newest first."""
    in_play = (weapons.c.revision_id == revisions.c.id) & ~weapons.c.retired
    count = sa.select(sa.func.count()).where(in_play).scalar_subquery()
    query = sa.select(*revisions.c["id", "number", "note", "created_at"], count)
    query = query.where(revisions.c.roster_key == key).order_by(revisions.c.number.desc())
    return list(starmap(Revision, connection.execute(query)))


def set_offered(connection: Connection, key: str, offered: bool) -> None:
    connection.execute(rosters.update().where(rosters.c.key == key).values(offered=offered))


def activity(connection: Connection) -> list[Activity]:
    over = games.c.status == "over"
    share = sa.cast(games.c.score, sa.Double) / games.c.target
    query = (
        sa.select(
            *games.c["roster_key", "mode"],
            sa.func.count(),
            sa.func.count().filter(over),
            sa.func.coalesce(sa.func.sum(share).filter(over), 0),
        )
        .where(games.c.status != "dealt")
        .group_by(*games.c["roster_key", "mode"])
    )
    return list(starmap(Activity, connection.execute(query)))
