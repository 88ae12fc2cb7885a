"""Works out a two-player game's status for one visitor: their seat, and what they may do.

It also finds the game's phase, such as waiting for the second player, in play or over.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from math import ceil

from webapp.game.rules import STALEMATE_TURNS, stale_turns
from webapp.play.games.store import StoredGame
from webapp.play.versus.store import Opponent, Pulse
from webapp.site.visitor import Visitor

CLAIM_SECONDS = 120
LINGER_SECONDS = 900


class Stage(StrEnum):
    """The phase of a game between friends, from waiting for the second player to a rematch."""

    WAITING = auto()  # for the second player
    LIVE = auto()
    IDLE = auto()  # for so long that the waiting player can claim the win
    OVER = auto()
    REMATCH = auto()
    CLOSED = auto()  # over, and no more news is expected


@dataclass(frozen=True)
class Duel:
    """One visitor's situation in a two-player game.

    It holds which seat is theirs, how far the game has got, and what they may do at present, such
    as join, move or cancel.
    """

    opponent: str
    seat: int | None  # None for a watcher, and when both seats are on one device
    stage: Stage
    seat_free: bool  # for anyone with the link; a rematch keeps both seats
    can_join: bool
    can_move: bool
    can_claim: bool
    can_cancel: bool
    seconds_to_claim: int | None  # until the visitor, who is to move, can be claimed against
    turns_to_stalemate: int
    rematch_id: str | None

    @property
    def watching(self) -> bool:
        return self.seat is None and self.opponent == Opponent.FRIEND


def seat_of(stored: StoredGame, visitor: Visitor) -> int | None:
    """Return the visitor's seat in a two-player game, which is 0 or 1.

    Seat 0 belongs to `stored.player`, and seat 1 to `stored.guest`, the invited friend.
    Return None if the visitor is only watching, or if the two players share one device.
    """
    if stored.opponent == Opponent.LOCAL:
        return None
    return {stored.player: 0, stored.guest: 1}.get(visitor.player)


def mover_may_be_absent(stored: StoredGame) -> bool:
    """Say whether the player whose turn it is might not know that the game has begun.

    For example, the host sends an invitation and leaves the page before the guest joins. On the
    host's turn, this returns True until the host flips a first card. Meanwhile the guest cannot
    claim a win by timeout, but can cancel the game once the host's time is up.
    """
    game = stored.game
    if stored.absent_seat != game.player:
        return False
    return game.first is None and all(turn.player != game.player for turn in game.turns)


def stage_of(pulse: Pulse, now: float) -> Stage:
    quiet = now - pulse.updated_at
    if pulse.waiting_for is not None:
        return Stage.WAITING
    if not pulse.over:
        return Stage.IDLE if quiet >= CLAIM_SECONDS else Stage.LIVE
    if pulse.rematch_id:
        return Stage.REMATCH
    return Stage.CLOSED if quiet >= LINGER_SECONDS else Stage.OVER


def duel_of(stored: StoredGame, visitor: Visitor, now: float, behind: bool = False) -> Duel:
    """Return the visitor's seat in the game `stored`, the game's phase, and what they may do.

    The possible actions are to join, move, cancel the game and claim a win by timeout.

    Set `behind` to True if the visitor's page has not yet shown all of the opponent's
    flips. The visitor then cannot move.
    """
    game, seat = stored.game, seat_of(stored, visitor)
    stage = Stage.CLOSED if game.over else Stage.LIVE
    if stored.opponent == Opponent.FRIEND:
        known = stored.waiting_for, stored.rematch_id, stored.updated_at
        stage = stage_of(Pulse(game.version, game.over, *known), now)
    in_play = stage in (Stage.LIVE, Stage.IDLE) and not behind
    absent = mover_may_be_absent(stored)
    at_risk = in_play and stored.opponent == Opponent.FRIEND and seat == game.player and not absent
    seconds_left = max(0, ceil(stored.updated_at + CLAIM_SECONDS - now))
    unattended = stage == Stage.WAITING or (in_play and stage == Stage.IDLE and absent)
    invited = seat == stored.waiting_for if stored.guest else seat is None
    return Duel(
        opponent=str(stored.opponent),
        seat=seat,
        stage=stage,
        seat_free=stage == Stage.WAITING and stored.guest is None,
        can_join=stage == Stage.WAITING and invited,
        can_move=in_play and (stored.opponent == Opponent.LOCAL or seat == game.player),
        can_claim=in_play and stage == Stage.IDLE and seat == 1 - game.player and not absent,
        can_cancel=unattended and seat is not None,
        seconds_to_claim=seconds_left if at_risk else None,
        turns_to_stalemate=STALEMATE_TURNS - (0 if behind else stale_turns(game)),
        rematch_id=stored.rematch_id,
    )
