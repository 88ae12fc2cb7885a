"""The review of a stored game."""

from dataclasses import dataclass

from webapp.game.review import Review, review
from webapp.services import tables
from webapp.services.site import Site
from webapp.services.visitor import Visitor


@dataclass(frozen=True)
class ReviewedGame:
    id: str
    roster_key: str
    is_own: bool
    review: Review


def show(site: Site, visitor: Visitor, game_id: str) -> ReviewedGame:
    stored = tables.load_for_review(site, visitor, game_id)
    is_own = stored.player == visitor.player
    return ReviewedGame(stored.id, stored.roster_key, is_own, review(stored.game))
