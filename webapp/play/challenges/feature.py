"""Adds challenges to a game's page.

The page of a finished game gets a button that makes a challenge from that game.
The page of a game in a challenge also shows the results of the challenge's players.
"""

from dataclasses import dataclass

from webapp.db.database import Connection
from webapp.game.view import Conditions
from webapp.play.challenges import service, views
from webapp.play.games.feature import Feature, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.play.nicknames.forms import NicknameForm
from webapp.site.installation import Site
from webapp.site.visitor import Visitor
from webapp.web.context import is_htmx


@dataclass(frozen=True, kw_only=True)
class ChallengePanel(Panel):
    challenge: service.Challenge | None  # not loaded for the answer to a move, until the last
    nickname_form: NicknameForm | None  # for a result that would stand in the table without a name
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
        challenge_id = stored.challenge_id if stored.game.over or not is_htmx() else None
        challenge = service.show(site, visitor, challenge_id) if challenge_id else None
        lacks_name = challenge and challenge.own and not challenge.own.nickname
        return ChallengePanel(
            challenge=challenge,
            nickname_form=NicknameForm() if lacks_name else None,
            can_send=not (shown.conditions.private or service.why_no_challenge(stored)),
        )


challenges = Challenges(views.blueprint, views.api, slots="play/challenges/slots.html")
