"""The field: all the tables of a tournament, with their players."""

import dataclasses
import math
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Protocol

from webapp.core.errors import InputError, TooLarge
from webapp.core.seating import json_format
from webapp.core.seating.table import Table

MAX_PLAYERS = 50_000
MAX_SEATS = 23  # what one deck can deal in hold'em


class Transfer(Protocol):
    """The interface of a poker player's move: who moves, and from and to which table and seat.

    `Field.apply`, which carries out moves, accepts any object with these attributes.
    """

    @property
    def player(self) -> str: ...
    @property
    def from_table(self) -> int: ...
    @property
    def from_seat(self) -> int: ...
    @property
    def to_table(self) -> int: ...
    @property
    def to_seat(self) -> int: ...


@dataclass(frozen=True)
class Field:
    """All the poker tables of a tournament, with their players.

    It is immutable, so each change returns a new `Field`.

    - `locked` names the players who must not be moved.
    - `moves` counts how often each player has been moved so far.
    - `stacks` gives the number of chips that each player has.

    Creating one raises InputError if the seating is invalid. The message names the
    player or table at fault. More than MAX_PLAYERS players raises TooLarge.
    """

    seats_per_table: int
    tables: tuple[Table, ...]
    locked: frozenset[str] = frozenset()
    moves: Mapping[str, int] = dataclasses.field(default_factory=dict)
    # Stacks affect seating only under the deliberately unfair "short-stacks" cost settings.
    stacks: Mapping[str, float] = dataclasses.field(default_factory=dict)
    _numbered: dict[int, Table] = dataclasses.field(init=False, repr=False, compare=False)
    _seats: dict[str, tuple[int, int]] = dataclasses.field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        _check_seats_per_table(self.seats_per_table)
        object.__setattr__(self, "_numbered", {})
        object.__setattr__(self, "_seats", {})
        for table in self.tables:
            self._index(table)
        if self.size > MAX_PLAYERS:
            raise TooLarge("A field can have at most %(limit)s players.", limit=MAX_PLAYERS)
        for player in sorted(self.locked):
            self.seat_of(player)

    def _index(self, table: Table) -> None:
        number = table.number
        if number in self._numbered:
            raise InputError("Table %(table)s is listed twice.", table=number)
        self._numbered[number] = table
        for seat in (table.last_sb_seat, table.last_bb_seat):
            if not 1 <= seat <= self.seats_per_table:
                raise InputError(
                    "Table %(table)s has no seat %(seat)s for a blind.", table=number, seat=seat
                )
        if table.last_sb_seat == table.last_bb_seat:
            raise InputError("Table %(table)s has both blinds in one seat.", table=number)
        for seat, player in table.players.items():
            if not 1 <= seat <= self.seats_per_table:
                raise InputError(
                    "Table %(table)s has no seat %(seat)s for %(player)s.",
                    table=number,
                    seat=seat,
                    player=player,
                )
            if player in self._seats:
                raise InputError(
                    "%(player)s is seated twice: at table %(first)s and at table %(second)s.",
                    player=player,
                    first=self._seats[player][0],
                    second=number,
                )
            self._seats[player] = number, seat

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Field":
        """Build a tournament's poker tables and seated players from parsed JSON.

        Raises InputError if the data is not valid.

        >>> table = {"table": 1, "last_sb_seat": 1, "last_bb_seat": 2, "players": {"4": "Ann"}}
        >>> Field.from_dict({"seats_per_table": 6, "tables": [table]}).seat_of("Ann")
        (1, 4)
        """
        return cls(**json_format.read(data))

    def to_dict(self) -> dict[str, Any]:
        """Return the tournament's tables and players as JSON values, which `from_dict` reads back.

        >>> field = Field.draw(["Ann", "Bob"], 6)
        >>> Field.from_dict(field.to_dict()) == field
        True
        """
        data = {
            "seats_per_table": self.seats_per_table,
            "locked": sorted(self.locked),
            "tables": [json_format.write_table(table) for table in self.tables],
        }
        extras = {"moves": self.moves, "stacks": self.stacks}
        return data | {key: dict(values) for key, values in extras.items() if values}

    @classmethod
    def draw(cls, players: Iterable[str], seats_per_table: int, seed: int | None = None) -> "Field":
        """Seat `players` at random at as few poker tables as possible, and return that seating.

        The tables are numbered from 1. Each table's blinds, and so its dealer button, are placed at
        random too.

        Raises InputError for an empty or repeated name, or if `seats_per_table` is not from 2 to
        MAX_SEATS.

        >>> [table.size for table in Field.draw("ABCDEFG", seats_per_table=6).tables]
        [4, 3]
        """
        _check_seats_per_table(seats_per_table)
        rng = random.Random(seed)
        shuffled = [json_format.name(player) for player in players]
        rng.shuffle(shuffled)
        count = math.ceil(len(shuffled) / seats_per_table)
        tables = []
        for index in range(count):
            group = shuffled[index::count]
            seats = sorted(rng.sample(range(1, seats_per_table + 1), len(group)))
            button = rng.randrange(len(seats))
            small = seats[button - 1] if len(seats) > 1 else seats[0] % seats_per_table + 1
            seated = dict(zip(seats, group, strict=True))
            tables.append(Table(index + 1, seated, small, seats[button]))
        return cls(seats_per_table, tuple(tables))

    @property
    def size(self) -> int:
        return len(self._seats)

    @property
    def players(self) -> list[str]:
        return list(self._seats)

    @property
    def balanced(self) -> bool:
        """Return whether the poker tables are balanced, so that no player needs to move.

        That means that no more tables are in use than it takes to seat everyone, and that their
        numbers of players differ by at most one.
        """
        sizes = [table.size for table in self.tables if table.players]
        fewest = math.ceil(self.size / self.seats_per_table)
        return not sizes or (len(sizes) == fewest and max(sizes) - min(sizes) <= 1)

    def table(self, number: int) -> Table:
        """Return the table with this number. Raises InputError if there is none.

        >>> Field.draw(["Ann", "Bob"], 6).table(1).size
        2
        """
        if number not in self._numbered:
            raise InputError("There is no table %(table)s.", table=number)
        return self._numbered[number]

    def seat_of(self, player: str) -> tuple[int, int]:
        """Return the player's table and seat numbers. Raises InputError if they have no seat.

        >>> Field(6, (Table(2, {5: "Ann"}),)).seat_of("Ann")
        (2, 5)
        """
        if player not in self._seats:
            raise InputError("%(player)s has no seat.", player=player)
        return self._seats[player]

    def with_table(self, table: Table) -> "Field":
        """Return a copy of the seating with `table` added, replacing any table of the same number.

        Raises InputError if that seats a player twice, or in a seat that does not exist.

        >>> Field(6, ()).with_table(Table(1, {1: "Ann"})).players
        ['Ann']
        """
        return replace(self, tables=tuple((self._numbered | {table.number: table}).values()))

    def with_blinds(self, table: int, last_sb_seat: int, last_bb_seat: int) -> "Field":
        """Return a copy of the seating that records who posted the blinds in a table's last hand.

        `table` is the poker table's number. `last_sb_seat` is the small blind's seat, and
        `last_bb_seat` the big blind's.

        Raises InputError if the table or a seat does not exist, or if the two seats are the same.

        >>> Field.draw("ABCDEF", 6).with_blinds(1, 3, 4).table(1).next_hand()
        Hand(button=3, small_blind=4, big_blind=5)
        """
        blinds = replace(self.table(table), last_sb_seat=last_sb_seat, last_bb_seat=last_bb_seat)
        return self.with_table(replace(blinds, big_blind_stays=False))

    def with_player(self, player: str, table: int, seat: int) -> "Field":
        """Return a copy of this seating with one more player, adding the table if it is new.

        Use it for a player who enters the tournament late. Raises InputError if the seat is
        taken or does not exist, or if the player is already seated.

        >>> Field(6, ()).with_player("Ann", table=1, seat=3).seat_of("Ann")
        (1, 3)
        """
        current = self._numbered.get(table, Table(table, {}))
        players = dict(current.players)
        json_format.take_seat(players, table, seat, json_format.name(player))
        return self.with_table(replace(current, players=players))

    def without(self, *players: str) -> "Field":
        """Return a copy of the tournament's seating with these players removed.

        No one else moves. A table is kept even if it becomes empty. Raises InputError if one
        of the players has no seat.

        >>> Field.draw(["Ann", "Bob"], 6).without("Ann").players
        ['Bob']
        """
        tables = dict(self._numbered)
        for player in players:
            number, seat = self.seat_of(player)
            left = {s: other for s, other in tables[number].players.items() if s != seat}
            tables[number] = replace(tables[number], players=left)
        gone = set(players)
        return Field(
            self.seats_per_table,
            tuple(tables.values()),
            self.locked - gone,
            {player: count for player, count in self.moves.items() if player not in gone},
            {player: chips for player, chips in self.stacks.items() if player not in gone},
        )

    def apply(self, moves: Iterable[Transfer]) -> "Field":
        """Return a copy of these poker tables with the players reseated as `moves` says.

        Each moved player's count of moves goes up by one. Empty tables are removed.

        Raises InputError if a move is not allowed, such as a move to a seat that is taken.
        Also raises it if a player is not in the seat that their move starts from. This
        stops the same moves from being applied twice.

        >>> from webapp.core.seating import rebalance
        >>> field = Field(6, (Table(1, {1: "Ann", 2: "Bob"}), Table(2, {1: "Cy"})))
        >>> after = field.apply(rebalance(field, "tda").moves)
        >>> len(after.tables), after.moves
        (1, {'Cy': 1})
        """
        moves = list(moves)
        for move in moves:
            if self.seat_of(move.player) != (move.from_table, move.from_seat):
                raise InputError(
                    "%(player)s is not at table %(table)s, seat %(seat)s.",
                    player=move.player,
                    table=move.from_table,
                    seat=move.from_seat,
                )
        changed = self.reseated([(move.player, move.to_table, move.to_seat) for move in moves])
        tables = self._numbered | {n: replace(self.table(n), players=changed[n]) for n in changed}
        for move in moves:
            if getattr(move, "big_blind_stays", False):  # a caller's own moves need not have it
                tables[move.to_table] = replace(tables[move.to_table], big_blind_stays=True)
        counts = {move.player: self.moves.get(move.player, 0) + 1 for move in moves}
        return replace(
            self,
            tables=tuple(table for table in tables.values() if table.players),
            moves={**self.moves, **counts},
        )

    def reseated(self, routes: list[tuple[str, int, int]]) -> dict[int, dict[int, str]]:
        """Work out who would sit where if some players moved to other tables.

        `routes` lists the moves, each as (player, new table, new seat). The result is
        {table number: {seat: player}}. It includes only the tables that would change.

        Raises InputError if a move is not allowed. For example, the new seat may be taken,
        or the player may be in `self.locked`, the set of players who must not be moved.

        >>> Field(6, (Table(1, {1: "Ann"}), Table(2, {1: "Bob"}))).reseated([("Bob", 1, 4)])
        {2: {}, 1: {1: 'Ann', 4: 'Bob'}}
        """
        changed: dict[int, dict[int, str]] = {}
        for player, table, seat in routes:
            origin, old_seat = self.seat_of(player)
            if player in self.locked:
                raise InputError("%(player)s is locked and cannot move.", player=player)
            if table == origin:
                raise InputError(
                    "%(player)s is already at table %(table)s.", player=player, table=table
                )
            if not 1 <= seat <= self.seats_per_table:
                raise InputError(
                    "Table %(table)s has no seat %(seat)s for %(player)s.",
                    table=table,
                    seat=seat,
                    player=player,
                )
            for number in (origin, table):
                if number not in changed:
                    changed[number] = dict(self.table(number).players)
            if changed[origin].pop(old_seat, None) is None:
                raise InputError("%(player)s would move twice.", player=player)
        for player, table, seat in routes:
            json_format.take_seat(changed[table], table, seat, player)
        return changed


def _check_seats_per_table(seats: object) -> None:
    if not isinstance(seats, int) or not 2 <= seats <= MAX_SEATS:
        raise InputError(
            "A table must have from 2 to %(limit)s seats.", limit=MAX_SEATS, field="seats_per_table"
        )
