"""Counts within a window of time, shared by all servers."""

import sqlalchemy as sa

from webapp.store.database import Connection, upsert
from webapp.store.schema import metadata

counters = sa.Table(
    "counters",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("count", sa.Integer, nullable=False),
    sa.Column("expires_at", sa.Double, nullable=False, index=True),
)


def add_one(connection: Connection, key: str, now: float, seconds: float) -> tuple[int, float]:
    """The new count and the end of its window, which began with the first one counted."""
    expired = counters.c.expires_at <= now
    count, expires_at = connection.execute(
        upsert(connection, counters)
        .values(key=key, count=1, expires_at=now + seconds)
        .on_conflict_do_update(
            index_elements=["key"],
            set_={
                "count": sa.case((expired, 1), else_=counters.c["count"] + 1),
                "expires_at": sa.case((expired, now + seconds), else_=counters.c.expires_at),
            },
        )
        .returning(counters.c["count"], counters.c.expires_at)
    ).one()
    return count, expires_at


def reset(connection: Connection, key: str) -> None:
    connection.execute(counters.delete().where(counters.c.key == key))


def delete_expired(connection: Connection, now: float) -> None:
    connection.execute(counters.delete().where(counters.c.expires_at <= now))
