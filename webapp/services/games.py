"""Starting, resuming and playing games of every mode. Pages and the JSON API both come here."""

from dataclasses import replace

from webapp.core.errors import InputError
from webapp.game.deal import check_size
from webapp.game.rules import MODES, Action, Game, Mode, Move, check_form, play
from webapp.services import daily, rosters, tables, versus
from webapp.services.errors import Conflict
from webapp.services.rosters import graph_of
from webapp.services.site import Site
from webapp.services.tables import Table, load_own, table_of
from webapp.services.visitor import Visitor
from webapp.store import games
from webapp.store.games import Opponent, StoredGame


def start(
    site: Site,
    visitor: Visitor,
    mode: Mode = Mode.CLASSIC,
    roster: str | None = None,
    cards: int | None = None,
    opponent: str | None = None,
    day: str | None = None,
) -> Table:
    if opponent is not None and mode != Mode.VERSUS:
        raise InputError("Only Versus takes an opponent.")
    if day is not None and mode != Mode.DAILY:
        raise InputError("Only the Daily takes a day.")
    if cards is not None:
        check_size(cards)
    if mode == Mode.DAILY:
        return daily.start(site, visitor, day)
    if mode == Mode.VERSUS:
        opponent = versus.choose_opponent(opponent)
    head = rosters.choose(site, roster)
    game = Game(
        tables.deal_board(graph_of(site, head.revision_id), MODES[mode], cards), MODES[mode]
    )
    stored = StoredGame(
        tables.new_id(),
        visitor.player,
        head.key,
        head.revision_id,
        game,
        opponent=opponent,
        waiting_for=1 if opponent == Opponent.FRIEND else None,
    )
    return tables.add(site, visitor, stored)


def resume(site: Site, visitor: Visitor, mode: Mode = Mode.CLASSIC) -> Table:
    """The visitor's unfinished game, or else a new one."""
    with site.database.read() as connection:
        game_id = games.latest(connection, visitor.player, mode)
    if game_id and (stored := tables.find(site, game_id)) and not stored.game.over:
        return table_of(site, visitor, stored)
    return start(site, visitor, mode)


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


def _save(site: Site, stored: StoredGame, game: Game) -> StoredGame | None:
    """None if another move got there first."""
    now = site.now()
    saved = replace(stored, game=game, updated_at=now)
    flags = {}
    if game.last_action == Action.HINT:
        saved, flags = replace(saved, assisted=True), {"assisted": True}
    elif stored.ranked and daily.begins_too_late(stored, now):
        saved, flags = replace(saved, ranked=False), {"ranked": False}
    with site.database.quick_write() as connection:
        if not games.save(connection, stored, game, now, **flags):
            return None
        if saved.ranked:
            daily.record(connection, stored, game, now)
    return saved
