"""Migration that adds `games.practice`, a flag for practice games, whose results do not count."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("practice", sa.Boolean, nullable=False, server_default=sa.false())
    )
