"""The database query that detects when a challenge's page needs a live update.

A challenge lets friends play the same cards and compare results. The query notices finished games
and changed nicknames. The results themselves are loaded by the package `play/results/`.
"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.play.games.store import Status, games
from webapp.play.nicknames.store import nicknames

_ACTIVITY = (
    sa.select(
        games.c.challenge_id,
        sa.func.count().filter(games.c.status == Status.OVER),
        sa.func.count(nicknames.c.player),
        sa.func.max(nicknames.c.updated_at),
    )
    .outerjoin(nicknames, nicknames.c.player == games.c.player)
    .where(games.c.challenge_id.in_(sa.bindparam("challenge_ids", expanding=True)))
    .group_by(games.c.challenge_id)
)


def activity(connection: Connection, challenge_ids: list[str]) -> Sequence[Sequence[Any]]:
    """Return a few figures for each challenge, used to detect that its results have changed.

    The caller compares them with the figures that it read last time. If they differ, it
    refreshes the challenge's page. Each row holds:

    - the challenge's id;
    - the number of its games that are finished;
    - the number of its players who have a nickname;
    - the last time that one of those players set their nickname.
    """
    return connection.execute(_ACTIVITY, {"challenge_ids": challenge_ids}).all()
