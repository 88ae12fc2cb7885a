"""Migration that creates the tables for Party rooms, and for their players, rounds and results."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("code", sa.Text),
        sa.Column("creator", sa.Text),
        sa.Column("host", sa.Text),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("seconds", sa.Integer, nullable=False),
        sa.Column("cards", sa.Integer),
        sa.Column("roster", sa.Text),
        sa.Column("face_up", sa.Boolean, nullable=False),
        sa.Column("locked", sa.Boolean, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("host_seen_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("code", name="uq_rooms_code"),
    )
    op.create_index("ix_rooms_creator", "rooms", ["creator"])
    op.create_index("ix_rooms_host", "rooms", ["host"])
    op.create_index("ix_rooms_updated_at", "rooms", ["updated_at"])
    op.create_table(
        "room_players",
        sa.Column("room_id", sa.Text, nullable=False),
        sa.Column("seat", sa.Integer, autoincrement=False, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["room_id"], ["rooms.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("room_id", "seat"),
    )
    op.create_index("ix_room_players_player", "room_players", ["player"])
    op.create_table(
        "room_rounds",
        sa.Column("room_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, autoincrement=False, nullable=False),
        sa.Column("revision_id", sa.Text, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
        sa.Column("target", sa.Integer, nullable=False),
        sa.Column("starts_at", sa.Double, nullable=False),
        sa.Column("ends_at", sa.Double, nullable=False),
        sa.ForeignKeyConstraint(["revision_id"], ["revisions.id"]),
        sa.ForeignKeyConstraint(["room_id"], ["rooms.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("room_id", "number"),
    )
    op.create_table(
        "room_results",
        sa.Column("room_id", sa.Text, nullable=False),
        sa.Column("round", sa.Integer, autoincrement=False, nullable=False),
        sa.Column("seat", sa.Integer, autoincrement=False, nullable=False),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("share", sa.Integer, nullable=False),
        sa.Column("bonus", sa.Integer, nullable=False),
        sa.Column("finished_at", sa.Double),
        sa.ForeignKeyConstraint(
            ["room_id", "seat"], ["room_players.room_id", "room_players.seat"], ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("room_id", "round", "seat"),
        sa.UniqueConstraint("game_id", name="uq_room_results_game_id"),
    )
