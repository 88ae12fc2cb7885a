"""Migration that adds the columns `ticket` and `shared` to the table of jobs.

`ticket` gives a job's order in the queue. `shared` says that several visitors asked for the same
calculation, and are waiting for this one job.
"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("ticket", sa.Integer, nullable=False, server_default="0"))
    op.add_column(
        "jobs", sa.Column("shared", sa.Boolean, nullable=False, server_default=sa.false())
    )
