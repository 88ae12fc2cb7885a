"""Loading a game for its review, and starting practice games from there."""

from dataclasses import dataclass, replace

from webapp.game.board import Origin
from webapp.game.rules import MODES, Game, Mode, new_game, rewound
from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.play.games.store import StoredGame
from webapp.play.versus.duel import seat_of
from webapp.site.errors import Conflict, Forbidden, NotFound
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


@dataclass(frozen=True)
class ReviewedGame:
    """A finished game whose cards the visitor may all see, with details for its review page."""

    id: str
    roster_key: str
    revision_id: str
    played: Game
    seat: int | None  # the visitor's; None for a stranger, and for two on one device
    opponent: str | None
    can_open: bool  # whether the visitor may open the game itself
    assisted: bool
    practice: bool
    level: int | None
    day: str | None
    private: bool  # nobody else may open the review until the Daily's day ends

    def check_turn(self, number: int) -> None:
        """Raise `NotFound` unless the game has a turn with this number."""
        if not 1 <= number <= len(self.played.turns):
            raise NotFound("This game has no turn %(number)s.", number=number)


def show(site: Site, visitor: Visitor, game_id: str) -> ReviewedGame:
    """Load a finished game for its review."""
    return _reviewed(site, visitor, _reveal(site, visitor, game_id))


def show_solo(site: Site, visitor: Visitor, game_id: str) -> ReviewedGame:
    """Load a finished game for its review, or raise `Conflict` if it had two players."""
    return _reviewed(site, visitor, _solo(_reveal(site, visitor, game_id)))


def try_again(site: Site, visitor: Visitor, game_id: str, number: int) -> StoredGame:
    """Start a practice game from the position just before turn `number` of a finished game."""
    stored = _solo(_reveal(site, visitor, game_id))
    _reviewed(site, visitor, stored).check_turn(number)
    return _practise(site, visitor, stored, rewound(stored.game, number - 1), number)


def solve_face_up(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """Start a practice game on the cards of a finished game, all face up.

    If the game needed swaps, practice begins with the rows that its swap round began with, and the
    player's earlier mistakes are not counted. Any other game becomes a game in Puzzle mode.
    """
    stored = _reveal(site, visitor, game_id)
    game = stored.game
    board = replace(game.board, opening=(), in_rows=False)
    if game.swap_round and game.fewest_swaps:
        board = replace(board.rearranged(game.swap_round.start), in_rows=True)
        return _practise(site, visitor, stored, new_game(board, game.rules))
    return _practise(site, visitor, stored, Game(board, MODES[Mode.PUZZLE]))


def is_open(site: Site, visitor: Visitor, stored: StoredGame) -> bool:
    """Say whether the player of a finished game may open its review yet."""
    try:
        _check_open(site, visitor, stored)
    except Forbidden:
        return False
    return True


def _check_open(site: Site, visitor: Visitor, stored: StoredGame) -> None:
    """Raise `Forbidden` while others are still playing the same board, which a review gives away.

    The Daily, the board that everyone gets on one day, is exempt: it stays private for the whole
    day, and its own player should not have to wait that long.
    """
    if stored.day is None:
        games.check_reveal(site, visitor, stored)


def _reveal(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """Load a finished game whose answer is about to be shown, or raise `Forbidden` if too early.

    A game in Puzzle mode whose moves can still be undone is marked as assisted, since its player
    could go back and copy the answer. It is marked whoever asks, or the player could look from a
    second browser without penalty.
    """
    stored = games.load_finished(site, visitor, game_id)
    _check_open(site, visitor, stored)
    if stored.assisted or not stored.game.can_undo or games.conditions_of(site, stored).final:
        return stored
    with site.database.write() as connection:
        games_store.mark_answer_shown(connection, game_id)
    return replace(stored, assisted=True)


def _solo(stored: StoredGame) -> StoredGame:
    """Return the game, or raise `Conflict` if it had two players."""
    if stored.opponent:
        raise Conflict("Only a solo game has verdicts, and turns to try again.")
    return stored


def _reviewed(site: Site, visitor: Visitor, stored: StoredGame) -> ReviewedGame:
    conditions = games.conditions_of(site, stored)
    return ReviewedGame(
        id=stored.id,
        roster_key=stored.roster_key,
        revision_id=stored.revision_id,
        played=stored.game,
        seat=seat_of(stored, visitor),
        opponent=stored.opponent,
        can_open=stored.player == visitor.player or conditions.watchable,
        assisted=stored.assisted,
        practice=stored.practice,
        level=stored.level,
        day=stored.day,
        private=conditions.private and stored.day is not None,
    )


def _practise(
    site: Site, visitor: Visitor, origin: StoredGame, game: Game, turn: int | None = None
) -> StoredGame:
    """Store and return `game` as the visitor's practice, linked to the review of game `origin`.

    `turn` is the turn of `origin` that is being tried again, if any. If `origin` was a daily game,
    the practice keeps its date, so that today's cards stay private.
    """
    earlier = origin.game.board.origin
    level = origin.level or (earlier.level if earlier else None)
    # Its cards have been seen now, so it is no longer a board to send as a challenge.
    board = replace(game.board, chosen=False, origin=Origin(origin.id, turn, level))
    practice = StoredGame(
        games.new_id(),
        visitor.player,
        origin.roster_key,
        origin.revision_id,
        replace(game, board=board),
        day=origin.day,
        practice=True,
        of_draft=origin.of_draft,
    )
    return games.add(site, visitor, practice)
