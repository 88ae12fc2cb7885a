"""Starting, resuming and playing games. Pages and the JSON API both come here."""

import random
import secrets
from dataclasses import dataclass, replace

from webapp.core.errors import InputError
from webapp.game.deal import DEFAULT_SIZE, deal
from webapp.game.rules import MODES, Game, Move, play
from webapp.game.view import GameView, view_of
from webapp.services import housekeeping, limits, rosters
from webapp.services.errors import Conflict, Forbidden, NotFound
from webapp.services.site import Site
from webapp.store import games
from webapp.store.games import StoredGame


@dataclass(frozen=True)
class Visitor:
    player: str  # from a signed cookie; never shown to anyone
    address: str


@dataclass(frozen=True)
class Table:
    """A stored game as one visitor sees it."""

    id: str
    roster_key: str
    revision_id: str
    view: GameView
    assisted: bool


def start(
    site: Site,
    visitor: Visitor,
    mode: str = "classic",
    roster: str | None = None,
    cards: int | None = None,
) -> Table:
    if mode not in MODES:
        raise InputError("The mode must be one of: %(modes)s.", modes=", ".join(MODES))
    head = rosters.choose(site, roster)
    graph = site.graph(head.revision_id)
    size = rosters.nearest_size(graph, DEFAULT_SIZE) if cards is None else cards
    game = Game(deal(graph, size, random.Random(secrets.randbits(128))), MODES[mode])
    stored = StoredGame(secrets.token_hex(12), visitor.player, head.key, head.revision_id, game)
    with site.database.quick_write() as connection:
        limits.spend(site, connection, "game", visitor.address, site.settings.games_per_hour)
        games.insert(connection, stored, site.now())
        housekeeping.after_new_game(site, connection)
    return _table(stored)


def resume(site: Site, visitor: Visitor, mode: str = "classic") -> Table:
    """The visitor's unfinished game, or else a new one."""
    with site.database.read() as connection:
        game_id = games.latest(connection, visitor.player, mode)
    if game_id and not (stored := load(site, game_id)).game.over:
        return _table(stored)
    return start(site, visitor, mode)


def show(site: Site, visitor: Visitor, game_id: str) -> Table:
    return _table(load_own(site, visitor, game_id))


def move(site: Site, visitor: Visitor, game_id: str, made: Move, version: int | None) -> Table:
    """Apply a move. With `version`, only if the game still stands where the sender saw it."""
    stored = load_own(site, visitor, game_id)
    if version in (None, stored.game.version):
        game = play(stored.game, made)
        with site.database.quick_write() as connection:
            if games.save(connection, stored, game, site.now()):
                return _table(replace(stored, game=game))
    raise Conflict("The game had moved on, so that move was not made.")


def load(site: Site, game_id: str) -> StoredGame:
    """The whole game, face-down cards and all. For services only; pages get a `Table`."""
    with site.database.read() as connection:
        stored = games.load(connection, game_id, lambda revision: site.graph(revision).roster)
    if stored is None:
        raise NotFound("There is no such game. Unfinished games expire after a while.")
    return stored


def load_own(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    stored = load(site, game_id)
    if stored.player != visitor.player:
        raise Forbidden("This is someone else's game.")
    return stored


def load_for_review(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """A game whose every card this visitor may be shown."""
    stored = load_own(site, visitor, game_id)
    if not stored.game.over:
        raise Conflict("A game can be reviewed once it is over.")
    return stored


def _table(stored: StoredGame) -> Table:
    view = view_of(stored.game)
    return Table(stored.id, stored.roster_key, stored.revision_id, view, stored.assisted)
