"""Migration that adds indexes for listing a player's games, and the `games.absent_seat` column.

The column is for games between two friends. It identifies a player who may not know that play has
begun, because they may have left the page while waiting for their friend to join.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("games", sa.Column("absent_seat", sa.Integer))
    op.execute(
        "UPDATE games SET absent_seat = 0 WHERE opponent = 'friend' AND version = 0 "
        "AND guest IS NOT NULL AND waiting_for IS NULL"
    )
    op.create_index("ix_games_of_player", "games", ["player", "status", "created_at"])
    for name, columns, needed in (
        ("ix_games_of_guest", ["guest", "status", "created_at"], "guest"),
        ("ix_games_in_challenges", ["player", "created_at"], "challenge_id"),
    ):
        where = sa.text(f"{needed} IS NOT NULL")
        op.create_index(name, "games", columns, sqlite_where=where, postgresql_where=where)
