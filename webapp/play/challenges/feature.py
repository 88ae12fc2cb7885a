"""How challenges take part in a game: the button that sends one, and the results so far."""

from dataclasses import dataclass

from webapp.db.database import Connection
from webapp.game.view import Conditions
from webapp.play.challenges import service, views
from webapp.play.games.feature import Feature, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


@dataclass(frozen=True, kw_only=True)
class ChallengePanel(Panel):
    challenge: service.Challenge | None  # once a game of a challenge is over
    can_send: bool


class Challenges(Feature):
    def takes_part(self, stored: StoredGame) -> bool:
        return stored.challenge_id is not None or stored.game.over

    def conditions(self, site: Site, stored: StoredGame, conditions: Conditions) -> Conditions:
        return conditions._replace(final=True) if stored.challenge_id else conditions

    def record(self, connection: Connection, before: StoredGame, after: StoredGame) -> None:
        if after.challenge_id and after.game.over:
            service.CHALLENGES.announce(connection, after.challenge_id)

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        challenge_id = stored.challenge_id if stored.game.over else None
        return ChallengePanel(
            challenge=service.show(site, visitor, challenge_id) if challenge_id else None,
            can_send=not (shown.conditions.private or service.why_no_challenge(stored)),
        )


challenges = Challenges(views.blueprint, views.api, slots="play/challenges/slots.html")
