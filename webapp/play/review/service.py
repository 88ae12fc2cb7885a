"""The review of a stored game."""

from dataclasses import dataclass

from webapp.play.games import service as games
from webapp.play.review.analysis import Review, review
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


@dataclass(frozen=True)
class ReviewedGame:
    id: str
    roster_key: str
    is_own: bool
    review: Review


def show(site: Site, visitor: Visitor, game_id: str) -> ReviewedGame:
    stored = games.load_for_review(site, visitor, game_id)
    is_own = stored.player == visitor.player
    return ReviewedGame(stored.id, stored.roster_key, is_own, review(stored.game))
