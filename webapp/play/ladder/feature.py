"""The hooks that turn an ordinary game into a level of the ladder.

They deal the level's board, explain the reasoning behind its hints, guide beginners move by move,
and record the player's rating of 0 to 3 stars.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from webapp.core.errors import InputError
from webapp.db.database import Connection
from webapp.game.reach import best_left
from webapp.game.rules import Action, Game, Mode
from webapp.game.view import Conditions
from webapp.play.board.pages import choose_roster
from webapp.play.games.feature import Feature, GameOptions, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.play.ladder import service, views
from webapp.play.ladder.levels import GUIDED_LEVELS, Level, level_of, stars_of
from webapp.rosters import service as rosters
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


class Cue(StrEnum):
    """The prompts that the first few levels can show a beginner, such as "tap the marked card"."""

    ANY_PAIR = auto()  # tap the marked card; every card has just one partner
    ONE_PARTNER = auto()  # tap the marked card, because it has just one partner
    FIND = auto()  # find a card with just one partner, without a mark
    PARTNER = auto()  # tap the only partner of the chosen card
    PUT_BACK = auto()  # put back the chosen card, because it has several partners
    UNDO = auto()  # undo a pair, because the target is out of reach


@dataclass(frozen=True)
class Guide:
    """A prompt that tells a beginner what to do next, on one of the ladder's first levels.

    `cue` says which prompt to show. `tap` is the position of the card to highlight, if any.
    The prompt appears without being asked for, and does not count as using a hint.
    """

    cue: Cue
    tap: int | None = None  # the position of the card to mark


def guide_for(level: Level, game: Game) -> Guide | None:
    """Return the prompt that tells a beginner what to do next, or None if there is none.

    Only the ladder's first few levels have prompts, and only until the game is over.

    The prompts teach the player to look for a card that can pair with only one other card.
    If the board has no such card, as can happen with a small roster, there is no prompt.
    But a player who can no longer reach the target is prompted to undo a pair.
    """
    if not level.guided or game.over:
        return None
    weights, best = game.board.weights, best_left(game.board, game.taken)
    if game.score + best.weight < game.board.target:
        return Guide(Cue.UNDO)
    partners = {a: [b for b in game.remaining if weights[a][b]] for a in game.remaining}
    forced = [card for pair in best.pairs for card in pair if len(partners[card]) == 1]
    if not forced or 2 * len(best.pairs) < len(partners):
        return None
    if game.first is not None:
        only, *others = partners[game.first]
        return Guide(Cue.PUT_BACK) if others else Guide(Cue.PARTNER, only)
    if len(forced) == len(partners):
        return Guide(Cue.ANY_PAIR, forced[0])
    # The last guided level lets the player try alone, and marks a card only after a wrong tap.
    stumbled = game.last_action == Action.UNDO or bool(game.face_up)
    if level.number == GUIDED_LEVELS and not stumbled:
        return Guide(Cue.FIND)
    return Guide(Cue.ONE_PARTNER, forced[0])


@dataclass(frozen=True, kw_only=True)
class LevelPanel(Panel):
    """The data that the game page shows for a ladder level, such as its guidance and stars."""

    level: Level
    guide: Guide | None
    stand_in: bool  # the roster had no board that fits the level, and this is the nearest
    stars: int | None  # once the game is over
    roster_key: str | None  # for links to other levels, if they must name this game's roster


class Ladder(Feature):
    """The hooks that add the ladder, a course of numbered levels, to ordinary games.

    They deal a level's board, make hints come with explanations, and record the 0 to 3 stars that
    the player earns.
    """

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
            stars=stars_of(stored.game, stored.assisted),
            roster_key=_roster_for_links(site, stored),
        )

    def json_fields(
        self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame
    ) -> dict[str, Any]:
        stars = stars_of(stored.game, stored.assisted)
        return {"stars": stars, "stand_in": stored.game.board.stand_in}


@dataclass(frozen=True, kw_only=True)
class PracticePanel(Panel):
    """The data that a practice game's page needs in order to link back to the ladder.

    `level` is the number of the level whose board the player is practising.
    """

    level: int
    roster_key: str | None  # as in `LevelPanel`


class LevelPractice(Feature):
    """The feature that lets a practice game's page link back to the ladder.

    It applies only when the player is practising a ladder level's board. The player starts
    such a game from the review of that level, and earns no stars for it.
    """

    def takes_part(self, stored: StoredGame) -> bool:
        return _practised_level(stored) is not None

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        level = _practised_level(stored) or 0
        return PracticePanel(level=level, roster_key=_roster_for_links(site, stored))


def _practised_level(stored: StoredGame) -> int | None:
    origin = stored.game.board.origin
    return origin.level if origin else None


def _roster_for_links(site: Site, stored: StoredGame) -> str | None:
    """Return the roster key that this game's page should put in its links to ladder levels.

    It is the key of the roster that the game `stored` uses, so the player stays on that
    roster. Return None if that roster is already the visitor's default, or if it is no
    longer open to players. The links then name no roster.
    """
    if stored.roster_key not in [head.key for head in rosters.offered(site)]:
        return None
    usual = rosters.choose(site, choose_roster()).key
    return None if stored.roster_key == usual else stored.roster_key


ladder = Ladder(views.blueprint, views.api, slots="play/ladder/slots.html")
level_practice = LevelPractice(slots="play/ladder/practice_slots.html")
