"""Starting, resuming and playing games of every mode. Pages and the JSON API both come here."""

from contextlib import suppress
from dataclasses import replace

from webapp.core.errors import InputError
from webapp.game.deal import NoBoard, check_size
from webapp.game.rules import Action, Game, IllegalMove, Mode, Move, check_form, play, rules_of
from webapp.play.daily import service as daily
from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.play.games.service import ShownGame, load_own, shown_to
from webapp.play.games.store import Opponent, StoredGame
from webapp.play.ladder import service as ladder
from webapp.play.versus import service as versus
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.errors import Conflict
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


def start(
    site: Site,
    visitor: Visitor,
    mode: Mode = Mode.CLASSIC,
    roster: str | None = None,
    cards: int | None = None,
    opponent: str | None = None,
    day: str | None = None,
    opening: bool = False,
    names_only: bool = False,
) -> ShownGame:
    if names_only and mode == Mode.DAILY:
        raise InputError("The Daily is the same for everyone, so it has no Names only.")
    if opening and mode != Mode.CLASSIC:
        raise InputError("Only Classic takes an opening.")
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
    rules = rules_of(mode, names_only)
    game = Game(games.deal_board(graph_of(site, head.revision_id), rules, cards, opening), rules)
    stored = StoredGame(
        games.new_id(),
        visitor.player,
        head.key,
        head.revision_id,
        game,
        opponent=opponent,
        waiting_for=1 if opponent == Opponent.FRIEND else None,
    )
    return games.add(site, visitor, stored)


def resume(site: Site, visitor: Visitor, mode: Mode = Mode.CLASSIC) -> ShownGame:
    """The visitor's unfinished game, or else a new one."""
    with site.database.read() as connection:
        game_id = games_store.latest(connection, visitor.player, mode)
    if game_id and (stored := games.find(site, game_id)) and not stored.game.over:
        return _dealt_afresh(site, visitor, stored) or shown_to(site, visitor, stored)
    return start(site, visitor, mode, opening=mode == Mode.CLASSIC)


def _dealt_afresh(site: Site, visitor: Visitor, stored: StoredGame) -> ShownGame | None:
    """An untouched board gives way to a newer revision, unless others share its cards."""
    if stored.game.moves or stored.challenge_id or stored.day or stored.opponent:
        return None
    head = next((head for head in rosters.offered(site) if head.key == stored.roster_key), None)
    if head is None or head.revision_id == stored.revision_id:
        return None
    mode, names_only = stored.game.rules.mode, stored.game.rules.names_only
    opening = mode == Mode.CLASSIC
    for cards in len(stored.game.board.cards), None:
        with suppress(NoBoard):
            return start(
                site, visitor, mode, head.key, cards, opening=opening, names_only=names_only
            )
    return None


def move(
    site: Site,
    visitor: Visitor,
    game_id: str,
    made: Move,
    version: int | None,
    with_reply: bool = True,
) -> ShownGame:
    """Apply a move. With `version`, only if the game still stands where the sender saw it.

    The computer replies in the same write. Without `with_reply` the table stops short of that.
    """
    stored = load_own(site, visitor, game_id)
    check_form(stored.game, made)
    if version in (None, stored.game.version):
        if made.action == Action.UNDO and games.is_final(stored):
            raise IllegalMove("In a challenge the first result stands.")
        if stored.level and made.action == Action.HINT and not stored.game.rules.face_up:
            return ladder.hint(site, visitor, stored)
        if stored.opponent:
            game = versus.play_at_table(site, visitor, stored, made)
        else:
            game = play(stored.game, made)
        if saved := _save(site, stored, game):
            return shown_to(site, visitor, saved, None if with_reply else stored.game.version + 1)
    raise Conflict("The game had moved on, so that move was not made.")


def _save(site: Site, stored: StoredGame, game: Game) -> StoredGame | None:
    """None if another move got there first."""
    now = site.now()
    saved = replace(stored, game=game, updated_at=now)
    flags = {}
    if game.last_action == Action.HINT:
        saved, flags = replace(saved, assisted=True), {"assisted": True}
    elif games.has_lapsed(stored, now):
        saved, flags = replace(saved, ranked=False), {"ranked": False}
    with site.database.quick_write() as connection:
        if not games_store.save(connection, stored, game, now, **flags):
            return None
        if saved.ranked:
            daily.record(connection, stored, game, now)
        ladder.record(connection, stored, game, now)
    return saved
