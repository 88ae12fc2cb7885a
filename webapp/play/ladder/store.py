"""How far each player has climbed."""

import sqlalchemy as sa

from webapp.db.schema import metadata

# Made by a level's first move. It outlives the games.
ladder_progress = sa.Table(
    "ladder_progress",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("level", sa.Integer, primary_key=True),
    sa.Column("stars", sa.Integer, nullable=False),  # the best so far
    sa.Column("tries", sa.Integer, nullable=False),  # boards begun
    sa.Column("updated_at", sa.Double, nullable=False),
    sa.Index(None, "level", "stars"),
)
