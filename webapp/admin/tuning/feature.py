"""The game feature that lets only an admin open a game dealt from an unpublished draft."""

from webapp.play.games.feature import Feature
from webapp.play.games.store import StoredGame
from webapp.site.errors import Forbidden
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


class Drafts(Feature):
    def takes_part(self, stored: StoredGame) -> bool:
        return stored.of_draft

    def check_access(self, site: Site, visitor: Visitor, stored: StoredGame) -> None:
        if not visitor.is_admin():
            raise Forbidden(
                "This board is from an unpublished draft. Sign in as the admin to see it."
            )


drafts = Drafts(slots="admin/tuning/slots.html")
