"""Migration that adds the table `import_choices`.

It records which part an import chose when a row's English and Japanese names for the part
disagreed.
"""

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
