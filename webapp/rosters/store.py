"""The database tables and queries for rosters, their numbered revisions and uploaded pictures.

A revision is written once and never changed. No picture is ever deleted, because old revisions and
games still show it.
"""

import json
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

import sqlalchemy as sa

from webapp.db.database import Connection, upsert
from webapp.db.schema import metadata
from webapp.game.roster import SLOTS, Part, Roster, Slot, Weapon
from webapp.game.words import Words

rosters = sa.Table(
    "rosters",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("latest", sa.Integer, nullable=False),  # the number of the revision in play
    sa.Column("offered", sa.Boolean, nullable=False),  # to players
    sa.Column("is_default", sa.Boolean, nullable=False),
    # By the admin's choice. A roster that can deal no board is not offered either.
    sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false()),
)
revisions = sa.Table(
    "revisions",
    metadata,
    # Random, so that no cache can confuse two revisions, even across a restore.
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("roster_key", sa.ForeignKey("rosters.key"), nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("name_ja", sa.Text, nullable=False),
    sa.Column("fixed_points", sa.Text, nullable=False),  # JSON: points by kind
    sa.Column("note", sa.Text, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    # JSON: what the roster calls its cards and their parts.
    sa.Column("words", sa.Text, nullable=False, server_default="{}"),
    sa.UniqueConstraint("roster_key", "number"),
)
weapons = sa.Table(
    "weapons",
    metadata,
    sa.Column("revision_id", sa.ForeignKey("revisions.id"), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    *(
        sa.Column(name, sa.Text, nullable=False)
        for name in ("key", "name", "name_ja", "weapon_class", *SLOTS, "reskin_of")
    ),
    sa.Column("retired", sa.Boolean, nullable=False),
    sa.Column("picture", sa.Text, nullable=False, server_default=""),
)
parts = sa.Table(
    "parts",
    metadata,
    sa.Column("revision_id", sa.ForeignKey("revisions.id"), primary_key=True),
    sa.Column("slot", sa.Text, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    *(
        sa.Column(name, sa.Text, nullable=False)
        for name in ("key", "name", "name_ja", "colour", "glyph", "badge", "monogram", "picture")
    ),
    sa.Column("bonus", sa.Integer, nullable=False),
)


@dataclass(frozen=True)
class RosterHead:
    """A roster's summary: its key, whether players can choose it, and its latest revision."""

    key: str
    offered: bool
    is_default: bool
    revision_id: str
    number: int
    name: str
    name_ja: str
    hidden: bool  # by the admin's choice


_HEADS = (
    sa.select(
        *rosters.c["key", "offered", "is_default"],
        *revisions.c["id", "number", "name", "name_ja"],
        *rosters.c["hidden",],
    )
    .join_from(rosters, revisions)
    .where(revisions.c.number == rosters.c.latest)
    .order_by(rosters.c.key)
)


def heads(connection: Connection) -> list[RosterHead]:
    return [RosterHead(*row) for row in connection.execute(_HEADS)]


def add_revision(
    connection: Connection, key: str, roster: Roster, *, note: str, now: float, offered: bool = True
) -> str:
    """Publish `roster` as the next revision under `key`, and return the revision's id.

    A new `key` creates a new roster. `offered` sets whether players can choose it.
    """
    number = connection.execute(
        upsert(connection, rosters)
        .values(key=key, latest=1, offered=offered, is_default=False)
        .on_conflict_do_update(
            index_elements=["key"], set_={"latest": rosters.c.latest + 1, "offered": offered}
        )
        .returning(rosters.c.latest)
    ).scalar_one()
    revision_id = secrets.token_hex(8)
    write_revision(connection, revision_id, key, number, roster, note, now)
    return revision_id


def write_revision(
    connection: Connection,
    revision_id: str,
    key: str,
    number: int,
    roster: Roster,
    note: str,
    now: float,
) -> None:
    """Insert `roster`, with its weapons and parts, as a revision of the roster `key`.

    `number` is 1 for the first published revision, 2 for the second, and so on. Pass a
    negative number to store a temporary copy of a draft. Such a copy does not appear in the
    roster's history, and may be deleted later.
    """
    connection.execute(
        revisions.insert().values(
            id=revision_id,
            roster_key=key,
            number=number,
            name=roster.name,
            name_ja=roster.name_ja,
            fixed_points=json.dumps(dict(roster.fixed_points)),
            words=json.dumps(roster.words.given),
            note=note,
            created_at=now,
        )
    )
    weapon_rows = [
        {"revision_id": revision_id, "position": position, **asdict(weapon)}
        for position, weapon in enumerate(roster.weapons)
    ]
    part_rows = [
        {"revision_id": revision_id, "slot": slot, "position": position, **asdict(part)}
        for slot in SLOTS
        for position, part in enumerate(roster.parts[slot].values())
    ]
    for table, rows in (weapons, weapon_rows), (parts, part_rows):
        if rows:
            connection.execute(table.insert(), rows)


def has_revision(connection: Connection, revision_id: str) -> bool:
    return bool(connection.scalar(sa.select(revisions.c.id).where(revisions.c.id == revision_id)))


def load_revision(connection: Connection, revision_id: str) -> Roster:
    def rows(table: sa.Table, *columns: str) -> sa.CursorResult[*tuple[Any, ...]]:
        query = sa.select(*table.c[columns]).where(table.c.revision_id == revision_id)
        return connection.execute(query.order_by(table.c.position))

    revision = connection.execute(revisions.select().where(revisions.c.id == revision_id)).one()
    by_slot: dict[Slot, dict[str, Part]] = {slot: {} for slot in SLOTS}
    for slot, *values in rows(parts, "slot", *(field.name for field in fields(Part))):
        part = Part(*values)
        by_slot[slot][part.key] = part
    listed = tuple(Weapon(*row) for row in rows(weapons, *(f.name for f in fields(Weapon))))
    fixed_points, words = json.loads(revision.fixed_points), Words(**json.loads(revision.words))
    return Roster(revision.name, revision.name_ja, listed, by_slot, fixed_points, words)


def set_default(connection: Connection, key: str) -> None:
    connection.execute(rosters.update().values(is_default=rosters.c.key == key))


pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),  # WebP
)


def add_pictures(connection: Connection, contents: Mapping[str, bytes]) -> None:
    if rows := [{"digest": digest, "content": content} for digest, content in contents.items()]:
        connection.execute(upsert(connection, pictures).on_conflict_do_nothing(), rows)


def load_picture(connection: Connection, digest: str) -> bytes | None:
    query = sa.select(pictures.c.content).where(pictures.c.digest == digest)
    content: bytes | None = connection.scalar(query)
    return content
