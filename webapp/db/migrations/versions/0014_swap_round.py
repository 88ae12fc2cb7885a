"""Migration that adds columns for the results of the swap round.

Games and attempts at the Daily get their number of swaps, and how many moves over par they took.
The table that counts the Daily's players by result is rebuilt to include the moves over par. Games
also get a column that says which series they belong to.
"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("games", _flag("swap_round"))
    op.add_column("games", _count("swaps"))
    op.add_column("games", sa.Column("over_par", sa.Integer))
    op.add_column("games", sa.Column("series", sa.Text))
    in_series = sa.text("series IS NOT NULL")
    op.create_index(
        "ix_games_in_series",
        "games",
        ["series", "player"],
        sqlite_where=in_series,
        postgresql_where=in_series,
    )
    op.add_column("share_tallies", _count("at_par"))
    op.add_column("dailies", _flag("swap_round"))

    for column in _count("over_par"), _count("swaps"), _count("moves"), _flag("assisted"):
        op.add_column("daily_attempts", column)
    op.execute("UPDATE daily_attempts SET moves = turns WHERE turns IS NOT NULL")
    op.drop_index("ix_daily_attempts_ranking", "daily_attempts")
    ranking = ["day", "shortfall", "over_par", "moves"]
    op.create_index("ix_daily_attempts_ranking", "daily_attempts", [*ranking, "finished_at"])

    # The totals get a new primary key, which SQLite cannot change in place.
    op.create_table(
        "daily_results",
        sa.Column("day", sa.Text, sa.ForeignKey("dailies.day"), primary_key=True),
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ranking[1:]),
        sa.Column("players", sa.Integer, nullable=False),
    )
    op.execute(
        "INSERT INTO daily_results SELECT day, shortfall, 0, turns, players FROM daily_tallies"
    )
    op.drop_table("daily_tallies")


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False, server_default="0")
