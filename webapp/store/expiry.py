"""Deleting games that nobody will come back to. Finished games always stay."""

import sqlalchemy as sa

from webapp.store.database import Connection
from webapp.store.games import Status, games

# One sweep holds the write lock, so a backlog is worked off in parts.
BATCH = 500


def delete_idle(connection: Connection, status: str, before: float) -> None:
    idle = (games.c.status == status) & (games.c.updated_at < before)
    batch = sa.select(games.c.id).where(idle).limit(BATCH)
    connection.execute(games.delete().where(games.c.id.in_(batch), idle))


def untouched_cutoff(connection: Connection, keep: int) -> float | None:
    """The age of the oldest among the `keep` newest games without a move, if there are so many."""
    newest_first = (
        sa.select(games.c.updated_at)
        .where(games.c.status == Status.DEALT)
        .order_by(games.c.updated_at.desc())
    )
    return connection.execute(newest_first.offset(keep - 1).limit(1)).scalar()
