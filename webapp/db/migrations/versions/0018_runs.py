"""Migration that adds tables for Runs, which are series of ever harder boards, and their boards."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "runs",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("roster_key", sa.Text, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("over", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.ForeignKeyConstraint(["roster_key"], ["rosters.key"]),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_runs_player_created_at", "runs", ["player", "created_at"])
    op.create_table(
        "run_boards",
        sa.Column("run_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("solved", sa.Boolean),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "number"),
    )
