"""Merges, exports and erases a player's rows across all database tables.

A module that defines a table calls `holds_player` to register each column of player
ids. `merge`, `export` and `erase` then cover that table.

If a table needs extra work, its module registers a function with `@before_merge` or
`@before_erase`. That function runs at the start of the merge or erase, in the same
transaction.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import sqlalchemy as sa

from webapp.db.database import Connection

MergeStep = Callable[[Connection, str, str], None]  # the kept player, then the merged one
EraseStep = Callable[[Connection, str], None]
Exporter = Callable[[Connection, str], Iterable[Mapping[Any, Any]]]

_ERASED = "erased-"

# In the order of import, so a table comes after the tables that its store builds on.
player_columns: dict[sa.Column[str], tuple[str, ...] | Exporter] = {}
_merge_steps: list[MergeStep] = []
_erase_steps: list[EraseStep] = []


def holds_player(column: sa.Column[str], *, export: tuple[str, ...] | Exporter) -> None:
    """Register a column of player ids, so that merging, erasing and exporting cover its table.

    `export` says what players get from this table when they download their data. It is a tuple of
    column names, or a function that returns the player's rows. It must leave out secrets, face-down
    cards and players' ids.

    When two players are merged, their rows may end up with the same primary key. Then the row of
    the player who is kept stays, and the other is dropped.
    """
    player_columns[column] = export


def before_merge(step: MergeStep) -> MergeStep:
    """Register `step(connection, kept, merged)` to run before two players are merged.

    Use it as a decorator. The step resolves conflicts between the rows of the player who is `kept`
    and those of the player who is `merged` into them.
    """
    _merge_steps.append(step)
    return step


def before_erase(step: EraseStep) -> EraseStep:
    """Register `step(connection, player)` to run before a player's rows are deleted.

    Use it as a decorator. `step` can keep a row that other players still need, by
    replacing this player's id in that row.
    """
    _erase_steps.append(step)
    return step


def erased_player(row_id: sa.ColumnElement[str]) -> sa.ColumnElement[str]:
    """Return an SQL expression for a placeholder id, to replace an erased player's id.

    Use it in rows that must be kept after their player is erased. The placeholder is
    "erased-" followed by the value of the column `row_id`. That value must be different
    in every row, so that no one can tell which rows belonged to the same player.
    """
    return sa.literal(_ERASED) + row_id


def is_erased(column: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    """Build the SQL condition that a column holds the placeholder id of a deleted player."""
    return column.startswith(_ERASED)


def merge(connection: Connection, kept: str, merged: str) -> None:
    """Give every row of the player `merged` to the player `kept`."""
    for step in _merge_steps:
        step(connection, kept, merged)
    for column in player_columns:
        table = column.table
        if column.primary_key:
            twin = table.alias()
            same_key = [twin.c[c.name] == (kept if c is column else c) for c in table.primary_key]
            connection.execute(table.delete().where(column == merged, sa.exists().where(*same_key)))
        connection.execute(table.update().where(column == merged).values({column: kept}))


def erase(connection: Connection, player: str) -> None:
    """Delete a player's rows from every database table.

    The functions registered with `@before_erase` run first. They can save a row from deletion by
    taking the player's id out of it.
    """
    for step in _erase_steps:
        step(connection, player)
    for column in reversed(player_columns):
        connection.execute(column.table.delete().where(column == player))


def export(connection: Connection, player: str) -> dict[str, list[dict[str, Any]]]:
    """Return the data that a player may download, as a dict from database table name to rows."""
    tables: dict[str, list[dict[str, Any]]] = {}
    for column, exported in player_columns.items():
        rows: Iterable[Mapping[Any, Any]] = ()
        if callable(exported):
            rows = exported(connection, player)
        elif exported:
            query = sa.select(*column.table.c[exported]).where(column == player)
            rows = connection.execute(query.order_by(*column.table.primary_key)).mappings()
        tables.setdefault(column.table.name, []).extend(map(dict, rows))
    return tables
