"""Migration that gives each job a number in the queue, and a flag for a job that visitors share."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("ticket", sa.Integer, nullable=False, server_default="0"))
    op.add_column(
        "jobs", sa.Column("shared", sa.Boolean, nullable=False, server_default=sa.false())
    )
