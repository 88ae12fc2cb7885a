"""The database table and queries for each poker tournament's present state.

A tournament's history is stored separately, by the module `tournament_steps`.
"""

import json
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.db.player_rows import holds_player
from webapp.db.schema import metadata
from webapp.desk.store import tournament_format
from webapp.desk.tournament.balancing import DraftPlan
from webapp.desk.tournament.state import Tournament

tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("desk_key", sa.Text, nullable=False, unique=True),
    sa.Column("screen_key", sa.Text, nullable=False, unique=True),
    sa.Column("creator", sa.Text, nullable=False, index=True),  # a player
    sa.Column("version", sa.Integer, nullable=False),  # rises with every change, undoing too
    sa.Column("name", sa.Text, nullable=False),  # these three repeat `state`, for lists
    sa.Column("entries", sa.Integer, nullable=False),
    sa.Column("remaining", sa.Integer, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("updated_at", sa.Double, nullable=False),
    sa.Column("draft_version", sa.Integer, nullable=False),
    sa.Column("draft", sa.Text),
    sa.Column("state", sa.Text, nullable=False),
)

Link = Literal["desk_key", "screen_key"]
Row = dict[str, Any]


@dataclass(frozen=True)
class StoredDesk:
    """A poker tournament as stored in the database.

    - `desk_key` is the secret in the URL that directors use to run the tournament.
    - `screen_key` is the secret in the URL of its read-only display.
    - `version` goes up each time the tournament changes.
    - `draft` is a table-balancing plan that has not been applied yet, or None.
    - `draft_version` is the value that `version` had when `draft` last changed.
    """

    id: str
    desk_key: str
    screen_key: str
    version: int
    tournament: Tournament
    draft: DraftPlan | None = None
    draft_version: int = 0


class TournamentListing(NamedTuple):
    desk_key: str
    name: str
    entries: int
    remaining: int
    updated_at: float


def insert(connection: Connection, tournament_id: str, row: Row, creator: str, now: float) -> None:
    fixed = {"id": tournament_id, "creator": creator, "created_at": now, "updated_at": now}
    connection.execute(tournaments.insert(), fixed | row)


def update(connection: Connection, before: StoredDesk, row: Row, now: float) -> bool:
    """Overwrite a tournament's database row with the column values in `row`, and return True.

    `before` is the tournament as the caller loaded it, and `row` comes from this module's `encode`.
    If the stored tournament has been changed or deleted since that load, write nothing and return
    False.
    """
    unchanged = tournaments.c.desk_key == before.desk_key, tournaments.c.version == before.version
    query = tournaments.update().where(*unchanged)
    return connection.execute(query, row | {"updated_at": now}).rowcount == 1


def replace_keys(
    connection: Connection, key: str, desk_key: str, screen_key: str, now: float
) -> bool:
    """Replace the secrets in a tournament's two links, so that the old links stop working.

    `key` is the present secret of the directors' link, and `desk_key` its replacement. `screen_key`
    is the new secret of the link to the read-only display. Return whether a tournament with `key`
    was found.
    """
    query = tournaments.update().where(tournaments.c.desk_key == key)
    values = {"desk_key": desk_key, "screen_key": screen_key, "updated_at": now}
    return connection.execute(query, values).rowcount == 1


def delete(connection: Connection, key: str) -> bool:
    """Delete the tournament whose directors' link has the secret `key`.

    Return False if there is no such tournament.
    """
    query = tournaments.delete().where(tournaments.c.desk_key == key)
    return connection.execute(query).rowcount == 1


def load(connection: Connection, link: Link, key: str) -> StoredDesk | None:
    row = connection.execute(tournaments.select().where(tournaments.c[link] == key)).first()
    if row is None:
        return None
    return StoredDesk(
        row.id,
        row.desk_key,
        row.screen_key,
        row.version,
        tournament_format.read_tournament(json.loads(row.state)),
        tournament_format.read_draft(json.loads(row.draft)) if row.draft else None,
        row.draft_version,
    )


def versions(connection: Connection, link: Link, keys: list[str]) -> dict[str, int]:
    """Return a dict from each of `keys` to the version number of its tournament.

    `keys` are secrets from tournaments' URLs. `link` is "desk_key" if they come from the
    directors' URLs, or "screen_key" if they come from the URLs of the read-only displays.
    A key that matches no tournament is left out.
    """
    query = sa.select(tournaments.c[link], tournaments.c.version)
    return dict(connection.execute(query.where(tournaments.c[link].in_(keys))).all())


def created_by(connection: Connection, creator: str, limit: int) -> list[TournamentListing]:
    query = (
        sa.select(*(tournaments.c[name] for name in TournamentListing._fields))
        .where(tournaments.c.creator == creator)
        .order_by(tournaments.c.updated_at.desc())
        .limit(limit)
    )
    return [TournamentListing(*row) for row in connection.execute(query)]


def encode(stored: StoredDesk) -> Row:
    """Convert a tournament to a dict of the column values for its row in the database."""
    tournament, draft = stored.tournament, stored.draft
    return {
        "desk_key": stored.desk_key,
        "screen_key": stored.screen_key,
        "version": stored.version,
        "name": tournament.name,
        "entries": len(tournament.players),
        "remaining": tournament.remaining,
        "draft_version": stored.draft_version,
        "draft": tournament_format.dump(tournament_format.write_draft(draft)) if draft else None,
        "state": tournament_format.dump(tournament_format.write_tournament(tournament)),
    }


def _export(connection: Connection, player: str) -> list[Row]:
    """List the tournaments that a player created, for the download of their personal data.

    The secret keys that give access to the tournaments are left out.
    """
    query = sa.select(*tournaments.c["name", "created_at", "updated_at", "state"])
    own = query.where(tournaments.c.creator == player).order_by(tournaments.c.created_at)
    return [row._asdict() | {"state": json.loads(row.state)} for row in connection.execute(own)]


holds_player(tournaments.c.creator, export=_export)
