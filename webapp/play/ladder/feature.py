"""How the ladder takes part in a game: hints that teach, the guide, and stars."""

from dataclasses import dataclass
from typing import Any

from webapp.core.errors import InputError
from webapp.db.database import Connection
from webapp.game.rules import Mode
from webapp.game.view import Conditions
from webapp.play.games.feature import Feature, GameOptions, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.play.ladder import service, views
from webapp.play.ladder.guide import Guide, guide_for
from webapp.play.ladder.levels import Level, level_of, stars_for
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


@dataclass(frozen=True, kw_only=True)
class LevelPanel(Panel):
    level: Level
    guide: Guide | None
    stand_in: bool  # the roster had no board that fits the level, and this is the nearest
    stars: int | None  # once the game is over
    roster_key: str | None  # for the URL of the next level; None for the default roster


class Ladder(Feature):
    def check_options(self, options: GameOptions) -> None:
        if options.level is None:
            return
        level = level_of(options.level)
        settled = GameOptions(
            mode=level.rules.mode,
            roster=options.roster,
            cards=level.cards,
            level=level.number,
            opening=level.rules.mode == Mode.CLASSIC,
            names_only=level.rules.names_only,
            swaps=level.rules.swaps,
        )
        for name, asked, value in zip(options._fields, options, settled, strict=True):
            if asked not in (None, value):
                raise InputError("A level settles “%(name)s” itself. Leave it out.", name=name)

    def start(self, site: Site, visitor: Visitor, options: GameOptions) -> StoredGame | None:
        if options.level is None:
            return None
        return service.start(site, visitor, level_of(options.level), options.roster)

    def takes_part(self, stored: StoredGame) -> bool:
        return stored.level is not None

    def conditions(self, site: Site, stored: StoredGame, conditions: Conditions) -> Conditions:
        return conditions._replace(teaching=True)

    def record(self, connection: Connection, before: StoredGame, after: StoredGame) -> None:
        service.record(connection, before, after)

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        level = level_of(stored.level or 0)
        guide = guide_for(level, stored.game)
        pointing = guide or shown.view.pointer
        return LevelPanel(
            pointed_at=pointing.tap if pointing and not shown.view.hint else None,
            level=level,
            guide=guide,
            stand_in=stored.game.board.stand_in,
            stars=_stars(shown),
            roster_key=service.other_roster(site, stored.roster_key),
        )

    def json_fields(
        self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame
    ) -> dict[str, Any]:
        return {"stars": _stars(shown), "stand_in": stored.game.board.stand_in}


def _stars(shown: ShownGame) -> int | None:
    return stars_for(shown.view.share, shown.assisted) if shown.view.over else None


ladder = Ladder(views.blueprint, views.api, slots="play/ladder/slots.html")
