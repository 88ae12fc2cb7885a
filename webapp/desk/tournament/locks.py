"""Locks that stand in the way of balancing or a redraw, and whom to unlock."""

from webapp.core.errors import InputError
from webapp.desk.tournament.state import Tournament

NAMES_SHOWN = 12


def check(tournament: Tournament, seats: int) -> None:
    """Refuse locks that do not fit the fewest even tables of this many seats."""
    count = -(-tournament.remaining // seats)
    size, larger = divmod(tournament.remaining, count)
    locks = {
        number: locked
        for number, seated in tournament.tables.items()
        if (locked := [entry for entry in seated.values() if tournament.players[entry].locked])
    }
    most_first = sorted(locks, key=lambda n: (-len(locks[n]), -len(tournament.tables[n])))
    if spare := most_first[count:]:
        raise InputError(
            "The locks conflict: tables %(tables)s all have locked players, but only %(count)s "
            "can stay open. The fewest to unlock: %(players)s.",
            tables=", ".join(map(str, locks)),
            count=count,
            players=_names(tournament, [entry for number in spare for entry in locks[number]]),
        )
    for rank, number in enumerate(most_first):
        if len(locks[number]) > (room := size + (rank < larger)):
            raise InputError(
                "The locks conflict: table %(table)s must go down to %(room)s. "
                "Unlock %(count)s of these: %(players)s.",
                table=number,
                room=room,
                count=len(locks[number]) - room,
                players=_names(tournament, locks[number]),
            )


def _names(tournament: Tournament, entries: list[int]) -> str:
    names = map(tournament.label, tournament.by_name(entries)[:NAMES_SHOWN])
    return ", ".join(names) + ("…" if entries[NAMES_SHOWN:] else "")
