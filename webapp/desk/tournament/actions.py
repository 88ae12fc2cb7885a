"""The actions that a director can take in a poker tournament, such as moving a player.

Each action returns an `Effect`, which holds the updated tournament. An action that is
not allowed raises an `InputError` that says why.
"""

import random
from collections.abc import Sequence
from dataclasses import replace

from webapp.core.errors import InputError
from webapp.core.spelling import fold
from webapp.desk.tournament import checks, draw
from webapp.desk.tournament.checks import AlreadyDone
from webapp.desk.tournament.state import Effect, Player, Seat, Slip, StepKind, Tournament


def bust(tournament: Tournament, entry: int) -> Effect:
    """Knock the player numbered `entry` out of the tournament.

    They get the worst finishing place not yet taken: if 10 players were left, they finish
    10th. Return the updated tournament, with the step to record in its history. Raise
    `InputError` if they are the last player left.
    """
    player = _not_the_winner(tournament, entry)
    order = max(other.out for other in tournament.players.values()) + 1
    after = tournament.with_players({entry: player._replace(out=order)})
    return Effect(replace(after, buttons={}), StepKind.BUST, _about(tournament, entry))


def swap(tournament: Tournament, entry: int, other: int) -> Effect:
    """Correct a bust that was recorded for the wrong player.

    `entry` is the number of the player who was recorded as out. `other` is the number of
    the player who really went out, and who now gets that finishing place.

    If `other` was already out too, the two simply exchange finishing places. Otherwise
    `entry` returns to their old seat. If that seat is taken or its table has closed,
    `entry` gets the seat of `other` instead.
    """
    tapped, meant = _out(tournament, entry), tournament.player(other)
    if other == entry:
        raise InputError("Choose another player.", field="other")
    back, slips = tapped._replace(out=meant.out), []
    sitters = tournament.tables.get(tapped.table)
    if not meant.out and (sitters is None or tapped.seat in sitters):
        back = back._replace(table=meant.table, seat=meant.seat)
        slips.append(Slip(entry, None, None, meant.table, meant.seat, "director"))
    after = tournament.with_players({entry: back, other: meant._replace(out=tapped.out)})
    facts = _about(after, entry)
    facts.update(other=after.label(other), both_out=bool(meant.out))
    return Effect(after, StepKind.SWAP, facts, tuple(slips))


def enter(
    tournament: Tournament, name: str, seat: Seat | None, rng: random.Random, *, namesake: bool
) -> Effect:
    """Add a late-arriving player to the tournament, at `seat` or else at a random seat.

    A name that another player already has is refused, so that a form sent twice adds only one
    player. Pass `namesake=True` to allow it, for two people who really have the same name.
    """
    name = checks.name(name, "name")
    checks.entries(len(tournament.players) + 1, "name")
    folded = fold(name)
    if not namesake and any(fold(p.name) == folded for p in tournament.players.values()):
        raise InputError("%(player)s has entered already.", player=name, field="namesake")
    entry = tournament.last_entry + 1
    return _seat(replace(tournament, last_entry=entry), entry, Player(name, 0, 0), seat, rng)


def bring_back(tournament: Tournament, entry: int, seat: Seat | None, rng: random.Random) -> Effect:
    """Put a player who has gone out back in the tournament.

    `entry` is the player's number. They sit at `seat`, or at a random seat if it is None.
    Everyone who went out after them drops one finishing place, such as from 8th to 9th.
    """
    player = _out(tournament, entry)
    seated = _seat(tournament, entry, player._replace(out=0), seat, rng)
    return seated._replace(kind=StepKind.RETURN)


def move(tournament: Tournament, entry: int, seat: Seat) -> Effect:
    """Move the player numbered `entry` to `seat`, a free seat that the director chose.

    Return the updated tournament, with the step to record in its history and a slip for
    the player.
    """
    player = checks.movable(tournament, entry)
    slip = Slip(entry, player.table, player.seat, *checks.free(tournament, seat), "director")
    after = moved(tournament, [slip])
    return Effect(after, StepKind.MOVE, _about(after, entry), (slip,))


def moved(tournament: Tournament, slips: Sequence[Slip]) -> Tournament:
    """Return the tournament with each slip's player in their new seat.

    Each player has a count of how often they have changed table, which goes up by one if the new
    seat is at another table.
    """
    changed = {}
    for slip in slips:
        player = tournament.players[slip.entry]
        moves = player.moves + (slip.to_table != player.table)
        changed[slip.entry] = player._replace(table=slip.to_table, seat=slip.to_seat, moves=moves)
    return tournament.with_players(changed).with_buttons_held()


def lock(tournament: Tournament, entry: int, locked: bool) -> Effect:
    player = checks.still_in(tournament, entry)
    after = tournament.with_players({entry: player._replace(locked=locked)})
    return Effect(after, StepKind.LOCK if locked else StepKind.UNLOCK, _about(after, entry))


def rename(tournament: Tournament, entry: int, name: str) -> Effect:
    renamed = tournament.player(entry)._replace(name=checks.name(name, "name"))
    after = tournament.with_players({entry: renamed})
    return Effect(after, StepKind.RENAME, _about(after, entry) | {"was": tournament.label(entry)})


def remove(tournament: Tournament, entry: int) -> Effect:
    """Delete the player numbered `entry`, who was added to the tournament by mistake.

    Unlike a player who is knocked out, they get no finishing place. Return the updated
    tournament, with the step to record in its history.
    """
    if not tournament.player(entry).out:
        _not_the_winner(tournament, entry)
    players = {other: player for other, player in tournament.players.items() if other != entry}
    checks.entries(len(players), "remove")
    after = replace(tournament, players=players).with_buttons_held()
    return Effect(after, StepKind.REMOVE, _about(tournament, entry))


def configure(tournament: Tournament, name: str | None, policy: str | None) -> Effect:
    """Change the tournament's name, its method of choosing who changes table, or both.

    `policy` is the name of that method, such as "fair". Pass None for `name` or `policy`
    to keep its old value. Return the updated tournament, with the step to record in its
    history.
    """
    after = replace(
        tournament,
        name=tournament.name if name is None else checks.name(name, "name"),
        policy=tournament.policy if policy is None else checks.policy(policy),
    )
    return Effect(after, StepKind.SETTINGS, {})


def _seat(
    tournament: Tournament, entry: int, player: Player, wanted: Seat | None, rng: random.Random
) -> Effect:
    table, seat = checks.free(tournament, wanted) if wanted else draw.one_seat(tournament, rng)
    after = tournament.with_players({entry: player._replace(table=table, seat=seat)})
    slip = Slip(entry, None, None, table, seat, "director" if wanted else "draw")
    return Effect(after, StepKind.ENTRY, _about(after, entry), (slip,))


def _out(tournament: Tournament, entry: int) -> Player:
    player = tournament.player(entry)
    if not player.out:
        raise AlreadyDone("%(player)s is still in.", player=tournament.label(entry))
    return player


def _not_the_winner(tournament: Tournament, entry: int) -> Player:
    player = checks.still_in(tournament, entry)
    if tournament.winner:
        raise InputError("%(player)s is the last player left.", player=tournament.label(entry))
    return player


def _about(tournament: Tournament, entry: int) -> dict[str, str | int]:
    """Return a player's display name, table and seat, for describing a step in the history."""
    player = tournament.players[entry]
    return {"player": tournament.label(entry), "table": player.table, "seat": player.seat}
