"""Rosters that an admin chose to hide."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "rosters", sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE rosters SET hidden = NOT offered")
