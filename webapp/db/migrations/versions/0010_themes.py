"""Migration that adds columns for a roster's own words and for each weapon's picture."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("revisions", sa.Column("words", sa.Text, nullable=False, server_default="{}"))
    op.add_column("weapons", sa.Column("picture", sa.Text, nullable=False, server_default=""))
