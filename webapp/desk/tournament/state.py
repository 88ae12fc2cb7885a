"""The immutable state of a poker tournament, and the types that go with it.

Tables are not stored on their own. A table exists only while a player sits at it.
"""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from webapp.core.errors import InputError
from webapp.core.seating import Field, Table
from webapp.core.spelling import fold, unaccented

MAX_ENTRIES = 5_000
MAX_NAME = 60
SEAT_COUNTS = range(2, 13)
TOO_SHORT = 3  # players fewer than at the largest table

Seat = tuple[int, int]  # table, seat


class MovePolicy(StrEnum):
    TDA = auto()
    FAIR = auto()


class StepKind(StrEnum):
    DRAW = auto()
    REDRAW = auto()
    BUST = auto()
    BALANCE = auto()
    ENTRY = auto()
    RETURN = auto()
    SWAP = auto()
    MOVE = auto()
    LOCK = auto()
    UNLOCK = auto()
    RENAME = auto()
    REMOVE = auto()
    SETTINGS = auto()


class Player(NamedTuple):
    """One player in a poker tournament, and where they sit.

    - `locked` is true if the player must not be moved from their seat.
    - `moves` is how many times they have changed tables.
    - `out` is 0 while they are still playing. It is 1 for the first player to bust, and
      higher for each later one.

    A player who busts keeps their `table`, `seat` and `locked`, in case they are brought
    back into the tournament.
    """

    name: str
    table: int
    seat: int
    locked: bool = False
    moves: int = 0
    out: int = 0


class Slip(NamedTuple):
    """The note that tells one poker player their new seat, and how the blinds affect them.

    - `waits` is true if they must sit out when they arrive.
    - `hands_before` is how many hands they were from paying the big blind at the old seat.
    - `hands_after` is the same count for the new seat.
    - `posts` is usually None. It is set if the big blind stays at the new seat for another
      hand, so the player pays it on arrival. The value is "big" at a table of two players.
      At a larger table it is "single", because nobody pays a small blind in that hand.

    These four fields are None if it is not known where the blinds are at the table concerned.
    """

    entry: int
    from_table: int | None
    from_seat: int | None
    to_table: int
    to_seat: int
    reason: str  # "draw", "broken", "balance" or "director"
    waits: bool | None = None
    hands_before: int | None = None
    hands_after: int | None = None
    posts: str | None = None


@dataclass(frozen=True)
class Tournament:
    """The state of a poker tournament: its settings, its players and where they sit.

    `players` is keyed by entry number, and no number is ever given out twice. `seats` is
    the number of seats per table.

    `buttons` maps each table's number to the seat that was drawn for its first dealer
    button. The mapping is emptied once play is known to have begun, that is, when a player
    goes out or a director reports where the blinds are.
    """

    name: str
    seats: int
    policy: MovePolicy
    players: Mapping[int, Player]
    last_entry: int
    buttons: Mapping[int, int] = dataclasses.field(default_factory=dict)

    @cached_property
    def tables(self) -> dict[int, dict[int, int]]:
        """Return who sits where, as {table number: {seat number: player's entry number}}.

        The tables are in numerical order.
        """
        tables: dict[int, dict[int, int]] = defaultdict(dict)
        for entry, player in self.players.items():
            if not player.out:
                tables[player.table][player.seat] = entry
        return dict(sorted(tables.items()))

    @cached_property
    def remaining(self) -> int:
        return sum(map(len, self.tables.values()))

    @cached_property
    def places(self) -> dict[int, int]:
        """Return {entry number: finishing place} for busted players and any winner, best first.

        Places can still change: when a player joins late, everyone who is already out drops one
        place.
        """
        out = sorted((-player.out, entry) for entry, player in self.players.items() if player.out)
        places = {entry: place for place, (_, entry) in enumerate(out, self.remaining + 1)}
        return {self.winner: 1} | places if self.winner else places

    @cached_property
    def winner(self) -> int | None:
        if self.remaining > 1:
            return None
        return next(entry for entry, player in self.players.items() if not player.out)

    @cached_property
    def namesakes(self) -> list[list[int]]:
        """Group the players who share a name, and return each group's entry numbers as a list.

        Players whose name is unique are left out.
        """
        return same_names((entry, player.name) for entry, player in self.players.items())

    @cached_property
    def ambiguous(self) -> frozenset[int]:
        """Return the entry numbers of the players who have the same name as another player."""
        return frozenset(entry for group in self.namesakes for entry in group)

    @cached_property
    def balanced(self) -> bool:
        return self.field().balanced

    @property
    def final_table_due(self) -> bool:
        return len(self.tables) > 1 and self.remaining <= self.seats

    @property
    def short_tables(self) -> list[int]:
        """Return the numbers of the tables with at least three fewer players than the fullest."""
        largest = max(map(len, self.tables.values()))
        return [n for n, seats in self.tables.items() if largest - len(seats) >= TOO_SHORT]

    def player(self, entry: int) -> Player:
        if entry not in self.players:
            raise InputError("This tournament has no entry %(entry)s.", entry=entry)
        return self.players[entry]

    def is_seated(self, entry: int) -> bool:
        return entry in self.players and not self.players[entry].out

    def label(self, entry: int) -> str:
        """Return a player's name, with the entry number if someone else has that name too."""
        name = self.player(entry).name
        return f"{name} #{entry}" if entry in self.ambiguous else name

    def search(self, text: str) -> list[int]:
        """Return the entry numbers of the players whose names contain `text`.

        Case, accents and spaces are ignored. If players share a name, it is searched with the
        entry number added, so "Ann #12" finds one particular Ann.
        """
        wanted = unaccented(text)
        return [entry for entry in self.players if wanted in unaccented(self.label(entry))]

    def by_name(self, entries: Iterable[int]) -> list[int]:
        """Return the entry numbers in `entries`, sorted by the names of their players.

        Numbers within names are compared by value, so "Player 2" comes before "Player 10".
        """

        def key(entry: int) -> tuple[str, int]:
            name = unaccented(self.players[entry].name)
            return re.sub(r"\d+", lambda run: run[0].zfill(9), name), entry

        return sorted(entries, key=key)

    def in_order(self, entries: Iterable[int]) -> list[int]:
        """Return the given players' entry numbers, sorted for display.

        Those still in the tournament come first, by name. The rest follow by finishing place, best
        first.
        """
        return sorted(self.by_name(entries), key=lambda entry: self.places.get(entry, 0))

    def free_seats(self) -> list[Seat]:
        return [
            (table, seat)
            for table, taken in self.tables.items()
            for seat in range(1, self.seats + 1)
            if seat not in taken
        ]

    def field(self, numbers: Iterable[int] | None = None) -> Field:
        """Return the seating as a `core.seating.Field`, the input of the table balancer.

        It holds the tables with these `numbers`, or all tables if None. Each player is identified
        by their entry number as a string.
        """
        chosen = {n: self.tables[n] for n in (self.tables if numbers is None else numbers)}
        players = {str(e): self.players[e] for seats in chosen.values() for e in seats.values()}
        return Field(
            self.seats,
            tuple(Table(n, {s: str(e) for s, e in seats.items()}) for n, seats in chosen.items()),
            frozenset(key for key, player in players.items() if player.locked),
            {key: player.moves for key, player in players.items() if player.moves},
        )

    def with_players(self, changed: Mapping[int, Player]) -> "Tournament":
        return replace(self, players={**self.players, **changed})

    def with_buttons_held(self) -> "Tournament":
        """Return a copy of the tournament with every dealer button at an occupied seat.

        A button at an empty seat moves to the nearest occupied seat before it, so that the same
        players still post the blinds. The button of a table where nobody sits is dropped.
        """
        buttons = {
            number: min(self.tables[number], key=lambda seat: (button - seat) % self.seats)
            for number, button in self.buttons.items()
            if number in self.tables
        }
        return replace(self, buttons=buttons)


class Effect(NamedTuple):
    """The result of a director's action on a tournament, such as busting or moving a player.

    It holds the changed tournament, the type (`kind`) and details (`facts`) of the step to record
    in the history, and slips for any players who got a new seat.
    """

    tournament: Tournament
    kind: StepKind
    facts: Mapping[str, str | int]
    slips: tuple[Slip, ...] = ()


def same_names(names: Iterable[tuple[int, str]]) -> list[list[int]]:
    """Find duplicates among (number, name) pairs, and return each group's numbers as a list.

    Names match if they differ only in case, character width, spaces, style of quotes, or hiragana
    versus katakana. Names that occur only once are left out.
    """
    groups = defaultdict(list)
    for number, name in names:
        groups[fold(name)].append(number)
    return [group for group in groups.values() if len(group) > 1]
