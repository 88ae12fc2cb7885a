"""Migration that adds the tables and columns for the daily game, nicknames and play with friends.

Play with friends means two-player games, and challenges, in which a link deals others the same
cards.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("day", "challenge_id", "opponent", "guest", "rematch_id"):
        op.add_column("games", sa.Column(name, sa.Text))
    for name in ("waiting_for", "winner"):
        op.add_column("games", sa.Column(name, sa.Integer))
    op.add_column(
        "games", sa.Column("ranked", sa.Boolean, nullable=False, server_default=sa.false())
    )
    for name in ("challenge_id", "guest"):
        op.create_index(f"ix_games_{name}_created_at", "games", [name, "created_at"])
    op.create_table(
        "dailies",
        sa.Column("day", sa.Text, primary_key=True),
        sa.Column("roster_key", sa.Text, sa.ForeignKey("rosters.key"), nullable=False),
        sa.Column("revision_id", sa.Text, sa.ForeignKey("revisions.id"), nullable=False),
        sa.Column("board", sa.Text, nullable=False),
    )
    op.create_table(
        "daily_attempts",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("day", sa.Text, sa.ForeignKey("dailies.day"), primary_key=True),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("target", sa.Integer, nullable=False),
        sa.Column("shortfall", sa.Integer),
        sa.Column("turns", sa.Integer),
        sa.Column("finished_at", sa.Double),
    )
    op.create_index(
        "ix_daily_attempts_ranking", "daily_attempts", ["day", "shortfall", "turns", "finished_at"]
    )
    op.create_table(
        "daily_tallies",
        sa.Column("day", sa.Text, sa.ForeignKey("dailies.day"), primary_key=True),
        sa.Column("shortfall", sa.Integer, primary_key=True),
        sa.Column("turns", sa.Integer, primary_key=True),
        sa.Column("players", sa.Integer, nullable=False),
    )
    op.create_table(
        "nicknames",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False, index=True),
        sa.UniqueConstraint("id", name="uq_nicknames_id"),
    )
