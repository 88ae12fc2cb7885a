"""Migration that adds a table of each player's stars and tries on the ladder's levels.

It also adds two columns to `games`: the game's level, and `names_only`, the option in which a card
shows its weapon's name but hides its parts until it is taken.
"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("games", sa.Column("level", sa.Integer))
    op.add_column(
        "games", sa.Column("names_only", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "ladder_progress",
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("level", sa.Integer, primary_key=True),
        sa.Column("stars", sa.Integer, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
    )
