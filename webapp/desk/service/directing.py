"""What a director can do to a tournament. Whoever has its secret `key` is a director."""

import random
import secrets
from collections.abc import Callable, Sequence

from webapp.core.errors import InputError
from webapp.db.database import Connection
from webapp.desk.service.reading import FIRST_STEP, FLOORS, no_such_tournament
from webapp.desk.service.saving import Change, next_version, save, save_new
from webapp.desk.store import tournament_steps, tournaments
from webapp.desk.store.tournaments import StoredDesk
from webapp.desk.tournament import actions, checks, draw
from webapp.desk.tournament.state import Effect, Seat, Tournament
from webapp.site.errors import Conflict
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

RNG = random.SystemRandom()


def create(
    site: Site, visitor: Visitor, name: str, names: Sequence[str], seats: int, policy: str
) -> StoredDesk:
    """Draw seats for the players in `names`, and save the new tournament."""
    drawn = draw.start(name, names, seats, policy, RNG)
    stored = StoredDesk(_new_key(), _new_key(), _new_key(), FIRST_STEP, drawn.tournament)
    save_new(site, visitor, stored, drawn)
    return stored


def act(
    site: Site,
    visitor: Visitor,
    key: str,
    action: Callable[[Tournament], Effect],
    last_step: int | None = None,
) -> StoredDesk:
    """Apply an action to the tournament as it stands, and save it as a step of the history.

    Give `last_step`, the newest step that the director's page showed, for an action that would
    mean something else after any other step. It is then refused if the page is out of date.
    """

    def decide(connection: Connection, stored: StoredDesk) -> Change:
        if last_step is not None:
            _expect_last(connection, stored, last_step)
        return Change(stored).then(action(stored.tournament))

    return save(site, key, decide, visitor)


def bust(site: Site, key: str, entry: int) -> StoredDesk:
    """Put a player out. No hourly limit applies: the number of seated players bounds the busts."""
    return save(site, key, lambda _, now: Change(now).then(actions.bust(now.tournament, entry)))


def bust_in_order(site: Site, key: str, entries: Sequence[int]) -> StoredDesk:
    """Put these players out in order, skipping the winner and anyone who is already out."""

    def decide(_: Connection, stored: StoredDesk) -> Change:
        change = Change(stored)
        for entry in entries:
            tournament = change.stored.tournament
            if tournament.is_seated(entry) and not tournament.winner:
                change = change.then(actions.bust(tournament, entry))
        return change

    return save(site, key, decide)


def swap(
    site: Site, visitor: Visitor, key: str, entry: int, other: int, last_step: int
) -> StoredDesk:
    """Record that it was `other` who went out, and not `entry`."""
    return act(site, visitor, key, lambda now: actions.swap(now, entry, other), last_step)


def enter(
    site: Site,
    visitor: Visitor,
    key: str,
    name: str,
    seat: Seat | None,
    *,
    namesake: bool,
    reopen: bool,
) -> StoredDesk:
    """Seat a late entry. `namesake` allows a name in use, and `reopen` a finished tournament."""

    def action(now: Tournament) -> Effect:
        checks.may_reopen(now, reopen)
        return actions.enter(now, name, seat, RNG, namesake=namesake)

    return act(site, visitor, key, action)


def bring_back(
    site: Site, visitor: Visitor, key: str, entry: int, seat: Seat | None, *, reopen: bool
) -> StoredDesk:
    """Seat a player who is out. `reopen` allows that in a finished tournament."""

    def action(now: Tournament) -> Effect:
        effect = actions.bring_back(now, entry, seat, RNG)
        checks.may_reopen(now, reopen)
        return effect

    return act(site, visitor, key, action)


def redraw(site: Site, visitor: Visitor, key: str, seats: int, last_step: int) -> StoredDesk:
    """Draw new seats for everyone who is still in, at tables with this many seats."""
    return act(site, visitor, key, lambda now: draw.redraw(now, seats, RNG), last_step)


def undo(site: Site, key: str, last_step: int, back_to: int | None = None) -> StoredDesk:
    """Undo `last_step`, or every step from `back_to` on. Refuse if a newer step has been made."""
    numbers = last_step if back_to is None else back_to, last_step

    def decide(connection: Connection, stored: StoredDesk) -> Change:
        _expect_last(connection, stored, last_step)
        if not FIRST_STEP < numbers[0] <= last_step:
            raise InputError("The tournament has no step to undo.")
        after = tournament_steps.replay(connection, stored, numbers, backwards=True)
        return Change(next_version(stored, after), undone=numbers)

    return save(site, key, decide)


def redo(site: Site, key: str, step: int) -> StoredDesk:
    """Make an undone step again. Refuse unless it is the next one to redo."""

    def decide(connection: Connection, stored: StoredDesk) -> Change:
        waiting = tournament_steps.next_undone(connection, stored.id)
        if waiting is None or waiting.number != step:
            raise _out_of_date()
        after = tournament_steps.replay(connection, stored, (step, step), backwards=False)
        return Change(next_version(stored, after), redone=(step, step))

    return save(site, key, decide)


def replace_links(site: Site, key: str) -> str:
    """Give the directors and the big screen new keys, and return the directors'."""
    new_key = _new_key()
    with site.database.write() as connection:
        if not tournaments.replace_keys(connection, key, new_key, _new_key(), site.now()):
            raise no_such_tournament()
        FLOORS.announce(connection, key)
    return new_key


def delete(site: Site, key: str) -> None:
    """Erase the tournament and its history."""
    with site.database.write() as connection:
        if not tournaments.delete(connection, key):
            raise no_such_tournament()
        FLOORS.announce(connection, key)


def _expect_last(connection: Connection, stored: StoredDesk, number: int) -> None:
    if tournament_steps.latest(connection, stored.id, 1)[0].number != number:
        raise _out_of_date()


def _out_of_date() -> Conflict:
    return Conflict("The tournament changed a moment ago, so nothing was done. Look again first.")


def _new_key() -> str:
    return secrets.token_hex(16)
