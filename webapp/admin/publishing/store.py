"""Queries that list a roster's revisions, and set whether players can choose the roster."""

from dataclasses import dataclass
from itertools import starmap

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.rosters.store import revisions, rosters, weapons


@dataclass(frozen=True)
class Revision:
    id: str
    number: int
    note: str
    created_at: float
    weapons: int  # in play


def revisions_of(connection: Connection, key: str) -> list[Revision]:
    """List a roster's published revisions, the newest first."""
    in_play = (weapons.c.revision_id == revisions.c.id) & ~weapons.c.retired
    count = sa.select(sa.func.count()).where(in_play).scalar_subquery()
    query = sa.select(*revisions.c["id", "number", "note", "created_at"], count)
    query = query.where(revisions.c.roster_key == key, revisions.c.number > 0)
    query = query.order_by(revisions.c.number.desc())
    return list(starmap(Revision, connection.execute(query)))


def set_offered(connection: Connection, key: str, offered: bool) -> None:
    connection.execute(rosters.update().where(rosters.c.key == key).values(offered=offered))
    set_hidden(connection, key, not offered)


def set_hidden(connection: Connection, key: str, hidden: bool) -> None:
    connection.execute(rosters.update().where(rosters.c.key == key).values(hidden=hidden))
