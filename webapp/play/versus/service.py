"""Games for two: against the computer, on one device, or with a friend by link."""

from collections.abc import Mapping
from dataclasses import replace

from webapp.core.errors import InputError
from webapp.game.rules import Action, Game, IllegalMove, Move, play
from webapp.game.view import view_of
from webapp.play.games import service as games
from webapp.play.games.service import CLAIM_SECONDS, ShownGame, seat_of, shown_to
from webapp.play.games.store import Opponent, Pulse, StoredGame
from webapp.play.versus import store
from webapp.play.versus.opponents import LEVELS, Computer
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.errors import Conflict
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

COMPUTER_SEAT = 1


def choose_opponent(name: str | None) -> str:
    if name is not None and name not in tuple(Opponent):
        raise InputError("The opponent must be one of: %(names)s.", names=", ".join(Opponent))
    return name or Opponent.NORMAL


def play_at_table(site: Site, visitor: Visitor, stored: StoredGame, move: Move) -> Game:
    """The game after the visitor's move, and after the computer's turns if they follow."""
    if stored.waiting_for is not None:
        raise IllegalMove("The game begins when both players have joined.")
    game = play(stored.game, replace(move, player=seat_of(stored, visitor)))
    absent = stored.absent_seat == stored.game.player
    idle = site.now() - stored.updated_at >= CLAIM_SECONDS
    if move.action == Action.CLAIM and absent:
        raise IllegalMove("Your friend may not have seen play begin, so there is no win to claim.")
    if move.action == Action.CLAIM and not idle:
        raise IllegalMove(
            "A game can be claimed after %(minutes)s minutes without a move.",
            minutes=CLAIM_SECONDS // 60,
        )
    if move.action == Action.FLIP and absent:
        # After a long wait it is the other player who may have given up on this game.
        with site.database.quick_write() as connection:
            store.mark_absent(connection, stored, 1 - stored.game.player if idle else None)
    if stored.opponent in LEVELS and game.player == COMPUTER_SEAT and not game.over:
        scoring = graph_of(site, stored.revision_id).scoring
        return computer_turns(
            game, Computer(LEVELS[stored.opponent], scoring, games.unpredictable())
        )
    return game


def computer_turns(game: Game, computer: Computer) -> Game:
    """Show a new computer the game so far, then let it play until it misses."""
    moves, game = game.moves, Game(game.board, game.rules)
    for move in moves:
        game = play(game, move)
        computer.watch(view_of(game))
    while game.player == COMPUTER_SEAT and not game.over:
        game = play(game, computer.choose(view_of(game)))
        computer.watch(view_of(game))
    return game


def resume(site: Site, visitor: Visitor, game_id: str, seen: int | None) -> ShownGame:
    """The game at the version that its player last saw, if the other side has flipped since."""
    stored = games.load(site, game_id)
    seat, game = seat_of(stored, visitor), stored.game
    if seen is None or seat is None or not stored.opponent:
        return shown_to(site, visitor, stored)
    flippers = [turn.player for turn in game.turns for _ in range(2)]
    flippers += [game.player] * (game.first is not None)
    own = [version for version, flipper in enumerate(flippers, 1) if flipper == seat]
    seen = max([seen, *own])
    return shown_to(site, visitor, stored, seen if seen < len(flippers) else None)


def poll(
    site: Site, visitor: Visitor, game_id: str, after: int, stage: str | None = None
) -> ShownGame | None:
    """The game one move after version `after`, or None if the poller has missed nothing."""
    with site.database.read() as connection:
        pulse = store.pulse(connection, game_id)
    if pulse and _stands_at(site, pulse, str(after), stage):
        return None
    shown = shown_to(site, visitor, games.load(site, game_id), after + 1)
    return shown if pulse or shown.view.version != after else None


def has_no_news(site: Site, query: Mapping[str, str], game_id: str) -> bool:
    """Whether `poll` would give None in a linked game, for a query as the page writes it."""
    if "after" not in query or not query.keys() <= {"after", "stage"}:
        return False
    with site.database.read() as connection:
        pulse = store.pulse(connection, game_id)
    return pulse is not None and _stands_at(site, pulse, query["after"], query.get("stage"))


def _stands_at(site: Site, pulse: Pulse, version: str, stage: str | None) -> bool:
    return str(pulse.version) == version and stage in (None, games.stage_of(pulse, site.now()))


def join(site: Site, visitor: Visitor, game_id: str) -> ShownGame:
    """Take the open seat. Whoever has a seat already keeps it."""
    stored = games.load(site, game_id)
    duel = shown_to(site, visitor, stored).duel
    if not duel or duel.opponent != Opponent.FRIEND:
        raise Conflict("Only a game with a friend can be joined.")
    if duel.can_join:
        with site.database.quick_write() as connection:
            store.fill_seat(connection, game_id, stored.guest or visitor.player, site.now())
        stored = games.load(site, game_id)
    if seat_of(stored, visitor) is None:
        raise Conflict("Both seats are taken. You can watch.")
    return shown_to(site, visitor, stored)


def cancel(site: Site, visitor: Visitor, game_id: str) -> None:
    """Withdraw an invitation, decline a rematch, or give up on a friend who never came."""
    stored = games.load_own(site, visitor, game_id)
    duel = shown_to(site, visitor, stored).duel
    if not duel or duel.opponent != Opponent.FRIEND:
        raise Conflict("Only a game with a friend can be called off.")
    with site.database.quick_write() as connection:
        if not (duel.can_cancel and store.delete(connection, stored)):
            raise Conflict("This game has begun, so it was not called off.")


def rematch_of(site: Site, visitor: Visitor, shown: ShownGame) -> ShownGame | None:
    rematch_id = shown.duel and shown.duel.rematch_id
    stored = games.find(site, rematch_id) if rematch_id else None
    return shown_to(site, visitor, stored) if stored else None


def rematch(site: Site, visitor: Visitor, game_id: str) -> ShownGame:
    """New cards for the same two. Friends swap seats, and play once both have asked for it."""
    old = games.load_own(site, visitor, game_id)
    if not (old.opponent and old.game.over):
        raise Conflict("A rematch follows a finished game for two.")
    rematch_id = games.id_for(site, "rematch", old.id) if old.guest else games.new_id()
    if not old.guest:
        return games.add(site, visitor, _next_game(site, old, rematch_id))
    if games.find(site, rematch_id) is None:
        new = _next_game(site, old, rematch_id)
        new = replace(new, player=old.guest, guest=old.player, waiting_for=seat_of(old, visitor))
        with site.database.quick_write() as connection:
            games.insert(site, connection, visitor, new)
            store.link_rematch(connection, old, rematch_id)
    return join(site, visitor, rematch_id)


def unfinished(site: Site, visitor: Visitor, limit: int = 4) -> list[ShownGame]:
    with site.database.read() as connection:
        ids = store.unfinished(connection, visitor.player, limit)
    found = (games.find(site, game_id) for game_id in ids)
    return [shown_to(site, visitor, stored) for stored in found if stored]


def _next_game(site: Site, old: StoredGame, game_id: str) -> StoredGame:
    same_roster = any(head.key == old.roster_key for head in rosters.offered(site))
    head = rosters.choose(site, old.roster_key if same_roster else None)
    cards = len(old.game.board.cards) if same_roster else None
    board = games.deal_board(graph_of(site, head.revision_id), old.game.rules, cards)
    game = Game(board, old.game.rules)
    return StoredGame(game_id, old.player, head.key, head.revision_id, game, opponent=old.opponent)
