"""How an import read cells that contradict each other."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "import_choices",
        sa.Column("cells", sa.Text, primary_key=True),
        sa.Column("part", sa.Text, nullable=False),
    )
