"""The admin's first page: every roster, and how much and how well it is played."""

from collections.abc import Iterable
from dataclasses import dataclass

from webapp.admin.drafts import store as drafts_store
from webapp.admin.overview import store as activity
from webapp.admin.overview.store import Activity
from webapp.game.roster import Card
from webapp.rosters import store as rosters
from webapp.rosters.service import graph_of
from webapp.rosters.store import RosterHead
from webapp.site.installation import Site

CARDS_SHOWN = 3


@dataclass(frozen=True)
class Tally:
    played: int
    finished: int
    share: float | None  # of the target, on average; None until a game is finished


@dataclass(frozen=True)
class RosterSummary:
    head: RosterHead
    weapons: int
    cards: list[Card]  # a few, to know it by
    has_draft: bool
    tally: Tally


@dataclass(frozen=True)
class Overview:
    rosters: list[RosterSummary]
    total: Tally


def overview(site: Site) -> Overview:
    with site.database.snapshot() as connection:
        heads, drafted = rosters.heads(connection), drafts_store.drafted_keys(connection)
        played = activity.by_roster_and_mode(connection)
    summaries = []
    for head in heads:
        cards = graph_of(site, head.revision_id).cards
        shown = list(cards[:: -max(1, len(cards) // CARDS_SHOWN)][:CARDS_SHOWN])
        tally = _tally(row for row in played if row.roster_key == head.key)
        summaries.append(RosterSummary(head, len(cards), shown, head.key in drafted, tally))
    return Overview(summaries, _tally(played))


def _tally(activity: Iterable[Activity]) -> Tally:
    rows = list(activity)
    alone = [row for row in rows if row.mode != "versus"]  # there two players split the target
    scored = sum(row.finished for row in alone)
    return Tally(
        sum(row.played for row in rows),
        sum(row.finished for row in rows),
        sum(row.shares for row in alone) / scored if scored else None,
    )
