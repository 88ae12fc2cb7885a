"""The plug-in that adds the Daily's behaviour to ordinary games.

The shared game code calls its methods. They decide whether a game counts for the
leaderboard, keep today's cards secret, record the result, and load the leaderboard for
the game's page.
"""

from dataclasses import dataclass, replace
from typing import Any

from webapp.core.errors import InputError
from webapp.db.database import Connection
from webapp.game.rules import Mode
from webapp.game.view import Conditions
from webapp.play.daily import service, standings, views
from webapp.play.daily.squares import Square, squares_of
from webapp.play.games.feature import Feature, GameOptions, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

PLACES_IN_RESULT = 5


@dataclass(frozen=True, kw_only=True)
class DailyPanel(Panel):
    day: str
    number: int
    lapsed: bool  # dealt for a rank, but the ranking has closed since its last move
    seconds_to_change: int
    leaderboard: standings.Leaderboard | None  # once a ranked game is over
    squares: list[list[Square]]  # likewise


class Daily(Feature):
    def check_options(self, options: GameOptions) -> None:
        if options.names_only and options.mode == Mode.DAILY:
            raise InputError("The Daily is the same for everyone, so it has no Names only.")
        if options.day is not None and options.mode != Mode.DAILY:
            raise InputError("Only the Daily takes a day.")

    def start(self, site: Site, visitor: Visitor, options: GameOptions) -> StoredGame | None:
        return service.start(site, visitor, options.day) if options.mode == Mode.DAILY else None

    def page_data(self, site: Site, visitor: Visitor, slot: str) -> object:
        return slot == "tab" and service.awaits(site, visitor)

    def takes_part(self, stored: StoredGame) -> bool:
        return stored.day is not None

    def conditions(self, site: Site, stored: StoredGame, conditions: Conditions) -> Conditions:
        return conditions._replace(
            private=service.is_private(site, str(stored.day)),
            ranked=stored.ranked and not service.has_lapsed(stored, site.now()),
        )

    def check_reveal(self, site: Site, visitor: Visitor, stored: StoredGame) -> None:
        service.check_public(site, visitor, str(stored.day))

    def after_move(self, site: Site, before: StoredGame, after: StoredGame) -> StoredGame:
        lapsed = service.has_lapsed(before, after.updated_at)
        return replace(after, ranked=False) if lapsed else after

    def record(self, connection: Connection, before: StoredGame, after: StoredGame) -> None:
        if after.ranked:
            service.record(connection, before, after)

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        day, has_place = str(stored.day), stored.ranked and stored.game.over
        leaderboard = (
            standings.leaderboard(site, visitor, day, PLACES_IN_RESULT) if has_place else None
        )
        return DailyPanel(
            day=day,
            number=service.number_of(day),
            lapsed=stored.ranked and not shown.conditions.ranked,
            seconds_to_change=service.seconds_to_change(site, day),
            leaderboard=leaderboard,
            squares=squares_of(stored.game) if has_place else [],
        )

    def json_fields(
        self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame
    ) -> dict[str, Any]:
        day = str(stored.day)
        return {"day": day, "number": service.number_of(day), "ranked": shown.conditions.ranked}


daily = Daily(views.blueprint, views.api, slots="play/daily/slots.html")
