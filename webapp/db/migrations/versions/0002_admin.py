"""Migration that adds the database tables for the admin pages.

They hold the password, access tokens, roster drafts, uploaded files and pictures. One more records
each form that has been processed, so that posting it twice does not apply it twice.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table("admin_password", sa.Column("hash", sa.Text, primary_key=True))
    op.create_table(
        "admin_tokens",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_table(
        "drafts",
        sa.Column("roster_key", sa.Text, sa.ForeignKey("rosters.key"), primary_key=True),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("roster", sa.Text, nullable=False),
    )
    op.create_table(
        "submissions",
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_index("ix_submissions_created_at", "submissions", ["created_at"])
    op.create_table(
        "uploads",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "pictures",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
