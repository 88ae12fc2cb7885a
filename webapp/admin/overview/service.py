"""Gathers what the admin home page shows: a summary of each roster and how much it is played."""

from dataclasses import dataclass

from webapp.admin.drafts import store as drafts_store
from webapp.admin.insights import service as insights
from webapp.admin.insights.service import Outcomes, Period, grouped
from webapp.game.roster import Card
from webapp.game.words import Words
from webapp.rosters import store as rosters
from webapp.rosters.service import graph_of
from webapp.rosters.store import RosterHead
from webapp.site.installation import Site

CARDS_SHOWN = 3
DAYS_SHOWN = 7


@dataclass(frozen=True)
class RosterSummary:
    head: RosterHead
    weapons: int
    cards: list[Card]  # a few samples for its tile
    has_draft: bool
    outcomes: Outcomes
    words: Words


@dataclass(frozen=True)
class Overview:
    rosters: list[RosterSummary]
    week: Period
    complete: bool  # whether every stored game has been counted


def overview(site: Site) -> Overview:
    with site.database.snapshot() as connection:
        heads, drafted = rosters.heads(connection), drafts_store.drafted_keys(connection)
    played = insights.read(site, DAYS_SHOWN)
    by_roster = grouped(played.shares, lambda row: row.roster_key)
    summaries = []
    for head in heads:
        graph = graph_of(site, head.revision_id)
        cards, words = graph.cards, graph.roster.words
        shown = list(cards[:: -max(1, len(cards) // CARDS_SHOWN)][:CARDS_SHOWN])
        outcomes = by_roster.get(head.key, Outcomes())
        summaries.append(
            RosterSummary(head, len(cards), shown, head.key in drafted, outcomes, words)
        )
    return Overview(summaries, played.period, played.complete)
