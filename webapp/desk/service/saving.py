"""How a change to a tournament is saved, and how much one IP address may store.

A change is worked out and turned into JSON before the database's write lock is taken, since in a
large tournament that takes long enough to hold up every game on the site.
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
    """A tournament as it is about to be saved, with the updates to make to its history.

    `steps` are new steps to add. `undone` and `redone` give the first and last number of a range of
    existing steps to mark as undone, or as in force again.
    """

    stored: StoredDesk
    steps: tuple[NewStep, ...] = ()
    undone: tuple[int, int] | None = None
    redone: tuple[int, int] | None = None

    def then(self, effect: Effect) -> "Change":
        """Return this change extended by an action's result, as one more step of the history.

        If the action changed nothing, return this change as it is.
        """
        before = self.stored.tournament
        if effect.tournament == before and not effect.slips:
            return self
        stored = next_version(self.stored, effect.tournament)
        step = tournament_steps.encode(stored.version, before, effect)
        return Change(stored, (*self.steps, step))


def next_version(stored: StoredDesk, after: Tournament) -> StoredDesk:
    """Return a copy of `stored` that holds the tournament `after`, with its version raised by 1.

    The open balancing plan is dropped if the change has made it invalid or needless.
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
    """Load a tournament, ask `decide` what to change, and save that.

    If another process saves first, `decide` is asked again about the newer tournament. The new
    steps count against the hourly limits of `payer`, if one is given.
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
    """Save a new tournament with its opening draw, within the visitor's hourly limit."""
    row = tournaments.encode(stored)
    step = tournament_steps.encode(stored.version, stored.tournament, draw)
    size = len(row["state"].encode()) + step.size
    with site.database.write() as connection:
        _count_draw(site, connection, visitor, size)
        tournaments.insert(connection, stored.id, row, visitor.player, site.now())
        _write_history(site, connection, Change(stored, (step,)))


def count_list(site: Site, visitor: Visitor, size: int) -> None:
    """Charge a player list of `size` bytes to the visitor's hourly limit on reading such lists.

    Call it before the list is parsed. Raise TooOften if the limit is used up.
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
    """Charge new history steps, by their stored size, to the visitor's hourly limits.

    A redraw of all seats counts against the limit on new tournaments. Other steps have a separate
    limit, so that too many draws cannot stop a running tournament.
    """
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
    """Return how much of a rate limit `size` bytes use up: one for each `unit` bytes, rounded up.

    The result is at least 1. It is at most `limit`, since a larger charge could never be allowed.
    """
    return max(1, min(math.ceil(size / unit), limit))
