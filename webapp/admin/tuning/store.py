"""Storing snapshots of the drafts that an admin has played trial games with.

Every game must refer to a revision, so a snapshot is stored as a revision with a negative number.
"""

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.game.roster import Roster
from webapp.play.games.store import games
from webapp.rosters.store import has_revision, parts, revisions, weapons, write_revision

SNAPSHOTS_KEPT = 10  # of each roster


def keep_snapshot(
    connection: Connection, revision_id: str, key: str, draft: Roster, now: float
) -> None:
    """Store a copy of `draft`, so that an admin can play trial games on it.

    `key` is the key of the draft's roster. Every game must refer to a revision, so the copy
    is stored as a revision with the id `revision_id`. Do nothing if that id already exists.

    Only the roster's newest `SNAPSHOTS_KEPT` copies are kept. Older copies are deleted, and
    so are the games played on them.
    """
    if has_revision(connection, revision_id):
        return
    query = sa.select(*revisions.c["id", "number"]).order_by(revisions.c.number)
    earlier = query.where(revisions.c.roster_key == key, revisions.c.number < 0)
    newest_first = connection.execute(earlier).all()
    number = newest_first[0].number - 1 if newest_first else -1
    write_revision(connection, revision_id, key, number, draft, "", now)
    if surplus := [row.id for row in newest_first[SNAPSHOTS_KEPT - 1 :]]:
        for table in games, weapons, parts:
            connection.execute(table.delete().where(table.c.revision_id.in_(surplus)))
        connection.execute(revisions.delete().where(revisions.c.id.in_(surplus)))
