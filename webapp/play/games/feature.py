"""What a feature may do to a game. `webapp/features.py` lists the features.

A feature subclasses `Feature` and overrides the hooks that it needs. Several features can take
part in one game, as when a challenge is played on a Daily's cards. They are called in the order
of the list.

A feature draws on pages through slots: the macros in its template `slots.html`, which
`play/board/pages.py` calls by name.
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
    """A game as pages and JSON get it. It holds no face-down card."""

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
        """Return the stars of a finished game with the swap round, or None for any other."""
        view = self.view
        return par_stars(view.par.over_par, self.assisted) if view.par and view.over else None


@dataclass(frozen=True, kw_only=True)
class Panel:
    """What a feature's slots need to draw one game. A subclass adds the feature's own fields."""

    locked: bool = False  # the visitor cannot move now
    pointed_at: int | None = None  # the position of a card to mark with "Tap"
    seat_names: tuple[str, ...] = ()  # in a game for two


class Feature:
    """A part of the game with its own folder. Each hook does nothing unless it is overridden."""

    def __init__(self, *blueprints: Any, slots: str = "") -> None:
        """Name the Flask blueprints to register, and the template that holds the slots."""
        self.blueprints: Sequence[Any] = blueprints
        self.slots = slots

    # These three hooks are called on every feature.

    def check_options(self, options: GameOptions) -> None:
        """Raise an `InputError` if this feature's options do not go with the rest."""

    def start(self, site: Site, visitor: Visitor, options: GameOptions) -> StoredGame | None:
        """Deal and store a game if the options ask for this feature; otherwise return None."""
        return None

    def page_data(self, site: Site, visitor: Visitor, slot: str) -> object:
        """Load what a slot outside the board needs, such as `tab` or `my_games`."""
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
        """Raise `Forbidden` if not even its own player may see the finished game's answer yet."""

    def check_reveal(self, site: Site, visitor: Visitor, stored: StoredGame) -> None:
        """Raise `Forbidden` if the finished game's cards may not yet be passed on to others."""

    def before_move(self, site: Site, visitor: Visitor, stored: StoredGame, move: Move) -> Move:
        """Return the move to play, or raise an `InputError` to refuse it."""
        return move

    def after_move(self, site: Site, before: StoredGame, after: StoredGame) -> StoredGame:
        """Return the game to save. A feature may add moves to it, or change its fields."""
        return after

    def record(self, connection: Connection, before: StoredGame, after: StoredGame) -> None:
        """Write the feature's own rows in the transaction that saves the move."""

    def topic(self, stored: StoredGame) -> Topic | None:
        """Return a topic for the game's event stream, if it has more news than its moves."""
        return None

    def resume_at(self, visitor: Visitor, stored: StoredGame) -> int | None:
        """Return an earlier version for the page to open at, if the visitor has missed moves."""
        return None

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        """Load what the board's slots need. Templates run no queries, so they all belong here."""
        return Panel()

    def json_fields(
        self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame
    ) -> dict[str, Any]:
        """Return the fields that this feature adds to the game in the JSON API."""
        return {}
