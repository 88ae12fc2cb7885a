"""Converting a tournament's tables and players (a `Field`) to and from JSON values.

Reading checks the values' types. `Field` itself checks that the seating makes sense.
"""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

from webapp.core.errors import InputError
from webapp.core.seating.table import Table

_LARGEST = 10**15  # floats hold whole numbers exactly up to here


def read(data: object) -> dict[str, Any]:
    """Convert a poker tournament's seating from decoded JSON to keyword arguments for `Field`.

    `Field` is the class that holds a tournament's tables and players. Raise `InputError` if
    `data` is malformed.

    `data` may give each player's number of chips, and how often they have been reseated.
    Both are ignored for a player who is not at any table.

    >>> table = {"table": 1, "last_sb_seat": 1, "last_bb_seat": 2, "players": {"4": "Ann"}}
    >>> read({"seats_per_table": 6, "tables": [table], "moves": {"Ann": 1, "Bob": 2}})["moves"]
    {'Ann': 1}
    """
    field = _object(data, "field")
    tables = tuple(_read_table(table) for table in _list(field.get("tables"), "tables"))
    seated = {player for table in tables for player in table.players.values()}
    moves, stacks = (_object(field.get(key, {}), key) for key in ("moves", "stacks"))
    return {
        "seats_per_table": _whole(field.get("seats_per_table"), "seats_per_table"),
        "tables": tables,
        "locked": frozenset(map(name, _list(field.get("locked", []), "locked"))),
        "moves": {p: _whole(count, f"moves[{p}]") for p, count in moves.items() if p in seated},
        "stacks": {p: _stack(chips, p) for p, chips in stacks.items() if p in seated},
    }


def write_table(table: Table) -> dict[str, Any]:
    """Convert one poker table to a dict that can be saved as JSON.

    >>> write_table(Table(1, {4: "Ann"}))
    {'table': 1, 'last_sb_seat': 1, 'last_bb_seat': 2, 'players': {'4': 'Ann'}}
    """
    data = {
        "table": table.number,
        "last_sb_seat": table.last_sb_seat,
        "last_bb_seat": table.last_bb_seat,
        "players": {str(seat): player for seat, player in sorted(table.players.items())},
    }
    if table.big_blind_stays:
        data["big_blind_stays"] = True
    return data if table.server is None else data | {"server": table.server}


def name(player: object) -> str:
    """Check that `player` is a non-empty string, and return it. Raises InputError if it is not.

    >>> name(7)
    Traceback (most recent call last):
    webapp.core.errors.InputError: A player's name must be text, not 7.
    """
    if not isinstance(player, str) or not player:
        raise InputError("A player's name must be text, not %(value)s.", value=repr(player))
    return player


def take_seat(players: dict[int, str], table: int, seat: int, player: str) -> None:
    """Add `player` at `seat` to `players`, which maps one poker table's seat numbers to names.

    Raise InputError if the seat is taken. `table` is the table's number, for the error message.

    >>> players = {1: "Ann"}
    >>> take_seat(players, table=1, seat=4, player="Bob")
    >>> players
    {1: 'Ann', 4: 'Bob'}
    """
    if seat in players:
        raise InputError(
            "%(first)s and %(second)s cannot both have seat %(seat)s at table %(table)s.",
            first=players[seat],
            second=player,
            seat=seat,
            table=table,
        )
    players[seat] = player


def _read_table(data: object) -> Table:
    table = _object(data, "tables[]")
    number = _whole(table.get("table"), "table")
    players: dict[int, str] = {}
    for key, player in _object(table.get("players"), f"tables[{number}].players").items():
        try:
            seat = int(str(key))
        except ValueError:
            raise InputError(
                "Table %(table)s has no seat %(seat)s for %(player)s.",
                table=number,
                seat=key,
                player=player,
            ) from None
        take_seat(players, number, seat, name(player))
    small, big = (
        _whole(table.get(key), f"tables[{number}].{key}")
        for key in ("last_sb_seat", "last_bb_seat")
    )
    server = table.get("server")
    if not isinstance(server, str | int | None):
        raise InputError("The server of table %(table)s must be a name or a number.", table=number)
    stays = table.get("big_blind_stays", False)
    if not isinstance(stays, bool):
        where = f"tables[{number}].big_blind_stays"
        raise InputError("“%(name)s” must be true or false.", name=where)
    return Table(number, players, small, big, server, stays)


def _object(value: object, key: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise InputError("“%(key)s” must be an object.", key=key)
    return value


def _list(value: object, key: str) -> list[Any]:
    if not isinstance(value, list | tuple | set | frozenset):
        raise InputError("“%(key)s” must be a list.", key=key)
    return list(value)


def _whole(value: object, key: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 0 <= int(value) < _LARGEST:
        raise InputError("“%(key)s” must be a whole number, 0 or more.", key=key)
    return int(value)


def _stack(chips: Any, player: str) -> float:
    if isinstance(chips, bool) or not isinstance(chips, Real) or chips < 0 or not chips < _LARGEST:
        raise InputError("The stack of %(player)s must be a number, 0 or more.", player=player)
    return int(chips) if isinstance(chips, Integral) else float(chips)
