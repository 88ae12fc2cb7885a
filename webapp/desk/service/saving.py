"""Saves changes to poker tournaments, and limits how much one IP address may store.

Computing a change to a large tournament and encoding it as JSON is slow. Both are
therefore done before taking the database's write lock, which every game on the site
also needs.
"""

import math
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from webapp.db.database import Connection
from webapp.db.failures import BUSY, Unavailable
from webapp.desk.service.reading import FLOORS, SCREENS, find
from webapp.desk.store import tournament_steps, tournaments
from webapp.desk.store.tournament_steps import NewStep
from webapp.desk.store.tournaments import StoredDesk
from webapp.desk.tournament import balancing
from webapp.desk.tournament.state import Effect, StepKind, Tournament
from webapp.site.installation import Site
from webapp.site.limits import service as limits
from webapp.site.visitor import Visitor

DRAW_BYTES = 50_000  # a draw counts as one tournament for each of these that it stores
STEP_KB_PER_HOUR = 10_000
LIST_BYTES = 50_000  # a list counts once for each of these that it holds
LISTS_PER_TOURNAMENT = 5

# Within a process, changes to one tournament take turns, so a slow one is not overtaken for ever.
_TURNS = [threading.RLock() for _ in range(64)]


@dataclass(frozen=True)
class Change:
    """An unsaved change to a tournament: its new state, and the updates to its history.

    `stored` is the new state. `steps` are the steps to add to the history. `undone` is a
    range of existing steps to mark as undone, such as (4, 6) for steps 4, 5 and 6.
    `redone` is a range of steps to mark as no longer undone.
    """

    stored: StoredDesk
    steps: tuple[NewStep, ...] = ()
    undone: tuple[int, int] | None = None
    redone: tuple[int, int] | None = None

    def then(self, effect: Effect) -> "Change":
        """Return a copy of this unsaved change to a tournament, with one more action added to it.

        `effect` is the result of that action, such as a bust: the updated tournament, and what to
        record as a new step in its history. If the action changed nothing, return `self`.
        """
        before = self.stored.tournament
        if effect.tournament == before and not effect.slips:
            return self
        stored = next_version(self.stored, effect.tournament)
        step = tournament_steps.encode(stored.version, before, effect)
        return Change(stored, (*self.steps, step))


def next_version(stored: StoredDesk, after: Tournament) -> StoredDesk:
    """Return a copy of the saved record `stored` with the changed tournament `after` in it.

    The version number goes up by 1. If the record holds a plan for balancing the tables that has
    not been applied yet, the plan is dropped when the change has made it invalid or needless.
    """
    draft = stored.draft
    if draft and not balancing.survives(draft, stored.tournament, after):
        draft = None
    return replace(stored, version=stored.version + 1, tournament=after, draft=draft)


def save(
    site: Site,
    key: str,
    decide: Callable[[Connection, StoredDesk], Change],
    payer: Visitor | None = None,
) -> StoredDesk:
    """Load a tournament, change it, save it, and return the saved tournament.

    `key` identifies the tournament. It is the secret part of the directors' link.
    `decide(connection, tournament)` must return the `Change` to make.

    If another process saves the tournament first, this function starts again, so `decide`
    may be called several times. Raise `Unavailable` if no attempt succeeds within
    `site.settings.wait_seconds`.

    Each IP address may store only so much data per hour. If `payer` is given, the steps
    added to the history count against that visitor's address.
    """
    with _TURNS[hash(key) % len(_TURNS)]:
        deadline = time.monotonic() + site.settings.wait_seconds
        while time.monotonic() < deadline:
            with site.database.snapshot() as connection:
                before = find(connection, key)
                change = decide(connection, before)
            if change.stored is before:
                return before
            row = tournaments.encode(change.stored)
            with site.database.write() as connection:
                if tournaments.update(connection, before, row, site.now()):
                    if payer:
                        _count_steps(site, connection, payer, change.steps)
                    _write_history(site, connection, change)
                    FLOORS.announce(connection, before.desk_key)
                    SCREENS.announce(connection, before.screen_key)
                    return change.stored
    raise Unavailable(BUSY)


def save_new(site: Site, visitor: Visitor, stored: StoredDesk, draw: Effect) -> None:
    """Insert the new tournament `stored` into the database, and start its history.

    `draw` is the result of giving all the players their first random seats, and is
    recorded as the history's first step. The tournament counts against the hourly limit
    on new tournaments from the visitor's IP address.
    """
    row = tournaments.encode(stored)
    step = tournament_steps.encode(stored.version, stored.tournament, draw)
    size = len(row["state"].encode()) + step.size
    with site.database.write() as connection:
        _count_draw(site, connection, visitor, size)
        tournaments.insert(connection, stored.id, row, visitor.player, site.now())
        _write_history(site, connection, Change(stored, (step,)))


def count_list(site: Site, visitor: Visitor, size: int) -> None:
    """Count a submitted list of players against the hourly rate limit of the visitor's address.

    `size` is the list's length in bytes, and a longer list uses up more of the limit.
    Call this before parsing the list. Raise `TooOften` if the limit is used up.
    """
    limit = LISTS_PER_TOURNAMENT * site.settings.tournaments_per_hour
    amount = _units(size, LIST_BYTES, limit)
    with site.database.write() as connection:
        limits.spend(site, connection, "player-lists", visitor.address, limit, amount=amount)


def _write_history(site: Site, connection: Connection, change: Change) -> None:
    tournament_id = change.stored.id
    if change.steps:
        tournament_steps.add(connection, tournament_id, change.steps, site.now())
    if numbers := change.undone or change.redone:
        tournament_steps.mark(connection, tournament_id, numbers, undone=bool(change.undone))


def _count_steps(
    site: Site, connection: Connection, visitor: Visitor, steps: Sequence[NewStep]
) -> None:
    """Count new steps of a tournament's history against the visitor's hourly rate limits.

    The limits are per IP address, and a step that takes more bytes counts for more. A
    redraw, which gives every player a new random seat, counts against the limit on
    creating tournaments. Any other step counts against a separate limit on steps.
    """
    # The limits are separate so that a director who redraws too often can still run the tournament.
    for step in steps:
        if step.kind == StepKind.REDRAW:
            _count_draw(site, connection, visitor, step.size)
        else:
            amount = _units(step.size, 1000, STEP_KB_PER_HOUR)
            what = "tournament-steps"
            limits.spend(site, connection, what, visitor.address, STEP_KB_PER_HOUR, amount=amount)


def _count_draw(site: Site, connection: Connection, visitor: Visitor, size: int) -> None:
    limit = site.settings.tournaments_per_hour
    amount = _units(size, DRAW_BYTES, limit)
    limits.spend(site, connection, "tournaments", visitor.address, limit, amount=amount)


def _units(size: int, unit: int, limit: int) -> int:
    """Return the amount to charge against a rate limit for storing `size` bytes.

    The charge is `size / unit`, rounded up, and at least 1. It is capped at `limit`, the whole
    allowance, since a larger charge would always be refused.
    """
    return max(1, min(math.ceil(size / unit), limit))
