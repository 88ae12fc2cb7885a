"""A migration that adds the column `rosters.hidden`: whether an admin hid a roster from players.

It is set to true for the existing rosters that players cannot choose (`offered` is false).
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
