"""A migration that adds the column `rosters.hidden`, for rosters that an admin chose to hide.

Existing rosters that are not offered to players are marked as hidden.
"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "rosters", sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE rosters SET hidden = NOT offered")
