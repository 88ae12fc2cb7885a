"""Uploaded pictures, by digest. None is ever deleted: old revisions and games still show it."""

from collections.abc import Mapping

import sqlalchemy as sa

from webapp.db.database import Connection, upsert
from webapp.db.schema import metadata

pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),  # WebP
)


def add(connection: Connection, contents: Mapping[str, bytes]) -> None:
    if rows := [{"digest": digest, "content": content} for digest, content in contents.items()]:
        connection.execute(upsert(connection, pictures).on_conflict_do_nothing(), rows)


def load(connection: Connection, digest: str) -> bytes | None:
    query = sa.select(pictures.c.content).where(pictures.c.digest == digest)
    content: bytes | None = connection.scalar(query)
    return content
