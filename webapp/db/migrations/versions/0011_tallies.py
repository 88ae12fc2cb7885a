"""Migration that adds the tables for the site's usage statistics.

The tables count each day's players and games, and how many games ended at each percentage of the
target.

It also adds four columns to `games`. Two say when a game began and whether it was dealt from a
draft. The other two remember how many moves the game had, and what percentage it had scored, when
it was last added to the statistics.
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
