"""Computes the usage statistics on the admin's Insights page and in its CSV downloads.

They come from summary tables of games and players, and not from the games themselves.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum, auto
from itertools import accumulate, product
from typing import TypeVar

from webapp.admin.insights import store
from webapp.admin.insights.store import Day, ShareCount
from webapp.db.failures import Unavailable
from webapp.game.rules import Mode
from webapp.play.daily.service import today
from webapp.play.games.tallies import service as tallies
from webapp.play.games.tallies.store import LADDER, UNFINISHED
from webapp.play.ladder import store as ladder_store
from webapp.play.ladder.levels import LEVELS, Level
from webapp.rosters import store as rosters_store
from webapp.rosters.store import RosterHead
from webapp.sheets.writing import Cell
from webapp.site.errors import Conflict
from webapp.site.installation import Site

# Tens of per cent. Reaching the target is a band of its own.
BANDS = (*(f"{low}–{low + 9}" for low in range(0, 100, 10)), "100")

Key = TypeVar("Key", bound=Hashable)


@dataclass
class Outcomes:
    games: int = 0
    finished: int = 0
    # Finished games by share. Not Versus, where two players split the target.
    shares: Counter[int] = field(default_factory=Counter)
    finished_with_swaps: int = 0
    at_par: int = 0

    def add(self, count: ShareCount) -> None:
        self.games += count.games
        if count.share != UNFINISHED:
            self.finished += count.games
            self.finished_with_swaps += count.games if count.swap_round else 0
            self.at_par += count.at_par
            if count.mode != Mode.VERSUS:
                self.shares[count.share] += count.games

    @property
    def completion(self) -> float | None:
        return self.finished / self.games if self.games else None

    @property
    def par_rate(self) -> float | None:
        """Return the fraction of games that reached the target within par.

        Hints and wasted turns count against par, as swaps do. Only finished games with a swap
        round are counted. Return None if there are none.
        """
        return self.at_par / self.finished_with_swaps if self.finished_with_swaps else None

    @property
    def bands(self) -> list[int]:
        """Return a histogram of finished games' scores, taken as percentages of their targets.

        The list has eleven counts of games: for 0–9%, 10–19% and so on up to 90–99%, and a
        last one for exactly 100%. Versus games are left out.
        """
        return [sum(self.shares[10 * band + n] for n in range(10)) for band in range(len(BANDS))]

    def percentiles(self, *wanted: int) -> list[int]:
        """Return percentiles of the finished games' scores, each a percentage of the target.

        `wanted` says which percentiles, such as 50 for the median. Each result is a score
        that really occurred, not an interpolation. Versus games are left out. The list is
        empty if there are no scores.
        """
        shares = sorted(self.shares)
        below = list(accumulate(100 * self.shares[share] for share in shares))
        return [shares[bisect_left(below, n * self.shares.total())] for n in wanted if shares]


def grouped(counts: Iterable[ShareCount], key: Callable[[ShareCount], Key]) -> dict[Key, Outcomes]:
    groups: defaultdict[Key, Outcomes] = defaultdict(Outcomes)
    for count in counts:
        groups[key(count)].add(count)
    return dict(groups)


COUNTED_MODES = (*Mode, LADDER, "run", "party")


@dataclass(frozen=True)
class Period:
    days: list[Day]  # every one, played or not

    @property
    def games(self) -> int:
        return sum(day.games for day in self.days)

    @property
    def completion(self) -> float | None:
        return sum(day.finished for day in self.days) / self.games if self.games else None

    @property
    def new_players(self) -> int:
        return sum(day.players - day.returning_players for day in self.days)


@dataclass(frozen=True)
class Breakdown:
    total: Outcomes
    by_mode: dict[tuple[str, bool], Outcomes]  # with and without the swap round
    by_roster: dict[str, Outcomes]
    by_revision: dict[tuple[str, int], Outcomes]  # each roster's newest first


@dataclass(frozen=True)
class Insights:
    period: Period
    shares: list[ShareCount]  # of all time
    rosters: dict[str, RosterHead]
    complete: bool  # whether every stored game has been counted

    def breakdown(self, roster_key: str = "", mode: str = "") -> Breakdown:
        """Return statistics on the games played: in total, and by mode, by roster and by revision.

        If `roster_key` or `mode` is given, only games with that roster or in that game mode count.
        """
        chosen = [
            count
            for count in self.shares
            if roster_key in ("", count.roster_key) and mode in ("", count.mode)
        ]
        chosen.sort(key=lambda count: (count.roster_key, -count.revision))
        by_mode = grouped(chosen, lambda count: (count.mode, count.swap_round))
        return Breakdown(
            grouped(chosen, lambda _count: "").get("", Outcomes()),
            {key: by_mode[key] for key in product(COUNTED_MODES, (True, False)) if key in by_mode},
            grouped(chosen, lambda count: count.roster_key),
            grouped(chosen, lambda count: (count.roster_key, count.revision)),
        )


@dataclass(frozen=True)
class Rung:
    level: Level
    began: int  # players
    passed: int  # with a star
    stopped: int  # for whom it is the highest level begun


def read(site: Site, days: int | None) -> Insights:
    """Return the site's usage statistics for the admin.

    The statistics come from summary tables in the database. This function first tries to
    bring those tables up to date. If some games are still not counted, the result's
    `complete` is False.

    `days` limits the daily counts of players and games to that many recent days. None
    means all days. The statistics on scores always cover all days.
    """
    try:
        complete = tallies.catch_up(site)
    except Unavailable:  # counting writes, but on a full disk the totals can still be read
        complete = False
    last = date.fromisoformat(today(site))
    since = str(last - timedelta(days - 1)) if days else ""
    with site.database.snapshot() as connection:
        played = {row.day: row for row in store.days_since(connection, since)}
        shares, heads = store.share_counts(connection), rosters_store.heads(connection)
    first = date.fromisoformat(since or min(played, default=str(last)))
    every_day = (str(first + timedelta(n)) for n in range((last - first).days + 1))
    period = Period([played.get(day, Day(day)) for day in every_day])
    return Insights(period, shares, {head.key: head for head in heads}, complete)


def ladder(site: Site) -> list[Rung]:
    with site.database.snapshot() as connection:
        climbers = ladder_store.climbers(connection)
        stopped = store.highest_levels(connection)
    return [
        Rung(level, *climbers.get(level.number, (0, 0)), stopped.get(level.number, 0))
        for level in LEVELS
    ]


Rows = Iterator[Sequence[Cell]]


class Download(StrEnum):
    DAYS = auto()
    SHARES = auto()
    LADDER = auto()


def rows_of(site: Site, download: Download) -> Rows:
    """Return the rows of a CSV report on the games played, starting with the column titles.

    `download` picks the report:

    - `DAYS`: the numbers of players and games on each day.
    - `SHARES`: scores as percentages of the target, for each roster revision and mode.
    - `LADDER`: how many players began, passed and stopped at each level.

    The first two use stored totals, to which new games are added in batches. If the totals are
    still behind, raise `Conflict`, and a later call will succeed. The titles are meant for
    programs to read, so they are not translated.
    """
    if download == Download.LADDER:
        return _ladder(ladder(site))
    insights = read(site, None)
    if not insights.complete:
        raise Conflict("Some games have not been counted yet. Download it again later.")
    if download == Download.DAYS:
        return iter([Day._fields, *insights.period.days])
    return _shares(insights)


def _shares(insights: Insights) -> Rows:
    quartiles = "lower_quartile", "median", "upper_quartile"
    bands = (f"share_{band.replace('–', '_')}" for band in BANDS)
    yield "roster", "revision", "mode", "games", "finished", *quartiles, *bands, "swaps", "at_par"
    groups = grouped(insights.shares, lambda c: (c.roster_key, c.revision, c.mode, c.swap_round))
    for key, outcomes in sorted(groups.items()):
        spread = [*outcomes.percentiles(25, 50, 75), *outcomes.bands]
        blank = [None] * (len(quartiles) + len(BANDS))
        par = (1, outcomes.at_par) if key[-1] else (0, None)
        counts = outcomes.games, outcomes.finished
        yield *key[:-1], *counts, *(spread if outcomes.shares else blank), *par


def _ladder(rungs: list[Rung]) -> Rows:
    yield "level", "chapter", "began", "passed", "stopped"
    for rung in rungs:
        yield rung.level.number, rung.level.chapter, rung.began, rung.passed, rung.stopped
