"""A director's commands: create or delete a tournament, bust and seat players, undo and redo.

Each one saves its result. Whoever has a tournament's secret `key` is a director.
"""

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
    """Create and save a poker tournament called `name`, with the players `names` seated at random.

    `seats` is the number of seats at each table, and `policy` names the method for choosing who
    moves when tables are balanced. Return the saved record. It has two new secret keys, one for the
    directors' link and one for the link to a read-only display.
    """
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
    """Apply `action` to a tournament, record it as a step, and return the saved tournament.

    `key` is the secret key that identifies the tournament.

    Pass `last_step` to guard against an out-of-date page. It is the number of the newest
    step on the director's page. Raise `Conflict` if that step is no longer the tournament's
    newest.
    """

    def decide(connection: Connection, stored: StoredDesk) -> Change:
        if last_step is not None:
            _expect_last(connection, stored, last_step)
        return Change(stored).then(action(stored.tournament))

    return save(site, key, decide, visitor)


def bust(site: Site, key: str, entry: int) -> StoredDesk:
    """Record that the player with this entry number is out, and return the saved tournament.

    `key` is the secret in the directors' link, which identifies the tournament. Unlike most
    actions, this has no hourly rate limit, since there can be no more busts than seated
    players.
    """
    return save(site, key, lambda _, now: Change(now).then(actions.bust(now.tournament, entry)))


def bust_in_order(site: Site, key: str, entries: Sequence[int]) -> StoredDesk:
    """Record that the players with these entry numbers went out, in order. Return the tournament.

    The winner and anyone who is already out are skipped. `key` is the secret in the directors'
    link, which identifies the tournament.
    """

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
    """Correct a bust: record that it was player number `other` who went out, and not `entry`.

    Return the saved tournament. `key` is the secret in the directors' link, which
    identifies the tournament. `last_step` is the newest history step that the director's
    page showed. The correction is refused if the history has changed since.
    """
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
    """Add a player called `name` to a tournament under way, and return the saved tournament.

    They get `seat`, or a random seat if it is None. `key` is the secret in the directors'
    link, which identifies the tournament. A name that is already in use is refused unless
    `namesake` is true. A tournament that already has a winner is refused unless `reopen` is
    true.
    """

    def action(now: Tournament) -> Effect:
        checks.may_reopen(now, reopen)
        return actions.enter(now, name, seat, RNG, namesake=namesake)

    return act(site, visitor, key, action)


def bring_back(
    site: Site, visitor: Visitor, key: str, entry: int, seat: Seat | None, *, reopen: bool
) -> StoredDesk:
    """Put a player who went out back in the tournament, and return the saved tournament.

    `entry` is the player's number. They get `seat`, or a random seat if `seat` is None.
    `key` is the secret key that identifies the tournament. If the tournament already has a
    winner, the request is refused unless `reopen` is true.
    """

    def action(now: Tournament) -> Effect:
        effect = actions.bring_back(now, entry, seat, RNG)
        checks.may_reopen(now, reopen)
        return effect

    return act(site, visitor, key, action)


def redraw(site: Site, visitor: Visitor, key: str, seats: int, last_step: int) -> StoredDesk:
    """Reseat the remaining players at random, and return the saved tournament.

    Each table gets `seats` seats. Players who are locked to their seats keep them. `key` is
    the secret key that identifies the tournament.

    `last_step` is the number of the newest step on the director's page. Raise `Conflict`
    if that step is no longer the tournament's newest.
    """
    return act(site, visitor, key, lambda now: draw.redraw(now, seats, RNG), last_step)


def undo(site: Site, key: str, last_step: int, back_to: int | None = None) -> StoredDesk:
    """Undo a tournament's newest step, and return the saved tournament.

    With `back_to`, undo the step of that number and every later one. `key` is the secret
    key that identifies the tournament.

    `last_step` is the number of the newest step on the director's page. Raise `Conflict`
    if that step is no longer the tournament's newest.
    """
    numbers = last_step if back_to is None else back_to, last_step

    def decide(connection: Connection, stored: StoredDesk) -> Change:
        _expect_last(connection, stored, last_step)
        if not FIRST_STEP < numbers[0] <= last_step:
            raise InputError("The tournament has no step to undo.")
        after = tournament_steps.replay(connection, stored, numbers, backwards=True)
        return Change(next_version(stored, after), undone=numbers)

    return save(site, key, decide)


def redo(site: Site, key: str, step: int) -> StoredDesk:
    """Redo the undone action numbered `step`, in the tournament whose secret key is `key`.

    Return the saved tournament. Raise Conflict unless that action is the next one waiting to be
    redone.
    """

    def decide(connection: Connection, stored: StoredDesk) -> Change:
        waiting = tournament_steps.next_undone(connection, stored.id)
        if waiting is None or waiting.number != step:
            raise _out_of_date()
        after = tournament_steps.replay(connection, stored, (step, step), backwards=False)
        return Change(next_version(stored, after), redone=(step, step))

    return save(site, key, decide)


def replace_links(site: Site, key: str) -> str:
    """Give a tournament two new links, so that the old ones stop working.

    One link is for directors, and the other is for a read-only display. Each contains a
    secret key. `key` is the directors' current key. Return their new key.
    """
    new_key = _new_key()
    with site.database.write() as connection:
        if not tournaments.replace_keys(connection, key, new_key, _new_key(), site.now()):
            raise no_such_tournament()
        FLOORS.announce(connection, key)
    return new_key


def delete(site: Site, key: str) -> None:
    """Delete the tournament whose secret key is `key`, together with its history."""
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
