"""The first migration, which creates the tables for rosters, games and rate-limit counters.

A roster's revisions, weapons and parts each have a table too.
"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _texts(names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names.split()]


def _integers(names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, nullable=False) for name in names.split()]


def upgrade() -> None:
    op.create_table(
        "rosters",
        sa.Column("key", sa.Text, primary_key=True),
        *_integers("latest"),
        sa.Column("offered", sa.Boolean, nullable=False),
        sa.Column("is_default", sa.Boolean, nullable=False),
    )
    op.create_table(
        "revisions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("roster_key", sa.Text, sa.ForeignKey("rosters.key"), nullable=False),
        *_integers("number"),
        *_texts("name name_ja fixed_points note"),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.UniqueConstraint("roster_key", "number", name="uq_revisions_roster_key_number"),
    )
    op.create_table(
        "weapons",
        sa.Column("revision_id", sa.Text, sa.ForeignKey("revisions.id"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        *_texts("key name name_ja weapon_class main sub special reskin_of"),
        sa.Column("retired", sa.Boolean, nullable=False),
    )
    op.create_table(
        "parts",
        sa.Column("revision_id", sa.Text, sa.ForeignKey("revisions.id"), primary_key=True),
        sa.Column("slot", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        *_texts("key name name_ja colour glyph badge monogram picture"),
        *_integers("bonus"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        *_texts("player mode"),
        sa.Column("roster_key", sa.Text, sa.ForeignKey("rosters.key"), nullable=False),
        sa.Column("revision_id", sa.Text, sa.ForeignKey("revisions.id"), nullable=False),
        *_texts("board moves status"),
        *_integers("version score target turns"),
        sa.Column("assisted", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
    )
    op.create_index("ix_games_player_mode_created_at", "games", ["player", "mode", "created_at"])
    op.create_index("ix_games_status_updated_at", "games", ["status", "updated_at"])
    op.create_table(
        "counters",
        sa.Column("key", sa.Text, primary_key=True),
        *_integers("count"),
        sa.Column("expires_at", sa.Double, nullable=False, index=True),
    )
