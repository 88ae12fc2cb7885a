"""Gives random seats to a poker tournament's players.

It can seat everyone at the start, or seat one player who arrives late. It can also
reseat all the remaining players, for example when they are few enough to share one
table.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice

from webapp.core.errors import InputError
from webapp.core.seating import Field
from webapp.desk.tournament import checks
from webapp.desk.tournament.state import Effect, Player, Seat, Slip, StepKind, Tournament


def start(name: str, names: Sequence[str], seats: int, policy: str, rng: random.Random) -> Effect:
    """Create a poker tournament called `name`, and seat the players in `names` at random.

    `seats` is the number of seats at each table, and `policy` names the method that will balance
    the tables later. The result holds the tournament and a slip for each player.
    """
    checks.entries(len(names), "names")
    players = {
        entry: Player(checks.name(text, "names"), 0, 0) for entry, text in enumerate(names, 1)
    }
    unseated = Tournament(
        checks.name(name, "name"), seats, checks.policy(policy), players, len(players)
    )
    drawn = redraw(unseated, seats, rng)
    slips = tuple(slip._replace(from_table=None, from_seat=None) for slip in drawn.slips)
    return drawn._replace(kind=StepKind.DRAW, slips=slips)


def redraw(tournament: Tournament, seats: int, rng: random.Random) -> Effect:
    """Reseat the remaining players at random, using as few poker tables as possible.

    `seats` is the number of seats at each table. Players who are locked to their seats keep
    them. Each table's dealer button goes to a random player. The result holds the updated
    tournament and a slip for every remaining player, even one who did not move.
    """
    players = {entry: player for entry, player in tournament.players.items() if not player.out}
    field = Field.draw(map(str, players), checks.seat_count(seats), rng.getrandbits(128))
    checks.locks(tournament, seats)
    locked = {entry: player for entry, player in players.items() if player.locked}
    numbers = _table_numbers(Counter(p.table for p in locked.values()), len(field.tables))
    largest_first = sorted(field.tables, key=lambda table: -table.size)
    drawn = {
        int(key): (number, seat)
        for number, table in zip(numbers, largest_first, strict=True)
        for seat, key in table.players.items()
    }
    _give_back_seats(tournament, locked, drawn, seats, rng)

    slips = tuple(
        Slip(entry, players[entry].table, players[entry].seat, *drawn[entry], "draw", waits=False)
        for entry in sorted(drawn, key=drawn.__getitem__)
    )
    after = tournament.with_players(
        {e: players[e]._replace(table=table, seat=seat) for e, (table, seat) in drawn.items()}
    )
    buttons = {number: rng.choice(list(taken)) for number, taken in after.tables.items()}
    facts = {"players": len(players), "tables": len(numbers)}
    return Effect(replace(after, seats=seats, buttons=buttons), StepKind.REDRAW, facts, slips)


def missing_buttons(tournament: Tournament, rng: random.Random) -> Tournament:
    """Return the tournament with a random dealer button at each table that lacks one.

    Once play has begun, buttons are no longer tracked, and the tournament is returned unchanged.
    """
    if not tournament.buttons:
        return tournament
    tables = tournament.tables.items()
    buttons = {n: tournament.buttons.get(n) or rng.choice(list(taken)) for n, taken in tables}
    return replace(tournament, buttons=buttons)


def one_seat(tournament: Tournament, rng: random.Random) -> Seat:
    """Pick a random free seat for one player, and return it as (table number, seat number).

    The seat is at one of the tables with the fewest players, or at a new table if all are full.
    """
    tables = tournament.tables
    shortest = min(map(len, tables.values()))
    free = [seat for seat in tournament.free_seats() if len(tables[seat[0]]) == shortest]
    if free:
        return rng.choice(free)
    return next(n for n in count(1) if n not in tables), rng.randint(1, tournament.seats)


def _table_numbers(locked: Counter[int], needed: int) -> list[int]:
    """Choose which poker tables to use when players are reseated, and list their numbers.

    The list has `needed` numbers. `locked` maps a table's number to how many of its players
    must keep their seats. Those tables come first, in descending order of that count. The
    lowest unused numbers fill the rest of the list.

    >>> _table_numbers(Counter({2: 1, 7: 3}), needed=4)
    [7, 2, 1, 3]
    """
    others = islice((n for n in count(1) if n not in locked), needed - len(locked))
    return [number for number, _ in locked.most_common()] + list(others)


def _give_back_seats(
    tournament: Tournament,
    locked: dict[int, Player],
    drawn: dict[int, Seat],
    seats: int,
    rng: random.Random,
) -> None:
    """Change the random seating `drawn` in place, so that locked players keep their seats.

    `locked` holds the players who may not be moved, by entry number. `drawn` maps every
    player's entry number to a new (table, seat), and `seats` is the number of seats at a
    table. The number of players that `drawn` puts at each table stays the same.

    Raise InputError if a locked player's seat cannot be kept.
    """
    sitters = {seat: entry for entry, seat in drawn.items()}
    settled: set[int] = set()
    for entry, player in locked.items():
        home = player.table, player.seat
        at_table = (sitters.get((player.table, seat)) for seat in range(1, seats + 1))
        others = [other for other in at_table if other and other not in settled]
        if player.seat > seats or not others:
            raise InputError(
                "%(player)s is locked at table %(table)s, seat %(seat)s, which this draw "
                "cannot keep. Unlock the seat first.",
                player=tournament.label(entry),
                table=player.table,
                seat=player.seat,
            )
        other = sitters.get(home) or (entry if entry in others else rng.choice(others))
        del sitters[drawn[other]]
        if other != entry:
            drawn[other] = drawn[entry]
            sitters[drawn[other]] = other
        drawn[entry], sitters[home] = home, entry
        settled.add(entry)
