"""The database table and queries for nicknames, the names that players choose to go by."""

from dataclasses import dataclass

import sqlalchemy as sa

from webapp.core.spelling import fold
from webapp.db.database import Connection, upsert
from webapp.db.player_rows import holds_player
from webapp.db.schema import metadata
from webapp.play.nicknames.names import tag_of

nicknames = sa.Table(
    "nicknames",
    metadata,
    sa.Column("player", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, nullable=False, unique=True),  # for admins, who never see `player`
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("folded", sa.Text, nullable=False),  # the engines fold case differently
    sa.Column("updated_at", sa.Double, nullable=False, index=True),
)
holds_player(nicknames.c.player, export=("name", "updated_at"))


@dataclass(frozen=True)
class Nickname:
    id: str
    name: str
    tag: str
    updated_at: float


def name_of(player: sa.ColumnElement[str]) -> sa.ScalarSelect[str]:
    """Build a SQL subquery that looks up a nickname. `player` is a column of player ids."""
    return sa.select(nicknames.c.name).where(nicknames.c.player == player).scalar_subquery()


def get(connection: Connection, player: str) -> str | None:
    return connection.execute(sa.select(name_of(sa.literal(player)))).scalar()


def put(connection: Connection, player: str, nickname: Nickname) -> None:
    name = nickname.name
    row = {"id": nickname.id, "name": name, "folded": fold(name), "updated_at": nickname.updated_at}
    statement = upsert(connection, nicknames).values(player=player, **row)
    connection.execute(statement.on_conflict_do_update(index_elements=["player"], set_=row))


def clear(connection: Connection, player: str) -> None:
    connection.execute(nicknames.delete().where(nicknames.c.player == player))


def remove(connection: Connection, nickname_id: str) -> bool:
    return connection.execute(nicknames.delete().where(nicknames.c.id == nickname_id)).rowcount == 1


def newest(connection: Connection, containing: str, limit: int) -> list[Nickname]:
    # Older releases stored `folded` with only the case folded, so both spellings are tried.
    spellings = fold(containing), containing.casefold()
    query = (
        nicknames.select()
        .where(sa.or_(*(nicknames.c.folded.contains(text, autoescape=True) for text in spellings)))
        .order_by(nicknames.c.updated_at.desc())
        .limit(limit)
    )
    rows = connection.execute(query)
    return [Nickname(row.id, row.name, tag_of(row.player), row.updated_at) for row in rows]
