"""Changing a tournament. Each change reads and writes in one turn of the database's write lock."""

import random
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace

from webapp.core.errors import InputError
from webapp.db.database import Connection
from webapp.desk.service.reading import FIRST_STEP, find
from webapp.desk.store import tournament_steps, tournaments
from webapp.desk.store.tournaments import StoredDesk
from webapp.desk.tournament import actions, balancing, checks, draw
from webapp.desk.tournament.state import Effect, Seat, Tournament
from webapp.site.errors import Conflict
from webapp.site.installation import Site
from webapp.site.limits import service as limits
from webapp.site.visitor import Visitor

LOT = random.SystemRandom()


def create(
    site: Site, visitor: Visitor, name: str, names: Sequence[str], seats: int, policy: str
) -> StoredDesk:
    change = draw.start(name, names, seats, policy, LOT)
    stored = StoredDesk(_new_key(), _new_key(), _new_key(), FIRST_STEP, change.tournament)
    with site.database.write() as connection:
        _count_draw(site, connection, visitor)
        now = site.now()
        tournaments.insert(connection, stored, visitor.player, now)
        tournament_steps.add(connection, stored.id, FIRST_STEP, change.tournament, change, now)
    return stored


def act(site: Site, key: str, action: Callable[[Tournament], Effect]) -> StoredDesk:
    """Make one of `core.tournament.actions`. They name players, so they need no fresh page."""
    with site.database.write() as connection:
        stored = find(connection, key)
        return record(site, connection, stored, action(stored.tournament))


def bust_in_turn(site: Site, key: str, entries: Sequence[int]) -> StoredDesk:
    """Busts that may have arrived before: whoever is out already, or has won, is passed over."""
    with site.database.write() as connection:
        stored = find(connection, key)
        for entry in entries:
            if stored.tournament.is_seated(entry) and not stored.tournament.winner:
                stored = record(site, connection, stored, actions.bust(stored.tournament, entry))
    return stored


def swap(site: Site, key: str, entry: int, other: int, last_step: int) -> StoredDesk:
    """It needs a fresh page: sent twice, or after `other` went out, it would mean another thing."""
    with site.database.write() as connection:
        stored = find(connection, key)
        _expect_last(connection, stored, last_step)
        return record(site, connection, stored, actions.swap(stored.tournament, entry, other))


def enter(
    site: Site, key: str, name: str, seat: Seat | None, *, namesake: bool, reopen: bool = False
) -> StoredDesk:
    def action(now: Tournament) -> Effect:
        checks.may_reopen(now, reopen)
        return actions.enter(now, name, seat, LOT, namesake=namesake)

    return act(site, key, action)


def bring_back(
    site: Site, key: str, entry: int, seat: Seat | None, *, reopen: bool = False
) -> StoredDesk:
    def action(now: Tournament) -> Effect:
        change = actions.bring_back(now, entry, seat, LOT)
        checks.may_reopen(now, reopen)
        return change

    return act(site, key, action)


def redraw(site: Site, visitor: Visitor, key: str, seats: int, last_step: int) -> StoredDesk:
    with site.database.write() as connection:
        stored = find(connection, key)
        _expect_last(connection, stored, last_step)
        _count_draw(site, connection, visitor)
        return record(site, connection, stored, draw.redraw(stored.tournament, seats, LOT))


def undo(site: Site, key: str, last_step: int, back_to: int | None = None) -> StoredDesk:
    """Undo the last step, or all from `back_to` on, provided that it still is the last."""
    first = last_step if back_to is None else back_to
    with site.database.write() as connection:
        stored = find(connection, key)
        _expect_last(connection, stored, last_step)
        if not FIRST_STEP < first <= last_step:
            raise InputError("The tournament has no step to undo.")
        after = tournament_steps.turn(
            connection, stored.id, stored.tournament, (first, last_step), undo=True
        )
        return _advance(site, connection, stored, after)


def redo(site: Site, key: str, step: int) -> StoredDesk:
    with site.database.write() as connection:
        stored = find(connection, key)
        waiting = tournament_steps.next_undone(connection, stored.id)
        if waiting is None or waiting.number != step:
            raise _overtaken()
        after = tournament_steps.turn(
            connection, stored.id, stored.tournament, (step, step), undo=False
        )
        return _advance(site, connection, stored, after)


def replace_links(site: Site, key: str) -> StoredDesk:
    with site.database.write() as connection:
        stored = replace(find(connection, key), desk_key=_new_key(), screen_key=_new_key())
        tournaments.save(connection, stored, site.now())
    return stored


def delete(site: Site, key: str) -> None:
    with site.database.write() as connection:
        tournaments.delete(connection, find(connection, key).id)


def record(site: Site, connection: Connection, stored: StoredDesk, change: Effect) -> StoredDesk:
    if change.tournament == stored.tournament and not change.slips:
        return stored
    saved = _advance(site, connection, stored, change.tournament)
    now = site.now()
    tournament_steps.add(connection, stored.id, saved.version, stored.tournament, change, now)
    return saved


def _advance(
    site: Site, connection: Connection, stored: StoredDesk, after: Tournament
) -> StoredDesk:
    draft = stored.draft
    if draft and not balancing.survives(draft, stored.tournament, after):
        draft = None
    saved = replace(stored, version=stored.version + 1, tournament=after, draft=draft)
    tournaments.save(connection, saved, site.now())
    return saved


def _expect_last(connection: Connection, stored: StoredDesk, number: int) -> None:
    if tournament_steps.latest(connection, stored.id, 1)[0].number != number:
        raise _overtaken()


def _overtaken() -> Conflict:
    return Conflict("The tournament changed a moment ago, so nothing was done. Look again first.")


def _count_draw(site: Site, connection: Connection, visitor: Visitor) -> None:
    """A redraw stores as much as a new tournament does, so both count against the one limit."""
    limit = site.settings.tournaments_per_hour
    limits.spend(site, connection, "tournaments", visitor.address, limit)


def _new_key() -> str:
    return secrets.token_hex(16)
