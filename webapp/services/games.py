"""Starting, resuming and playing games of every mode. Pages and the JSON API both come here."""

from dataclasses import replace

from webapp.core.errors import InputError
from webapp.game.deal import check_size
from webapp.game.rules import MODES, Game, Move, check_form, play
from webapp.services import daily, rosters, tables, versus
from webapp.services.errors import Conflict, Forbidden
from webapp.services.site import Site
from webapp.services.tables import Table, Visitor, is_coachable, load, load_own, table_of
from webapp.store import games
from webapp.store.games import StoredGame

__all__ = [
    "Table",
    "Visitor",
    "is_coachable",
    "is_newcomer",
    "load",
    "load_for_review",
    "load_own",
    "move",
    "resume",
    "show",
    "start",
]


def start(
    site: Site,
    visitor: Visitor,
    mode: str = "classic",
    roster: str | None = None,
    cards: int | None = None,
    opponent: str | None = None,
    day: str | None = None,
) -> Table:
    if mode not in MODES:
        raise InputError("The mode must be one of: %(modes)s.", modes=", ".join(MODES))
    if opponent is not None and mode != "versus":
        raise InputError("Only Versus takes an opponent.")
    if day is not None and mode != "daily":
        raise InputError("Only the Daily takes a day.")
    if cards is not None:
        check_size(cards)
    if mode == "daily":
        return daily.start(site, visitor, day)
    if mode == "versus":
        opponent = versus.choose_opponent(opponent)
    head = rosters.choose(site, roster)
    game = Game(tables.deal_board(site.graph(head.revision_id), MODES[mode], cards), MODES[mode])
    stored = StoredGame(
        tables.new_id(),
        visitor.player,
        head.key,
        head.revision_id,
        game,
        opponent=opponent,
        waiting_for=1 if opponent == "friend" else None,
    )
    return tables.add(site, visitor, stored)


def resume(site: Site, visitor: Visitor, mode: str = "classic") -> Table:
    """The visitor's unfinished game, or else a new one."""
    with site.database.read() as connection:
        game_id = games.latest(connection, visitor.player, mode)
    if game_id and (stored := tables.find(site, game_id)) and not stored.game.over:
        return table_of(site, visitor, stored)
    return start(site, visitor, mode)


def is_newcomer(site: Site, visitor: Visitor) -> bool:
    with site.database.read() as connection:
        return not games.has_finished_one(connection, visitor.player)


def show(site: Site, visitor: Visitor, game_id: str, version: int | None = None) -> Table:
    """With `version`, a game for two as it stood then."""
    return table_of(site, visitor, load(site, game_id), version)


def move(
    site: Site,
    visitor: Visitor,
    game_id: str,
    made: Move,
    version: int | None,
    with_reply: bool = True,
) -> Table:
    """Apply a move. With `version`, only if the game still stands where the sender saw it.

    The computer replies in the same write. Without `with_reply` the table stops short of that.
    """
    stored = load_own(site, visitor, game_id)
    check_form(stored.game, made)
    if version in (None, stored.game.version):
        if stored.opponent:
            game = versus.play_at_table(site, visitor, stored, made)
        else:
            game = play(stored.game, made)
        if saved := _save(site, stored, game):
            return table_of(site, visitor, saved, None if with_reply else stored.game.version + 1)
    raise Conflict("The game had moved on, so that move was not made.")


def load_for_review(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """A game whose every card may be shown to whoever has its link."""
    stored = load(site, game_id)
    if not stored.game.over:
        raise Conflict("A game can be reviewed once it is over.")
    if tables.is_private(site, stored):
        raise Forbidden("Today's cards stay private until the day ends, at 00:00 UTC.")
    return stored


def _save(site: Site, stored: StoredGame, game: Game) -> StoredGame | None:
    """None if another move got there first."""
    now = site.now()
    saved = replace(stored, game=game, updated_at=now)
    flags = {}
    if game.last_action == "hint":
        saved, flags = replace(saved, assisted=True), {"assisted": True}
    elif stored.ranked and daily.begins_too_late(stored, now):
        saved, flags = replace(saved, ranked=False), {"ranked": False}
    with site.database.quick_write() as connection:
        if not games.save(connection, stored, game, now, **flags):
            return None
        if saved.ranked:
            daily.record(connection, stored, game, now)
    return saved
