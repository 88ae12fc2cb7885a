"""How much each roster is played."""

from dataclasses import dataclass
from itertools import starmap

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.play.games.store import Status, games


@dataclass(frozen=True)
class Activity:
    roster_key: str
    mode: str
    played: int  # games with at least one move
    finished: int
    shares: float  # the sum of score / target over the finished ones


def by_roster_and_mode(connection: Connection) -> list[Activity]:
    over = games.c.status == Status.OVER
    share = sa.cast(games.c.score, sa.Double) / games.c.target
    query = (
        sa.select(
            *games.c["roster_key", "mode"],
            sa.func.count(),
            sa.func.count().filter(over),
            sa.func.coalesce(sa.func.sum(share).filter(over), 0),
        )
        .where(games.c.status != Status.DEALT)
        .group_by(*games.c["roster_key", "mode"])
    )
    return list(starmap(Activity, connection.execute(query)))
