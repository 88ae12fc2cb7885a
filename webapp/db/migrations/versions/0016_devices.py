"""Migration that lets one player use several devices, by adding `devices` and `link_codes`.

It also records when each attempt at a daily game began, and adds indexes for listing a player's
games in the order of their last moves.
"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "devices",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("signed_out", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_devices_player", "devices", ["player"])
    op.create_table(
        "link_codes",
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("made_by", sa.Text, nullable=False),
        sa.Column("used_by", sa.Text),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("expires_at", sa.Double),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_index("ix_link_codes_expires_at", "link_codes", ["expires_at"])
    op.create_index("ix_link_codes_player", "link_codes", ["player"])

    op.add_column("daily_attempts", sa.Column("started_at", sa.Double))
    op.execute(
        "UPDATE daily_attempts SET started_at = (SELECT coalesce(started_at, created_at) "
        "FROM games WHERE games.id = daily_attempts.game_id)"
    )
    for name, seat, condition in (
        ("finished_by_player", "player", "status = 'over'"),
        ("finished_by_guest", "guest", "status = 'over' AND guest IS NOT NULL"),
        ("unfinished_by_player", "player", "status = 'playing'"),
        ("challenges_by_move", "player", "challenge_id IS NOT NULL"),
    ):
        only = sa.text(condition)
        op.create_index(
            f"ix_games_{name}",
            "games",
            [seat, "updated_at"],
            sqlite_where=only,
            postgresql_where=only,
        )
