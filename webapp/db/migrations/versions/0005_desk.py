"""A database migration that adds the tables for poker tournaments and their histories."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("desk_key", sa.Text, nullable=False),
        sa.Column("screen_key", sa.Text, nullable=False),
        sa.Column("creator", sa.Text, nullable=False, index=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("entries", sa.Integer, nullable=False),
        sa.Column("remaining", sa.Integer, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("draft_version", sa.Integer, nullable=False),
        sa.Column("draft", sa.Text),
        sa.Column("state", sa.Text, nullable=False),
        sa.UniqueConstraint("desk_key", name="uq_tournaments_desk_key"),
        sa.UniqueConstraint("screen_key", name="uq_tournaments_screen_key"),
    )
    owner = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    op.create_table(
        "tournament_steps",
        sa.Column("tournament_id", sa.Text, owner, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("facts", sa.Text, nullable=False),
        sa.Column("slips", sa.Text),
        sa.Column("changes", sa.Text, nullable=False),
    )
    op.create_index(
        "ix_tournament_steps_tournament_id_undone_number",
        "tournament_steps",
        ["tournament_id", "undone", "number"],
    )
