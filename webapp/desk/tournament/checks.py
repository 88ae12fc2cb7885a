"""Validates a director's input, such as names, table sizes, seats and which players may be moved.

Each check raises an InputError that says what is wrong.
"""

from webapp.core.errors import InputError, TooLarge
from webapp.core.spelling import tidy
from webapp.desk.tournament.state import (
    MAX_ENTRIES,
    MAX_NAME,
    SEAT_COUNTS,
    MovePolicy,
    Player,
    Seat,
    Tournament,
)
from webapp.site.errors import Conflict

NAMES_SHOWN = 12


class AlreadyDone(Conflict):
    """The error raised when a director asks for an action that is no longer needed.

    Most likely someone has just done the same thing from another device.
    """


def name(text: str, field: str) -> str:
    """Return the typed name `text` on one line, without extra spaces or invisible characters.

    Raise InputError if the result is empty or longer than `MAX_NAME` characters. `field`
    names the form field on which to show the error.
    """
    tidied = tidy(text)
    if not tidied:
        raise InputError("Type a name.", field=field)
    if len(tidied) > MAX_NAME:
        raise InputError(
            "“%(start)s…” is too long: a name can have %(limit)s characters.",
            start=tidied[:20],
            limit=MAX_NAME,
            field=field,
        )
    return tidied


def entries(count: int, field: str) -> None:
    """Raise an InputError if `count` players are too few or too many for a tournament.

    `field` names the form field on which to show the error.
    """
    if count < 2:
        raise InputError("A tournament needs at least two players.", field=field)
    if count > MAX_ENTRIES:
        raise TooLarge(
            "A tournament can have %(limit)s entries, not %(count)s.",
            limit=f"{MAX_ENTRIES:,}",
            count=f"{count:,}",
            field=field,
        )


def seat_count(seats: int) -> int:
    if seats not in SEAT_COUNTS:
        raise InputError(
            "A table must have from 2 to %(limit)s seats.", limit=SEAT_COUNTS[-1], field="seats"
        )
    return seats


def policy(key: str) -> MovePolicy:
    if key not in tuple(MovePolicy):
        raise InputError("Choose the TDA procedure or the house rule.", field="policy")
    return MovePolicy(key)


def still_in(tournament: Tournament, entry: int) -> Player:
    """Return the player with this entry number, or raise AlreadyDone if they are out."""
    player = tournament.player(entry)
    if player.out:
        raise AlreadyDone("%(player)s is already out.", player=tournament.label(entry))
    return player


def movable(tournament: Tournament, entry: int) -> Player:
    """Return the player with this entry number, after checking that they may change seats.

    Raise InputError if they are out of the tournament, or have been locked to their seat.
    """
    player = still_in(tournament, entry)
    if player.locked:
        raise InputError("%(player)s is locked and cannot move.", player=tournament.label(entry))
    return player


def free(tournament: Tournament, wanted: Seat) -> Seat:
    """Check that a player can be put in the seat `wanted`, a (table, seat) pair, and return it.

    Raise InputError if the seat is taken, or if the tournament has no such table or seat in use.
    """
    table, seat = wanted
    if table not in tournament.tables or not 1 <= seat <= tournament.seats:
        raise InputError(
            "Table %(table)s, seat %(seat)s is not in use in this tournament.",
            table=table,
            seat=seat,
            field="seat",
        )
    if sitter := tournament.tables[table].get(seat):
        raise InputError(
            "%(player)s sits at table %(table)s, seat %(seat)s.",
            player=tournament.label(sitter),
            table=table,
            seat=seat,
            field="seat",
        )
    return wanted


def may_reopen(tournament: Tournament, agreed: bool) -> None:
    """Raise `Conflict` if seating a player would reopen a tournament that already has a winner.

    Nothing is raised if `agreed` is true, meaning that the director has confirmed the reopening.
    """
    if tournament.winner and not agreed:
        raise Conflict(
            "%(player)s has won. Seating another player reopens the tournament.",
            player=tournament.label(tournament.winner),
            field="reopen",
        )


def locks(tournament: Tournament, seats: int) -> None:
    """Raise InputError if players locked to their seats make it impossible to balance the tables.

    `seats` is the number of seats per table. The message names the players to unlock.
    """
    count = -(-tournament.remaining // seats)
    size, larger = divmod(tournament.remaining, count)
    by_table = {
        number: locked
        for number, seated in tournament.tables.items()
        if (locked := [entry for entry in seated.values() if tournament.players[entry].locked])
    }
    most_first = sorted(by_table, key=lambda n: (-len(by_table[n]), -len(tournament.tables[n])))
    if spare := most_first[count:]:
        raise InputError(
            "The locks conflict: tables %(tables)s all have locked players, but only %(count)s "
            "can stay open. The fewest to unlock: %(players)s.",
            tables=", ".join(map(str, by_table)),
            count=count,
            players=_names(tournament, [entry for number in spare for entry in by_table[number]]),
        )
    for rank, number in enumerate(most_first):
        if len(by_table[number]) > (room := size + (rank < larger)):
            raise InputError(
                "The locks conflict: table %(table)s must go down to %(room)s. "
                "Unlock %(count)s of these: %(players)s.",
                table=number,
                room=room,
                count=len(by_table[number]) - room,
                players=_names(tournament, by_table[number]),
            )


def _names(tournament: Tournament, entries: list[int]) -> str:
    names = map(tournament.label, tournament.by_name(entries)[:NAMES_SHOWN])
    return ", ".join(names) + ("…" if entries[NAMES_SHOWN:] else "")
