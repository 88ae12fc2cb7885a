"""The database table and queries for the counters that enforce rate limits.

Each counter expires a set number of seconds after it starts.
"""

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.db.schema import metadata

counters = sa.Table(
    "counters",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("count", sa.Integer, nullable=False),
    sa.Column("expires_at", sa.Double, nullable=False, index=True),
)

# Plain SQL that suits both engines: every new game runs it, and building it would cost more.
_ADD = sa.text("""
    INSERT INTO counters (key, count, expires_at) VALUES (:key, :amount, :until)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN counters.expires_at <= :now THEN 0 ELSE counters.count END + :amount,
        expires_at = CASE WHEN counters.expires_at <= :now THEN :until ELSE counters.expires_at END
    RETURNING count, expires_at
""")


def add(
    connection: Connection, key: str, now: float, seconds: float, amount: int = 1
) -> tuple[int, float]:
    """Add `amount` to a counter, and return its new count and the time at which it expires.

    A counter that is new or has expired starts from zero, and expires `seconds` from now.
    """
    values = {"key": key, "amount": amount, "now": now, "until": now + seconds}
    count, expires_at = connection.execute(_ADD, values).one()
    return count, expires_at


def count(connection: Connection, key: str, now: float) -> int:
    query = sa.select(counters.c.count).where(counters.c.key == key, counters.c.expires_at > now)
    return connection.scalar(query) or 0


def reset(connection: Connection, key: str) -> None:
    connection.execute(counters.delete().where(counters.c.key == key))


def delete_expired(connection: Connection, now: float) -> None:
    """Delete expired counters, except those that another transaction has locked."""
    expired = sa.select(counters.c.key).where(counters.c.expires_at <= now)
    unlocked = expired.with_for_update(skip_locked=True)
    connection.execute(counters.delete().where(counters.c.key.in_(unlocked)))
