"""What the totals say, once they are brought up to date."""

from dataclasses import dataclass
from datetime import date, timedelta

from webapp.admin.insights import store
from webapp.admin.insights.outcomes import Outcomes, grouped
from webapp.admin.insights.store import Day, ShareCount
from webapp.game.rules import Mode
from webapp.play.games.service import today
from webapp.play.games.tallies import service as tallies
from webapp.play.games.tallies.store import LADDER
from webapp.play.ladder import store as ladder_store
from webapp.play.ladder.levels import LEVELS, Level
from webapp.rosters import store as rosters_store
from webapp.rosters.store import RosterHead
from webapp.site.installation import Site

COUNTED_MODES = (*Mode, LADDER)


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
    by_mode: dict[str, Outcomes]
    by_roster: dict[str, Outcomes]
    by_revision: dict[tuple[str, int], Outcomes]  # each roster's newest first


@dataclass(frozen=True)
class Insights:
    period: Period
    shares: list[ShareCount]  # of all time
    rosters: dict[str, RosterHead]
    complete: bool  # whether every stored game has been counted

    def breakdown(self, roster_key: str = "", mode: str = "") -> Breakdown:
        """Of one roster or mode, if it is named."""
        chosen = [
            count
            for count in self.shares
            if roster_key in ("", count.roster_key) and mode in ("", count.mode)
        ]
        chosen.sort(key=lambda count: (count.roster_key, -count.revision))
        by_mode = grouped(chosen, lambda count: count.mode)
        return Breakdown(
            grouped(chosen, lambda _count: "").get("", Outcomes()),
            {mode: by_mode[mode] for mode in COUNTED_MODES if mode in by_mode},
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
    """Over so many days up to today, or without `days` since the first game."""
    complete, last = tallies.catch_up(site), date.fromisoformat(today(site))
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
