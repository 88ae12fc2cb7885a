"""Adds the Odds coach's button, and its panel beside the board, to the game page.

The coach is an optional aid that tells a player the odds about the cards not yet seen.
"""

from dataclasses import dataclass

from webapp.play.coach import service, views
from webapp.play.games.feature import Feature, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.site.installation import Site
from webapp.site.visitor import Visitor
from webapp.web.context import is_htmx


@dataclass(frozen=True, kw_only=True)
class CoachPanel(Panel):
    offered: bool
    advice: service.Coaching | None


class Coach(Feature):
    def takes_part(self, stored: StoredGame) -> bool:
        return not (stored.game.over or stored.game.swap_round)

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        # The coach lies outside the table. After a move it fetches its own advice.
        offered = not is_htmx() and service.is_coachable(shown.view.rules, shown.conditions)
        advice = service.advise(site, visitor, stored.id) if offered and stored.assisted else None
        return CoachPanel(offered=offered, advice=advice)


coach = Coach(views.blueprint, slots="play/coach/slots.html")
