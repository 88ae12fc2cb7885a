"""Functions that load a poker tournament for display, without changing it.

They serve the directors' pages, and the public page that shows players their seats.
"""

from itertools import takewhile
from typing import NamedTuple

from webapp.db.database import Connection
from webapp.desk.store import tournament_steps, tournaments
from webapp.desk.store.tournament_steps import HistoryStep
from webapp.desk.store.tournaments import Link, StoredDesk, TournamentListing
from webapp.desk.tournament.state import Slip, StepKind, Tournament
from webapp.site.errors import NotFound
from webapp.site.installation import Site
from webapp.site.news import State, Topic

FIRST_STEP = 1  # the opening draw
LISTED = 30
# How far back the big screen looks for moves.
RECENT_STEPS = 4
RECENT_SECONDS = 10 * 60
_DRAWS = StepKind.DRAW, StepKind.REDRAW


class NoSuchTournament(NotFound):
    """Raised when a desk link leads to no tournament.

    The link is mistyped or was replaced by a new one, or its tournament was deleted.
    """


class Desk(NamedTuple):
    """A tournament as the directors' pages show it, with part of its history.

    `steps` are history steps, newest first. `undone` is the step that the Redo button would
    restore, or None.
    """

    stored: StoredDesk
    steps: list[HistoryStep]
    undone: HistoryStep | None


class Screen(NamedTuple):
    """The data for the public page that shows poker players their seats.

    It does not include the secret key that allows changes to the tournament.

    `moves` holds a slip for each player who was recently given a seat. The page shows a
    slip for a limited time. `fresh_for` is the number of seconds until the oldest expires.
    """

    version: int
    tournament: Tournament
    moves: list[Slip]
    fresh_for: float | None


def find(connection: Connection, key: str, link: Link = "desk_key") -> StoredDesk:
    """Load the tournament that has this secret key, or raise NoSuchTournament.

    A tournament has two keys, and `link` says which one `key` is: "desk_key" for the directors'
    pages, or "screen_key" for the read-only public display.
    """
    stored = tournaments.load(connection, link, key)
    if stored is None:
        raise no_such_tournament()
    return stored


def desk(site: Site, key: str, steps: int = 1, up_to: int | None = None) -> Desk:
    """Load a tournament and the newest steps of its history.

    `key` is the secret in the URL of the directors' pages. `steps` is the most steps to
    load. If `up_to` is given, steps numbered higher than `up_to` are skipped.
    """
    with site.database.snapshot() as connection:
        stored = find(connection, key)
        return Desk(
            stored,
            _placed(stored, tournament_steps.latest(connection, stored.id, steps, up_to)),
            tournament_steps.next_undone(connection, stored.id),
        )


def undoing(site: Site, key: str, back_to: int, shown: int) -> tuple[Desk, int]:
    """Load the steps that an undo would remove from a tournament's history, without undoing them.

    Those are step number `back_to` and all later steps. `key` is the secret in the URL
    of the directors' pages.

    Return (desk, count). `count` is how many steps would be undone. `desk.steps` lists
    them, newest first, and is cut off after `shown` steps.
    """
    with site.database.snapshot() as connection:
        stored = find(connection, key)
        count = tournament_steps.count_from(connection, stored.id, max(back_to, FIRST_STEP + 1))
        steps = tournament_steps.latest(connection, stored.id, min(count, shown))
    return Desk(stored, _placed(stored, steps), None), count


def _topic(link: Link) -> Topic:
    def states(connection: Connection, keys: list[str], _now: float) -> dict[str, State]:
        versions = tournaments.versions(connection, link, keys)
        return {key: {"version": version} for key, version in versions.items()}

    return Topic(link, states)


# A tournament has one topic for each of its links, so a stream ends when its link is replaced.
FLOORS, SCREENS = _topic("desk_key"), _topic("screen_key")


def started_by(site: Site, player: str) -> list[TournamentListing]:
    """List up to `LISTED` tournaments that `player` created, the most recently updated first.

    `player` is the id of a user of the site, not of a poker player in a tournament.
    """
    with site.database.read() as connection:
        return tournaments.created_by(connection, player, LISTED)


def slips(site: Site, key: str, number: int) -> tuple[Desk, list[Slip]]:
    """Load the slips that were issued in step `number` of a tournament's history.

    `key` is the secret in the URL of the directors' pages. Return (desk, slips), where
    `desk.steps` holds only that step. A slip is left out if its player has since been
    deleted from the tournament. Raise NotFound if the step has no slips or was undone.
    """
    with site.database.snapshot() as connection:
        stored = find(connection, key)
        found = tournament_steps.slips(connection, stored.id, number)
        step = tournament_steps.latest(connection, stored.id, 1, number)
    if not found:
        raise NotFound("There are no such slips. The moves may have been undone.")
    kept = [slip for slip in found if slip.entry in stored.tournament.players]
    return Desk(stored, _placed(stored, step), None), kept


def screen(site: Site, key: str) -> Screen:
    """Load the data for the public page that shows a tournament's players their seats.

    `key` is the secret in that page's URL. The data includes the slips of recent moves,
    newest first. A slip is left out if its player no longer sits in the seat that it names.
    """
    with site.database.snapshot() as connection:
        stored = find(connection, key, "screen_key")
        recent = tournament_steps.seatings(
            connection, stored.id, site.now() - RECENT_SECONDS, RECENT_STEPS
        )
        moves: dict[int, Slip] = {}
        fresh_for = None
        for step in takewhile(lambda step: step.kind not in _DRAWS, recent):
            fresh_for = step.created_at + RECENT_SECONDS - site.now()
            for slip in tournament_steps.slips(connection, stored.id, step.number):
                moves.setdefault(slip.entry, slip)
    tables = stored.tournament.tables
    holding = [s for s in moves.values() if tables.get(s.to_table, {}).get(s.to_seat) == s.entry]
    return Screen(stored.version, stored.tournament, holding, fresh_for)


def _placed(stored: StoredDesk, steps: list[HistoryStep]) -> list[HistoryStep]:
    """Return copies of `steps` that include the finishing places of players who went out.

    Each copy has `facts["places"]`, a dict from display name to place, such as
    `{"Ann": 9}`. It covers the players who went out in that step. A player is omitted
    if a director has since cancelled or changed that bust.

    Places are computed here and not stored, because they change when someone enters late.
    """
    tournament, later, placed = stored.tournament, set[int](), []
    for step in steps:
        places = {
            tournament.label(entry): tournament.places[entry]
            for entry, out in step.busts.items()
            if entry in tournament.players
            and tournament.players[entry].out == out
            and entry not in later
        }
        later.update(step.busts)
        placed.append(step._replace(facts={**step.facts, "places": places}))
    return placed


def no_such_tournament() -> NotFound:
    return NoSuchTournament(
        "No tournament has this link. It was deleted, or its links were replaced."
    )
