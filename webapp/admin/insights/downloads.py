"""The figures as rows for a spreadsheet. The titles are for programs too, so they stay English."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto

from webapp.admin.insights import service
from webapp.admin.insights.outcomes import BANDS, grouped
from webapp.admin.insights.store import Day
from webapp.sheets.writing import Cell
from webapp.site.errors import Conflict
from webapp.site.installation import Site

Rows = Iterator[Sequence[Cell]]


class Download(StrEnum):
    DAYS = auto()
    SHARES = auto()
    LADDER = auto()


def rows_of(site: Site, download: Download) -> Rows:
    if download == Download.LADDER:
        return _ladder(service.ladder(site))
    insights = service.read(site, None)
    if not insights.complete:
        raise Conflict("Older games are still being counted. Download it again in a moment.")
    if download == Download.DAYS:
        return iter([Day._fields, *insights.period.days])
    return _shares(insights)


def _shares(insights: service.Insights) -> Rows:
    quartiles = "lower_quartile", "median", "upper_quartile"
    bands = (f"share_{band.replace('–', '_')}" for band in BANDS)
    yield "roster", "revision", "mode", "games", "finished", *quartiles, *bands
    groups = grouped(insights.shares, lambda count: (count.roster_key, count.revision, count.mode))
    for key, outcomes in sorted(groups.items()):
        spread = [*outcomes.percentiles(25, 50, 75), *outcomes.bands]
        blank = [None] * (len(quartiles) + len(BANDS))
        yield *key, outcomes.games, outcomes.finished, *(spread if outcomes.shares else blank)


def _ladder(rungs: list[service.Rung]) -> Rows:
    yield "level", "chapter", "began", "passed", "stopped"
    for rung in rungs:
        yield rung.level.number, rung.level.chapter, rung.began, rung.passed, rung.stopped
