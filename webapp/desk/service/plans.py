"""Starts, edits, applies and discards the plan of moves that balances a tournament's tables.

A tournament has at most one open plan, which is stored so that all devices see it. Each request
gives `seen`, the `draft_version` of the plan that its page showed, and is refused if the plan has
changed or closed since. Applying a plan closes it, so it is never applied twice.
"""

from collections.abc import Callable
from dataclasses import replace

from webapp.db.database import Connection
from webapp.desk.service.directing import RNG
from webapp.desk.service.reading import find
from webapp.desk.service.saving import Change, save
from webapp.desk.store.tournaments import StoredDesk
from webapp.desk.tournament import balancing, draw
from webapp.desk.tournament.balancing import Answers, DraftPlan
from webapp.desk.tournament.state import Seat, Tournament
from webapp.site.errors import Conflict
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


def begin(site: Site, key: str) -> None:
    """Start a balancing plan for the tournament whose secret is `key`, unless it has one.

    The tables that break, give and take players are chosen here. The moves are worked out later.
    """

    def decide(_: Connection, stored: StoredDesk) -> Change:
        if stored.draft:
            return Change(stored)
        return _with_draft(stored, balancing.begin(stored.tournament, RNG))

    save(site, key, decide)


def give_blinds(site: Site, key: str, seen: int, answers: Answers) -> None:
    """Work out and save the open plan's moves, given where the blinds are at each table.

    `answers` maps table numbers to the seats of the small and big blind. `seen` is the version of
    the plan that the director's page showed, and must still be current.
    """
    _revise(site, key, seen, lambda now, draft: balancing.plan(now, draft, answers, RNG))


def ask_again(site: Site, key: str, seen: int) -> None:
    """Drop the open plan's moves, so that the director is asked for the blinds again.

    `seen` is the version of the plan that the director's page showed, and must still be current.
    """
    _revise(site, key, seen, lambda _, draft: replace(draft, slips=()))


def amend(site: Site, key: str, seen: int, mover: int, entry: int, seat: Seat) -> None:
    """Edit the open plan so that player `entry` moves to `seat`, in place of `mover`'s move.

    Both are entry numbers, and may be the same. `seen` is the version of the plan that the
    director's page showed, and must still be current.
    """
    _revise(site, key, seen, lambda now, draft: balancing.amend(now, draft, mover, entry, seat))


def discard(site: Site, key: str, seen: int) -> None:
    """Close the open balancing plan without moving anyone.

    `seen` is the version of the plan that the director's page showed, and must still be current.
    """
    _revise(site, key, seen, lambda *_: None)


def apply(site: Site, visitor: Visitor, key: str, seen: int) -> StoredDesk:
    """Move the players as the open plan says, close it, and return the saved tournament.

    `seen` is the version of the plan that the director's page showed, and must still be current.
    """

    def decide(_: Connection, stored: StoredDesk) -> Change:
        moved = balancing.apply(stored.tournament, _open_draft(stored, seen))
        moved = moved._replace(tournament=draw.missing_buttons(moved.tournament, RNG))
        return Change(replace(stored, draft=None)).then(moved)

    return save(site, key, decide, visitor)


def _revise(
    site: Site, key: str, seen: int, revise: Callable[[Tournament, DraftPlan], DraftPlan | None]
) -> None:
    """Save `revise(tournament, plan)` as the open plan, or close the plan if that returns None.

    Raise Conflict unless `seen`, the version that the director's page showed, is still current.
    """
    # The solver may take a second, so it runs once, even if saving has to start over.
    with site.database.read() as connection:
        stored = find(connection, key)
    draft = revise(stored.tournament, _open_draft(stored, seen))

    def decide(_: Connection, now: StoredDesk) -> Change:
        _open_draft(now, seen)
        # An amended move may reach a table that the stored draft was not watching.
        if draft and not balancing.survives(draft, stored.tournament, now.tournament):
            raise _closed()
        return _with_draft(now, draft)

    save(site, key, decide)


def _open_draft(stored: StoredDesk, seen: int) -> DraftPlan:
    """Return the balancing plan that the director is working on.

    Raise Conflict if there is none, or if it has changed since the director's page showed it.
    """
    if stored.draft is None:
        raise _closed()
    if stored.draft_version != seen:
        raise Conflict("The plan was changed on another page. This is how it stands now.")
    return stored.draft


def _closed() -> Conflict:
    return Conflict(
        "That plan is closed: it was applied or discarded already, or its tables have changed. "
        "Nobody was moved just now."
    )


def _with_draft(stored: StoredDesk, draft: DraftPlan | None) -> Change:
    version = stored.version + 1
    return Change(replace(stored, version=version, draft=draft, draft_version=version))
