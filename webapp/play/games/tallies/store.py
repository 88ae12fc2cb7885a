"""The running totals."""

import sqlalchemy as sa

from webapp.db.schema import metadata

day_tallies = sa.Table(
    "day_tallies",
    metadata,
    sa.Column("day", sa.Text, primary_key=True),
    *(
        sa.Column(name, sa.Integer, nullable=False)
        for name in ("players", "newcomers", "games", "finished")
    ),
)
player_days = sa.Table(
    "player_days",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("day", sa.Text, primary_key=True),
)
share_tallies = sa.Table(
    "share_tallies",
    metadata,
    sa.Column("revision_id", sa.ForeignKey("revisions.id"), primary_key=True),
    sa.Column("mode", sa.Text, primary_key=True),
    sa.Column("share", sa.Integer, primary_key=True),
    sa.Column("games", sa.Integer, nullable=False),
)
