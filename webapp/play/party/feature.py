"""The hooks that apply a Party's rules to each player's game in a round.

The hooks:

- refuse moves before the round starts and after it ends;
- update the player's result in the room after each move;
- refuse to reveal the cards or review the game until the round ends;
- supply the countdown that is shown above the board.
"""

from dataclasses import dataclass
from typing import Any

from webapp.db.database import Connection
from webapp.game.rules import Move
from webapp.game.view import Conditions
from webapp.play.games.feature import Feature, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.play.party import rounds, service, views
from webapp.play.party.state import IDLE_SECONDS, RoundEntry
from webapp.site.errors import Forbidden
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

IN_MY_GAMES = 5


@dataclass(frozen=True, kw_only=True)
class PartyPanel(Panel):
    entry: RoundEntry
    seconds_left: float  # until the bell, with any count-in
    leads_back: bool  # the room is still open, so the page returns to it when play is over
    is_host: bool


class Parties(Feature):
    def page_data(self, site: Site, visitor: Visitor, slot: str) -> object:
        if slot == "my_games":  # One more shows whether there are older ones.
            rows = service.parties_of(site, visitor, IN_MY_GAMES + 1)
            return rows[:IN_MY_GAMES], len(rows) > IN_MY_GAMES
        return service.party_to_return_to(site, visitor)

    def takes_part(self, stored: StoredGame) -> bool:
        return (stored.series or "").startswith(rounds.SERIES)

    def conditions(self, site: Site, stored: StoredGame, conditions: Conditions) -> Conditions:
        covered = rounds.is_counting_in(site, stored)
        return conditions._replace(
            private=True, final=True, ranked=True, hints=False, covered=covered
        )

    def check_review(self, site: Site, visitor: Visitor, stored: StoredGame) -> None:
        if rounds.is_being_played(site, stored.id):
            raise Forbidden("These cards stay private until the party’s round has ended.")

    check_reveal = check_review

    def before_move(self, site: Site, visitor: Visitor, stored: StoredGame, move: Move) -> Move:
        rounds.check_open(site, stored.id)
        return move

    def record(self, connection: Connection, before: StoredGame, after: StoredGame) -> None:
        service.record_move(connection, after)

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        entry = rounds.entry_of(site, stored.id)
        seconds_left = max(0, entry.round.ends_at - site.now())
        is_closed = not seconds_left or entry.result.finished_at is not None
        is_recent = site.now() - entry.round.starts_at < IDLE_SECONDS
        return PartyPanel(
            entry=entry,
            seconds_left=seconds_left,
            leads_back=bool(entry.code) and is_recent,
            is_host=visitor.player == entry.host,
            locked=is_closed or shown.conditions.covered,
        )

    def json_fields(
        self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame
    ) -> dict[str, Any]:
        return {"room": rounds.entry_of(site, stored.id).code}


party = Parties(views.blueprint, views.api, slots="play/party/slots.html")
