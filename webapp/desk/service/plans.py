"""Starts, edits, applies and discards the plan of moves that balances a tournament's tables.

A tournament has at most one plan in progress, which is stored so that all devices see it. A request
that acts on the plan passes `seen`, the version number of the plan that its page showed. The
request is refused if the plan has since been changed, applied or discarded, so no plan is ever
applied twice.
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
    """Start a plan to balance a tournament's tables, unless a plan is already in progress.

    `key` is the tournament's secret key. The new plan says only which tables close, which
    lose players and which gain players. `give_blinds` later works out who moves where.
    """

    def decide(_: Connection, stored: StoredDesk) -> Change:
        if stored.draft:
            return Change(stored)
        return _with_draft(stored, balancing.begin(stored.tournament, RNG))

    save(site, key, decide)


def give_blinds(site: Site, key: str, seen: int, answers: Answers) -> None:
    """Work out and save the moves that balance a tournament, given where the blinds are.

    The moves go into the plan in progress for the tournament whose secret key is `key`. `answers`
    maps table numbers to the seats of the small and big blind. `seen` is the version of the plan
    that the director's page showed, and the request is refused if the plan has changed since.
    """
    _revise(site, key, seen, lambda now, draft: balancing.plan(now, draft, answers, RNG))


def ask_again(site: Site, key: str, seen: int) -> None:
    """Clear the moves from a tournament's plan, so that they can be worked out again.

    The plan keeps its choice of which tables lose and gain players. The director will be
    asked again where the blinds are.

    `key` is the tournament's secret key. `seen` is the version of the plan that the
    director's page showed. Raise `Conflict` if the plan has changed since.
    """
    _revise(site, key, seen, lambda _, draft: replace(draft, slips=()))


def amend(site: Site, key: str, seen: int, mover: int, entry: int, seat: Seat) -> None:
    """Replace one move in a tournament's pending plan for balancing its tables.

    `mover` is the entry number of the player whose move is replaced. In the new move, the
    player numbered `entry` goes to `seat`. To change only the destination, pass the same
    number for both. If the plan was sending someone else to `seat`, that player now gets
    the seat that was meant for `mover`.

    `key` is the tournament's secret key. `seen` is the version of the plan that the
    director's page showed. Raise `Conflict` if the plan has changed since.
    """
    _revise(site, key, seen, lambda now, draft: balancing.amend(now, draft, mover, entry, seat))


def discard(site: Site, key: str, seen: int) -> None:
    """Throw away a tournament's pending plan for balancing its tables, without moving anyone.

    `key` is the tournament's secret key. `seen` is the version of the plan that the user's page
    showed. The request is refused if the plan has changed since.
    """
    _revise(site, key, seen, lambda *_: None)


def apply(site: Site, visitor: Visitor, key: str, seen: int) -> StoredDesk:
    """Move the players as a tournament's pending plan says, and return the saved tournament.

    The plan is then removed. `key` is the tournament's secret key. `seen` is the version of
    the plan that the director's page showed. Raise `Conflict` if there is no plan, or if
    it has changed since.
    """

    def decide(_: Connection, stored: StoredDesk) -> Change:
        moved = balancing.apply(stored.tournament, _open_draft(stored, seen))
        moved = moved._replace(tournament=draw.missing_buttons(moved.tournament, RNG))
        return Change(replace(stored, draft=None)).then(moved)

    return save(site, key, decide, visitor)


def _revise(
    site: Site, key: str, seen: int, revise: Callable[[Tournament, DraftPlan], DraftPlan | None]
) -> None:
    """Change or discard a tournament's pending plan for balancing its tables.

    `revise(tournament, plan)` returns the plan to save, or None to discard it. `key` is the
    tournament's secret key. `seen` is the version of the plan that the director's page
    showed. Raise `Conflict` if the plan has changed since.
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
    """Return the tournament's table-balancing plan that has been begun but not yet applied.

    `seen` is the version of the plan that the director's page showed. Raise Conflict if there is no
    such plan, or if it has changed since that version.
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
