"""Loads a finished game for its review page, and starts practice games on its cards."""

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
    """The data for the review page of a finished game.

    It reveals every card, so it is built only for a visitor who is allowed to see them all.
    """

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
    """Load a finished game, and return the data for its review page.

    Raise `Forbidden` if others are still playing the same board.

    Some games, such as a Puzzle, allow undo even after they end. Their player could undo
    the moves and copy the best pairs from the review. So this function also marks such a
    game in the database as played with help.
    """
    return _reviewed(site, visitor, _reveal(site, visitor, game_id))


def show_solo(site: Site, visitor: Visitor, game_id: str) -> ReviewedGame:
    """Load a finished one-player game for review. Raise `Conflict` for a two-player game."""
    return _reviewed(site, visitor, _solo(_reveal(site, visitor, game_id)))


def try_again(site: Site, visitor: Visitor, game_id: str, number: int) -> StoredGame:
    """Start a practice game that replays a finished game from turn `number`, and return it.

    Turns count from 1, and the earlier turns are already played in the new game. Raise
    `NotFound` if there is no such turn, `Conflict` for a two-player game, and `Forbidden`
    if others are still playing the same board.
    """
    stored = _solo(_reveal(site, visitor, game_id))
    _reviewed(site, visitor, stored).check_turn(number)
    return _practise(site, visitor, stored, rewound(stored.game, number - 1), number)


def solve_face_up(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """Start a practice game on the cards of a finished game, all face up, and return it.

    If the finished game had a swap round in which swaps were needed, the practice game
    replays only that round. The cards start in the same rows as they did then.

    Otherwise the practice game is in Puzzle mode, in which the player picks pairs from the
    face-up cards.
    """
    stored = _reveal(site, visitor, game_id)
    game = stored.game
    board = replace(game.board, opening=(), in_rows=False)
    if game.swap_round and game.fewest_swaps:
        board = replace(board.rearranged(game.swap_round.start), in_rows=True)
        return _practise(site, visitor, stored, new_game(board, game.rules))
    return _practise(site, visitor, stored, Game(board, MODES[Mode.PUZZLE]))


def is_open(site: Site, visitor: Visitor, stored: StoredGame) -> bool:
    """Say whether the visitor may see the review of the finished game `stored` yet.

    Return False while others are still playing the same board, because the review would
    reveal its cards. For a game of the Daily, always return True.
    """
    try:
        _check_open(site, visitor, stored)
    except Forbidden:
        return False
    return True


def _check_open(site: Site, visitor: Visitor, stored: StoredGame) -> None:
    """Raise `Forbidden` if reviewing this game would reveal a board that others are still playing.

    Games of the Daily are exempt, so that players need not wait until the day ends to review
    theirs.
    """
    if stored.day is None:
        games.check_reveal(site, visitor, stored)


def _reveal(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """Load a finished game in order to show its best pairs.

    Raise `Forbidden` if its cards must still be kept secret, as when others are playing the
    same board.

    Some games, such as a Puzzle, allow undo even after they end. Their player could undo
    the moves and copy the best pairs. So this function marks such a game in the database as
    played with help, whoever the visitor is.
    """
    stored = games.load_finished(site, visitor, game_id)
    _check_open(site, visitor, stored)
    if stored.assisted or not stored.game.can_undo or games.conditions_of(site, stored).final:
        return stored
    # Mark it for any visitor. Otherwise the player could look from a second browser.
    with site.database.write() as connection:
        games_store.mark_answer_shown(connection, game_id)
    return replace(stored, assisted=True)


def _solo(stored: StoredGame) -> StoredGame:
    """Return `stored` unchanged if it is a one-player game, and otherwise raise `Conflict`."""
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
    """Store `game` as a practice game for the visitor, and return the stored game.

    `origin` is the finished game that is being replayed. The practice game links back to
    its review. If the replay starts from one of its turns, `turn` is that turn's number.

    If `origin` was a Daily, the practice game gets the same date. It is then kept secret
    from other players for as long as that Daily is.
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
        game._replace(board=board),
        day=origin.day,
        practice=True,
        of_draft=origin.of_draft,
    )
    return games.add(site, visitor, practice)
