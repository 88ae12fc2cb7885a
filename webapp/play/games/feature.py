"""The `Feature` base class, whose hooks let the Daily, Versus and others extend a game.

A feature subclasses `Feature` and overrides the hooks that it needs. `webapp/features.py` lists the
features, and they are called in that order. Several can take part in one game, as when a challenge
is played on a Daily's cards.

A feature adds HTML to pages through template slots: the macros in its `slots.html`, which
`play/board/pages.py` calls by name. These have nothing to do with the slots of a weapon's parts.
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
    """What a player asked for in a new game. None leaves the choice to the site."""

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
        """Return the 0 to 3 stars earned, or None unless the game has a swap round and is over."""
        view = self.view
        return par_stars(view.par.over_par, self.assisted) if view.par and view.over else None


@dataclass(frozen=True, kw_only=True)
class Panel:
    """The data that a feature's template macros need to draw their part of one game's page.

    A subclass adds the feature's own fields.
    """

    locked: bool = False  # the visitor cannot move now
    pointed_at: int | None = None  # the position of a card to mark with "Tap"
    seat_names: tuple[str, ...] = ()  # in a game for two


class Feature:
    """The base class of a feature, such as the Daily or challenges, that hooks into games.

    Each feature has its own folder. Each hook does nothing unless it is overridden.
    """

    def __init__(self, *blueprints: Any, slots: str = "") -> None:
        """Keep the feature's Flask blueprints, and in `slots` the path of its macro template."""
        self.blueprints: Sequence[Any] = blueprints
        self.slots = slots

    # These three hooks are called on every feature.

    def check_options(self, options: GameOptions) -> None:
        """Raise `InputError` if a new game's options combine in a way that this feature forbids."""

    def start(self, site: Site, visitor: Visitor, options: GameOptions) -> StoredGame | None:
        """Deal and store a game if the options ask for this feature; otherwise return None."""
        return None

    def page_data(self, site: Site, visitor: Visitor, slot: str) -> object:
        """Load the data for this feature's template macro named `slot`.

        This serves the macros that belong to no one game, such as `tab` or `my_games`. The result
        is passed to the macro as its first argument.
        """
        return None

    # The hooks below `takes_part` are called only for the games that it accepts.

    def takes_part(self, stored: StoredGame) -> bool:
        """Say whether this feature has anything to do with the game, without a query."""
        return False

    def conditions(self, site: Site, stored: StoredGame, conditions: Conditions) -> Conditions:
        """Return the conditions of the game, with this feature's own added."""
        return conditions

    def check_access(self, site: Site, visitor: Visitor, stored: StoredGame) -> None:
        """Raise `Forbidden` if the visitor may not open the game at all."""

    def check_review(self, site: Site, visitor: Visitor, stored: StoredGame) -> None:
        """Raise `Forbidden` if nobody, even its player, may review the finished game yet."""

    def check_reveal(self, site: Site, visitor: Visitor, stored: StoredGame) -> None:
        """Raise `Forbidden` if the finished game's cards must still be kept from other players.

        It is called, for example, before the game becomes a challenge or someone else reviews it.
        """

    def before_move(self, site: Site, visitor: Visitor, stored: StoredGame, move: Move) -> Move:
        """Return the move to play, or raise an `InputError` to refuse it."""
        return move

    def after_move(self, site: Site, before: StoredGame, after: StoredGame) -> StoredGame:
        """Return the game to save, given the game before and after the player's move.

        A feature may add moves to `after`, or change its fields.
        """
        return after

    def record(self, connection: Connection, before: StoredGame, after: StoredGame) -> None:
        """Write the feature's own database rows in the transaction that saves a move."""

    def topic(self, stored: StoredGame) -> Topic | None:
        """Return the `Topic` that feeds the game's event stream, or None for the default.

        The default reports only new moves. A feature overrides it to report other changes too.
        """
        return None

    def resume_at(self, visitor: Visitor, stored: StoredGame) -> int | None:
        """Return the number of moves after which the game's page should open.

        This lets a visitor watch moves that they missed. None opens the page at the latest move.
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
        """Return the fields that this feature adds to the game in the JSON API."""
        return {}
