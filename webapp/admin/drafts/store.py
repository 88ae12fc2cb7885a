"""The database tables and queries for the admins' unpublished work.

The tables hold each roster's draft and the uploaded files that await import. They also
record which form submissions have been processed, so that a form that is sent twice
takes effect only once.
"""

import json
import secrets
from dataclasses import dataclass

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.db.schema import metadata
from webapp.game.roster import SLOTS, Part, Roster, Weapon
from webapp.game.words import Words

UPLOADS_KEPT = 20
SUBMISSION_SECONDS = 7 * 86400

drafts = sa.Table(
    "drafts",
    metadata,
    sa.Column("roster_key", sa.ForeignKey("rosters.key"), primary_key=True),
    sa.Column("version", sa.Text, nullable=False),  # new with every edit
    sa.Column("roster", sa.Text, nullable=False),  # JSON: the whole roster
)
submissions = sa.Table(
    "submissions",
    metadata,
    sa.Column("token", sa.Text, primary_key=True),
    sa.Column("result", sa.Text, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False, index=True),
)
uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("content", sa.LargeBinary, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
)


@dataclass(frozen=True)
class RosterDraft:
    version: str
    roster: Roster


@dataclass(frozen=True)
class Upload:
    name: str  # empty for pasted text
    content: bytes


def version_of(connection: Connection, key: str) -> str | None:
    """Return the version of the draft of roster `key`, or None if that roster has no draft.

    The version is a random string that changes with every edit. The draft itself is not loaded.
    """
    query = sa.select(drafts.c.version).where(drafts.c.roster_key == key)
    version: str | None = connection.scalar(query)
    return version


def load(connection: Connection, key: str) -> RosterDraft | None:
    row = connection.execute(drafts.select().where(drafts.c.roster_key == key)).first()
    if row is None:
        return None
    data = json.loads(row.roster)
    weapons = tuple(Weapon(**weapon) for weapon in data["weapons"])
    parts = {slot: {part["key"]: Part(**part) for part in data["parts"][slot]} for slot in SLOTS}
    words = Words(**data.get("words", {}))
    roster = Roster(data["name"], data["name_ja"], weapons, parts, data["fixed_points"], words)
    return RosterDraft(row.version, roster)


def save(connection: Connection, key: str, roster: Roster) -> RosterDraft:
    data = {
        "name": roster.name,
        "name_ja": roster.name_ja,
        "weapons": [vars(weapon) for weapon in roster.weapons],
        "parts": {slot: [vars(part) for part in roster.parts[slot].values()] for slot in SLOTS},
        "fixed_points": dict(roster.fixed_points),
        "words": roster.words.given,
    }
    delete(connection, key)
    text, version = json.dumps(data, ensure_ascii=False), secrets.token_hex(8)
    connection.execute(drafts.insert().values(roster_key=key, version=version, roster=text))
    return RosterDraft(version, roster)


def delete(connection: Connection, key: str) -> None:
    connection.execute(drafts.delete().where(drafts.c.roster_key == key))


def drafted_keys(connection: Connection) -> set[str]:
    return set(connection.scalars(sa.select(drafts.c.roster_key)))


def submitted(connection: Connection, idempotency_key: str) -> str | None:
    """Return the result that `record_submission` stored for a form submission.

    `idempotency_key` identifies the submission. Return None if there is no record of it.
    """
    query = sa.select(submissions.c.result).where(submissions.c.token == idempotency_key)
    result: str | None = connection.scalar(query)
    return result


def record_submission(
    connection: Connection, idempotency_key: str, result: str, now: float
) -> None:
    """Record that an admin's form submission was processed, so that a repeat is detected.

    `idempotency_key` identifies the submission. If it is empty, do nothing. `result` is
    any text, such as the key of a saved weapon. `submitted` will return that text when
    given the same `idempotency_key`.

    Also delete the records that are more than a week old.
    """
    if not idempotency_key:
        return
    connection.execute(
        submissions.delete().where(submissions.c.created_at < now - SUBMISSION_SECONDS)
    )
    connection.execute(
        submissions.insert().values(token=idempotency_key, result=result, created_at=now)
    )


def add_upload(connection: Connection, upload: Upload, now: float) -> str:
    """Store a file or pasted text that an admin wants to import, and return its new id.

    Older uploads are deleted, so that at most `UPLOADS_KEPT` remain.
    """
    newest = sa.select(uploads.c.id).order_by(uploads.c.created_at.desc()).limit(UPLOADS_KEPT - 1)
    connection.execute(uploads.delete().where(uploads.c.id.not_in(newest)))
    upload_id = secrets.token_hex(8)
    connection.execute(uploads.insert().values(id=upload_id, created_at=now, **vars(upload)))
    return upload_id


def load_upload(connection: Connection, upload_id: str) -> Upload | None:
    query = sa.select(*uploads.c["name", "content"]).where(uploads.c.id == upload_id)
    row = connection.execute(query).first()
    return Upload(*row) if row else None
