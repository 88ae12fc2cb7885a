"""Games for two: against the computer, on one device, or with a friend by link."""

from dataclasses import replace

from webapp.db.database import Connection
from webapp.game.rules import Action, Game, IllegalMove, Move, play
from webapp.game.view import view_of
from webapp.play.games import service as games
from webapp.play.games.feature import GameOptions
from webapp.play.games.housekeeping import DAY
from webapp.play.games.store import StoredGame
from webapp.play.versus import store
from webapp.play.versus.duel import CLAIM_SECONDS, duel_of, mover_may_be_absent, seat_of, stage_of
from webapp.play.versus.opponents import LEVELS, Computer
from webapp.play.versus.store import Cancellation, CancelReason, Opponent
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.errors import Conflict
from webapp.site.installation import Site
from webapp.site.news import State, Topic
from webapp.site.visitor import Visitor

COMPUTER_SEAT = 1


def _states(connection: Connection, game_ids: list[str], now: float) -> dict[str, State]:
    return {
        game_id: {"version": pulse.version, "stage": stage_of(pulse, now)}
        for game_id, pulse in store.pulses(connection, game_ids).items()
    }


LINKED_GAMES = Topic("linked game", _states)


def start(site: Site, visitor: Visitor, options: GameOptions) -> StoredGame:
    """Deal, store and return a two-player game.

    If the opponent is a friend invited by link, no move can be made until the friend has joined.
    """
    opponent = options.opponent or Opponent.NORMAL
    waiting_for = 1 if opponent == Opponent.FRIEND else None
    dealt = games.deal(site, visitor, options)
    return games.add(site, visitor, replace(dealt, opponent=opponent, waiting_for=waiting_for))


def check_move(site: Site, stored: StoredGame, move: Move) -> None:
    """Raise `IllegalMove` if it is too early for this move in a two-player game.

    No move is allowed until both players have joined.

    One kind of move claims a win by timeout. It is refused until `CLAIM_SECONDS` have
    passed without a move. It is also refused if the opponent might not know that the game
    has begun.
    """
    if stored.waiting_for is not None:
        raise IllegalMove("The game begins when both players have joined.")
    if move.action != Action.CLAIM:
        return
    play(stored.game, move)  # The rules' own refusals come first.
    if mover_may_be_absent(stored):
        raise IllegalMove("Your friend may not have seen play begin, so there is no win to claim.")
    if site.now() - stored.updated_at < CLAIM_SECONDS:
        raise IllegalMove(
            "A game can be claimed after %(minutes)s minutes without a move.",
            minutes=CLAIM_SECONDS // 60,
        )


def follow_move(site: Site, before: StoredGame, after: StoredGame) -> StoredGame:
    """Finish handling a move in a two-player game, and return the game to be stored.

    `before` and `after` are the game before and after the move. If the computer plays next,
    its turns are added.

    In a game between friends, this also updates `absent_seat`. That field marks a player
    who might not know that the game has begun. The mark is removed when that player flips a card.
    If their opponent had to wait `CLAIM_SECONDS` or more for that flip, the opponent may have
    left the page, and is marked instead.
    """
    mover, game = before.game.player, after.game
    if game.last_action == Action.FLIP and before.absent_seat == mover:
        # After a long wait the other player may have given up, unless they have flipped too.
        idle = after.updated_at - before.updated_at >= CLAIM_SECONDS
        after = replace(after, absent_seat=1 - mover if idle else None)
    if after.opponent in LEVELS and game.player == COMPUTER_SEAT and not game.over:
        scoring = graph_of(site, after.revision_id).scoring
        computer = Computer(LEVELS[after.opponent], scoring, games.unpredictable())
        after = replace(after, game=computer_turns(game, computer))
    return after


def computer_turns(game: Game, computer: Computer) -> Game:
    """Let the computer play until it fails to take a pair or the game ends, and return the game.

    `computer` must be newly created, because this function first shows it every earlier
    move of the game.

    The computer always sees the parts of a flipped card, even in a game that shows people
    only the weapon's name.
    """
    seen = Game(game.board, replace(game.rules, names_only=False))
    for move in game.moves:
        seen = play(seen, move)
        computer.watch(view_of(seen))
    while game.player == COMPUTER_SEAT and not game.over:
        move = computer.choose(view_of(seen))
        game, seen = play(game, move), play(seen, move)
        computer.watch(view_of(seen))
    return game


def version_to_resume(stored: StoredGame, visitor: Visitor, seen: int | None) -> int | None:
    """Return the move count from which to show the visitor the flips that they missed.

    `seen` is the number of moves that the visitor's browser has shown. The result is
    normally `seen`. If the visitor made a later flip themselves, the result is the number
    of moves up to and including their last flip.

    Return None if there is nothing to show: the visitor missed no flip, is only watching,
    or shares a device with their opponent. Also return None if `seen` is None.
    """
    seat, game = seat_of(stored, visitor), stored.game
    if seen is None or seat is None:
        return None
    flippers = [turn.player for turn in game.turns for _ in range(2)]
    flippers += [game.player] * (game.first is not None)
    own = [version for version, flipper in enumerate(flippers, 1) if flipper == seat]
    seen = max([seen, *own])
    return seen if seen < len(flippers) else None


def join(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """Seat the visitor in a game that is waiting for a friend, and return the game.

    A visitor who already has a seat keeps it. Raise `Conflict` if others have both seats.
    """
    stored = games.load(site, game_id)
    if stored.opponent != Opponent.FRIEND:
        games.load_own(site, visitor, game_id)
        raise Conflict("Only a game with a friend can be joined.")
    if duel_of(stored, visitor, site.now()).can_join:
        with site.database.quick_write() as connection:
            store.fill_seat(connection, game_id, stored.guest or visitor.player, site.now())
            LINKED_GAMES.announce(connection, game_id)
        stored = games.load(site, game_id)
    if seat_of(stored, visitor) is None:
        raise Conflict("Both seats are taken. You can watch.")
    return stored


def cancel(site: Site, visitor: Visitor, game_id: str) -> None:
    """Delete a game between friends, and record why it was cancelled.

    The visitor must be one of the game's players. They may cancel in order to:

    - withdraw an invitation;
    - decline a rematch;
    - stop waiting for a friend who has never flipped a card and whose time is up.

    Raise `Conflict` in any other case, or if the game is not against a friend.
    """
    stored, now = games.load_own(site, visitor, game_id), site.now()
    if stored.opponent != Opponent.FRIEND:
        raise Conflict("Only a game with a friend can be called off.")
    duel = duel_of(stored, visitor, now)
    reason = CancelReason.DECLINED if duel.can_join else CancelReason.WITHDRAWN
    if stored.waiting_for is None:
        reason = CancelReason.ABSENT
    with site.database.quick_write() as connection:
        if not (duel.can_cancel and store.delete(connection, stored)):
            raise Conflict("This game has begun, so it was not called off.")
        previous_id = store.unlink_rematch(connection, stored) if stored.guest else None
        record = Cancellation(reason, duel.seat or 0, previous_id)
        store.add_cancellation(connection, game_id, record, now)
        store.delete_cancellations(connection, now - site.settings.abandoned_days * DAY)
        for changed in filter(None, (game_id, previous_id)):
            LINKED_GAMES.announce(connection, changed)


def cancellation(site: Site, game_id: str) -> Cancellation | None:
    """Return who cancelled the game `game_id` and why, or None if no cancellation is recorded."""
    with site.database.read() as connection:
        return store.cancellation(connection, game_id)


def cancelled_rematch(site: Site, stored: StoredGame) -> Cancellation | None:
    """Return who cancelled the rematch of the finished two-player game `stored`, and why.

    Return None if no rematch was cancelled.
    """
    if not (stored.guest and stored.game.over) or stored.rematch_id:
        return None
    return cancellation(site, _rematch_id(site, stored))


def _rematch_id(site: Site, stored: StoredGame) -> str:
    """Return the id for the rematch of the game `stored`, derived from that game's id.

    If both players ask for a rematch, they get the same id and so end up in the same game.
    """
    return games.id_for(site, "rematch", stored.id)


def rematch(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """Return the rematch of the finished game `game_id`, creating it if necessary.

    A rematch has the same two players and new cards. Friends on separate devices must both
    ask for it before play begins. The friend who went second last time then goes first.

    Raise `Conflict` if `game_id` is not a finished two-player game, or if the other player
    is no longer available.
    """
    old = games.load_own(site, visitor, game_id)
    if not (old.opponent and old.game.over):
        raise Conflict("A rematch follows a finished game for two.")
    if not old.guest:
        return games.add(site, visitor, _next_game(site, old, games.new_id()))
    rematch_id = _rematch_id(site, old)
    if games.find(site, rematch_id) is None:
        new = _next_game(site, old, rematch_id)
        new = replace(new, player=old.guest, guest=old.player, waiting_for=seat_of(old, visitor))
        with site.database.quick_write() as connection:
            games.insert(site, connection, visitor, new)
            if not store.link_rematch(connection, old, rematch_id):
                raise Conflict("Your friend is no longer here, so there can be no rematch.")
            LINKED_GAMES.announce(connection, old.id)
    return join(site, visitor, rematch_id)


def unfinished(site: Site, visitor: Visitor, limit: int = 4) -> list[StoredGame]:
    """Load up to `limit` of the visitor's unfinished two-player games, last played first."""
    with site.database.read() as connection:
        ids = store.unfinished(connection, visitor.player, limit)
    return [stored for game_id in ids if (stored := games.find(site, game_id))]


def _next_game(site: Site, old: StoredGame, game_id: str) -> StoredGame:
    same_roster = any(head.key == old.roster_key for head in rosters.offered(site))
    head = rosters.choose(site, old.roster_key if same_roster else None)
    cards = len(old.game.board.cards) if same_roster else None
    board = games.deal_board(graph_of(site, head.revision_id), old.game.rules, cards)
    game = Game(board, old.game.rules)
    return StoredGame(game_id, old.player, head.key, head.revision_id, game, opponent=old.opponent)
