"""Loads a poker tournament for display: its seating, its history and its slips.

It also loads the data for the big screen, a read-only page on which players can find their seats.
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
    """The data for the big screen, a read-only page that shows poker players their seats.

    It leaves out the secret key that allows changes to the tournament. `moves` are the slips of
    players who were recently given a seat. `fresh_for` is the number of seconds until the oldest of
    those moves is too old to show.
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
    """Load the tournament whose secret key is `key`, with the latest part of its history.

    At most `steps` actions of the history are loaded, newest first. If `up_to` is given, actions
    with a higher number are skipped.
    """
    with site.database.snapshot() as connection:
        stored = find(connection, key)
        return Desk(
            stored,
            _placed(stored, tournament_steps.latest(connection, stored.id, steps, up_to)),
            tournament_steps.next_undone(connection, stored.id),
        )


def undoing(site: Site, key: str, back_to: int, shown: int) -> tuple[Desk, int]:
    """Preview undoing the step numbered `back_to` and all later steps in a tournament's history.

    `key` is the tournament's secret key, and nothing is changed. Return (preview, number of steps
    that would be undone). The preview holds the tournament and the newest of those steps, at most
    `shown` of them.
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
    """Load the slips that tell players their new seats after a tournament's step `number`.

    `key` is the tournament's secret key. Return the tournament, loaded with that step, and the list
    of slips. Slips of players who have since been removed are left out. Raise NotFound if the step
    has no slips or was undone.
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
    """Load the data for the read-only display that shows a tournament to its players.

    The data is the seating and the recent moves, newest first. A move is left out if its player is
    no longer in the seat that it gave them. `key` is the secret in the display's URL.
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
    """Return the history steps, each with the finishing places of the players who went out in it.

    The places are added as `facts["places"]`, a dict from a player's display name to their place.
    They are computed on each read and not stored, because players who enter late change them. A
    bust that has since been corrected gets no place.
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
