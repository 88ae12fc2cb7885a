"""The database tables and queries for the admin password and admin access tokens.

A token keeps an admin signed in, or lets someone set up the password. Only hashes of the password
and the tokens are stored.
"""

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.db.schema import metadata

admin_password = sa.Table(
    "admin_password",
    metadata,
    sa.Column("hash", sa.Text, primary_key=True),  # one row at most
)
admin_tokens = sa.Table(
    "admin_tokens",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("expires_at", sa.Double, nullable=False),
)


def password_hash(connection: Connection) -> str | None:
    return connection.scalar(admin_password.select())


def set_password_hash(connection: Connection, hashed: str) -> None:
    """Store the hash of a new admin password, and delete every admin access token.

    This signs out all admins, and cancels any link for setting up the password.
    """
    connection.execute(admin_tokens.delete())
    connection.execute(admin_password.delete())
    connection.execute(admin_password.insert().values(hash=hashed))


def add_token(connection: Connection, digest: str, now: float, seconds: float) -> None:
    connection.execute(admin_tokens.delete().where(admin_tokens.c.expires_at <= now))
    connection.execute(admin_tokens.insert().values(digest=digest, expires_at=now + seconds))


def has_token(connection: Connection, digest: str, now: float) -> bool:
    valid = (admin_tokens.c.digest == digest) & (admin_tokens.c.expires_at > now)
    return connection.execute(admin_tokens.select().where(valid)).first() is not None


def delete_token(connection: Connection, digest: str) -> None:
    connection.execute(admin_tokens.delete().where(admin_tokens.c.digest == digest))
