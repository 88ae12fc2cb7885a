"""The `Feature` base class, whose hooks let other parts of the site extend a game.

Each feature, such as the Daily or Versus, subclasses `Feature` and overrides the hooks that it
needs. Features are called in the order in which `webapp/features.py` lists them. Several can take
part in one game, as when a challenge is played on a Daily's cards.

A feature adds HTML to pages by defining Jinja macros in its `slots.html`, which
`play/board/pages.py` calls by name. These template slots have nothing to do with the slots of a
weapon's parts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from webapp.db.database import Connection
from webapp.game.rules import Mode, Move, par_stars
from webapp.game.view import Conditions, GameView
from webapp.play.games.store import StoredGame
from webapp.site.installation import Site
from webapp.site.news import Topic
from webapp.site.visitor import Visitor


class GameOptions(NamedTuple):
    """The options that a player asked for in a new game, such as its mode, roster and size.

    A field that is None leaves that choice to the site.
    """

    mode: Mode | None = None
    roster: str | None = None
    cards: int | None = None
    opponent: str | None = None
    day: str | None = None
    level: int | None = None
    opening: bool | None = None
    names_only: bool | None = None
    swaps: bool | None = None


@dataclass(frozen=True)
class ShownGame:
    """What one visitor may see of a game, for pages and JSON. Face-down cards are concealed."""

    id: str
    roster_key: str
    revision_id: str
    view: GameView
    conditions: Conditions
    assisted: bool
    practice: bool
    behind: bool  # later moves have been made than the view shows

    @property
    def stars(self) -> int | None:
        """Return the stars earned, from 0 to 3.

        Return None if the game is not over, or if it has no swap round.
        """
        view = self.view
        return par_stars(view.par.over_par, self.assisted) if view.par and view.over else None


@dataclass(frozen=True, kw_only=True)
class Panel:
    """The base class for the data that a feature, such as the Daily, shows on a game's page.

    A feature can subclass it to add fields of its own, which the feature's template macros then
    render.
    """

    locked: bool = False  # the visitor cannot move now
    pointed_at: int | None = None  # the position of a card to mark with "Tap"
    seat_names: tuple[str, ...] = ()  # in a game for two


class Feature:
    """The base class of a feature, such as the Daily or challenges, that hooks into games.

    Each feature has its own folder. Each hook does nothing unless it is overridden.
    """

    def __init__(self, *blueprints: Any, slots: str = "") -> None:
        """Store the feature's Flask blueprints and the path of its template, `slots`.

        The template lets the feature add HTML to the site's pages. Pages have named places
        for such HTML, for example "menu_link". To fill a place, the template defines a Jinja
        macro with the same name. Leave `slots` empty if the feature adds no HTML.
        """
        self.blueprints: Sequence[Any] = blueprints
        self.slots = slots

    # These three hooks are called on every feature.

    def check_options(self, options: GameOptions) -> None:
        """Raise `InputError` if this feature objects to the `options` of a new game.

        By default this hook does nothing. Versus, for example, overrides it to refuse an
        opponent in a solo game.
        """

    def start(self, site: Site, visitor: Visitor, options: GameOptions) -> StoredGame | None:
        """Start a new game, if `options` ask for the type of game that this feature provides.

        A subclass overrides this hook to deal, store and return the game. It returns None, as the
        default does, when the request is not meant for it.
        """
        return None

    def page_data(self, site: Site, visitor: Visitor, slot: str) -> object:
        """Load the data that this feature's template macro named `slot` needs.

        Such a macro, for example `tab` or `my_games`, adds HTML to a page. It receives the
        result as its first argument. The default is None. For the macros on a game's page,
        the data comes from `panel` instead.
        """
        return None

    # The hooks below `takes_part` are called only for the games that it accepts.

    def takes_part(self, stored: StoredGame) -> bool:
        """Say whether this feature applies to the game `stored`.

        The default is False. A subclass that overrides this method must decide without
        querying the database.
        """
        return False

    def conditions(self, site: Site, stored: StoredGame, conditions: Conditions) -> Conditions:
        """Return the conditions of the game `stored`, with this feature's changes applied.

        Conditions are on/off options, such as whether undo is allowed. `conditions` holds
        them as the earlier features left them. By default this hook returns it unchanged.
        An override returns a changed copy.
        """
        return conditions

    def check_access(self, site: Site, visitor: Visitor, stored: StoredGame) -> None:
        """Raise `Forbidden` if the visitor may not open the game at all."""

    def check_review(self, site: Site, visitor: Visitor, stored: StoredGame) -> None:
        """Raise `Forbidden` if the finished game's review is still closed, even to its player.

        This hook does nothing by default. A Party overrides it to hide reviews until the round has
        ended.
        """

    def check_reveal(self, site: Site, visitor: Visitor, stored: StoredGame) -> None:
        """Raise `Forbidden` if this finished game's cards may not yet be shown to others.

        For example, a Daily's cards are secret until its day has ended. This hook is called
        before actions that expose the cards, such as creating a challenge. By default it
        does nothing.
        """

    def before_move(self, site: Site, visitor: Visitor, stored: StoredGame, move: Move) -> Move:
        """Check a player's move before it is played, and return the move to play.

        By default this hook returns `move` unchanged. An override may refuse the move by
        raising `InputError`. It may also return a changed move: Versus, for example, adds
        which player made it.
        """
        return move

    def after_move(self, site: Site, before: StoredGame, after: StoredGame) -> StoredGame:
        """Let this feature change a game after a player's move, and return the game to be saved.

        `before` and `after` are the game before and after the move. By default this hook returns
        `after` unchanged. An override may add moves, such as a computer opponent's reply, or change
        the game's fields.
        """
        return after

    def record(self, connection: Connection, before: StoredGame, after: StoredGame) -> None:
        """Write this feature's own database rows, in the transaction that saves a move.

        `before` and `after` are the game without and with that move. By default it does nothing.
        """

    def topic(self, stored: StoredGame) -> Topic | None:
        """Return the `Topic` that keeps this game's open pages up to date, or None.

        A `Topic` polls the database for changes, so that browsers can be told of them. The
        default, None, selects the standard topic, which reports only new moves. Override
        this hook to report other changes too, such as a friend joining the game.
        """
        return None

    def resume_at(self, visitor: Visitor, stored: StoredGame) -> int | None:
        """Return how many of the game's moves should already be played when its page opens.

        A feature overrides this hook to open the page at an earlier point, so that the visitor can
        watch the moves that they missed. The default, None, shows the game as it stands.
        """
        return None

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        """Load the data that this feature's template macros need on the game's page.

        `stored` is the whole game, and `shown` is what the visitor may see of it. Templates run no
        queries, so every query belongs here.
        """
        return Panel()

    def json_fields(
        self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame
    ) -> dict[str, Any]:
        """Return a dict of the extra fields that this feature adds to a game in the JSON API.

        `stored` is the whole game, including its face-down cards, and `shown` is what the visitor
        may see of it. By default no fields are added.
        """
        return {}
