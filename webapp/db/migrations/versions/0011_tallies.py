"""Migration that adds the tables for the site's usage statistics.

They count the players and games of each day, and the games that ended with each percentage of the
target.

It also adds columns to `games`: when the game began, whether it was dealt from a draft, and its
number of moves and its percentage when the statistics last counted it.
"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("of_draft", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("started_at", sa.Double))
    op.add_column(
        "games", sa.Column("counted_version", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column("games", sa.Column("counted_share", sa.Integer))
    uncounted = sa.text("counted_version <> version AND NOT practice")
    op.create_index(
        "ix_games_to_count",
        "games",
        ["created_at"],
        sqlite_where=uncounted,
        postgresql_where=uncounted,
    )
    op.create_index("ix_ladder_progress_level_stars", "ladder_progress", ["level", "stars"])
    op.create_table(
        "day_tallies",
        sa.Column("day", sa.Text, primary_key=True),
        *(
            sa.Column(name, sa.Integer, nullable=False)
            for name in ("players", "newcomers", "games", "finished")
        ),
    )
    op.create_table(
        "player_days",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("day", sa.Text, primary_key=True),
    )
    op.create_table(
        "share_tallies",
        sa.Column("revision_id", sa.Text, sa.ForeignKey("revisions.id"), primary_key=True),
        sa.Column("mode", sa.Text, primary_key=True),
        sa.Column("share", sa.Integer, primary_key=True),
        sa.Column("games", sa.Integer, nullable=False),
    )
