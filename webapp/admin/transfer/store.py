"""Database records that help an import to resolve a row that contradicts itself.

A row of an imported weapon list may name one part in English and a different one in Japanese. To
choose between them, the import looks up what earlier imports chose, and which parts the weapon has
been published with.
"""

from collections import defaultdict
from collections.abc import Mapping

import sqlalchemy as sa

from webapp.db.database import Connection, upsert
from webapp.db.schema import metadata
from webapp.rosters.store import revisions, weapons

# The part that was used for each such pair of cells, so that a second import agrees.
import_choices = sa.Table(
    "import_choices",
    metadata,
    sa.Column("cells", sa.Text, primary_key=True),  # the weapon's name, the slot and both cells
    sa.Column("part", sa.Text, nullable=False),
)


def choices(connection: Connection) -> dict[str, str]:
    return {row.cells: row.part for row in connection.execute(import_choices.select())}


def save_choices(connection: Connection, chosen: Mapping[str, str]) -> None:
    if chosen:
        insert = upsert(connection, import_choices)
        connection.execute(
            insert.on_conflict_do_update(
                index_elements=["cells"], set_={"part": insert.excluded.part}
            ),
            [{"cells": cells, "part": part} for cells, part in chosen.items()],
        )


def past_kits(connection: Connection, roster_key: str) -> dict[str, set[tuple[str, ...]]]:
    """Return the combinations of parts that each weapon has had in published revisions.

    The result maps a weapon's key to a set of (main key, sub key, special key) tuples. It
    covers the weapons of all rosters. If a weapon has ever been in the roster
    `roster_key`, only that roster's revisions count for that weapon.
    """
    here: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
    elsewhere = here.copy()
    query = sa.select(revisions.c.roster_key, *weapons.c["key", "main", "sub", "special"])
    for roster, key, *kit in connection.execute(query.join_from(weapons, revisions).distinct()):
        (here if roster == roster_key else elsewhere)[key].add(tuple(kit))
    return {**elsewhere, **here}
