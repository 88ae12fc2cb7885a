"""The hook that adds review links to a game's page.

A finished game links to its review, and a practice game links back to the review it started from.
"""

from dataclasses import dataclass

from webapp.game.board import Origin
from webapp.play.games.feature import Feature, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.play.review import service, views
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


@dataclass(frozen=True, kw_only=True)
class ReviewPanel(Panel):
    origin: Origin | None  # the review that this practice game started from
    is_open: bool  # whether this game's own review can be opened now


class Reviews(Feature):
    def takes_part(self, stored: StoredGame) -> bool:
        return stored.game.over or stored.game.board.origin is not None

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        is_open = shown.view.over and service.is_open(site, visitor, stored)
        return ReviewPanel(origin=stored.game.board.origin, is_open=is_open)


review = Reviews(views.blueprint, views.api, slots="play/review/slots.html")
