"""What every mode shares: storing a new game, loading one, and showing it to a visitor."""

import hmac
import random
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum, auto
from math import ceil

from webapp.db.database import Connection
from webapp.game.board import Board, Origin
from webapp.game.deal import DEFAULT_SIZE, SIZES, NoBoard
from webapp.game.graph import RosterGraph
from webapp.game.mode_deals import deal_for
from webapp.game.opening import deal_with_opening
from webapp.game.pointers import Pointer
from webapp.game.rules import STALEMATE_TURNS, Rules, replay, stale_turns
from webapp.game.view import GameView, view_of
from webapp.play.games import housekeeping, store
from webapp.play.games.store import Opponent, Pulse, StoredGame
from webapp.rosters.service import graph_of
from webapp.site.errors import Conflict, Forbidden, NotFound
from webapp.site.installation import Site
from webapp.site.limits import service as limits
from webapp.site.visitor import Visitor

CLAIM_SECONDS = 120
LINGER_SECONDS = 900
# How long after midnight a Daily dealt before it can still be finished for a rank.
GRACE_SECONDS = 3600


class Stage(StrEnum):
    """What a linked game is doing, beyond its moves. IDLE can be claimed; CLOSED needs no polls."""

    WAITING = auto()
    LIVE = auto()
    IDLE = auto()
    OVER = auto()
    REMATCH = auto()
    CLOSED = auto()


@dataclass(frozen=True)
class Duel:
    """The visitor's place in a game for two."""

    opponent: str
    seat: int | None  # None for a watcher, and when both seats are on one device
    stage: Stage
    behind: bool  # later moves have been made than the view shows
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


@dataclass(frozen=True)
class ShownGame:
    """A stored game as one visitor sees it."""

    id: str
    roster_key: str
    revision_id: str
    view: GameView
    assisted: bool
    coachable: bool
    day: str | None
    ranked: bool
    lapsed: bool  # dealt for a rank, but the ranking has closed since its last move
    private: bool
    challenge_id: str | None
    duel: Duel | None
    practice: bool
    of_draft: bool
    chosen: bool  # a player picked the cards
    level: int | None
    stand_in: bool  # for the board that the level asks for
    origin: Origin | None
    pointer: Pointer | None = None  # in the answer to a hint on a face-down level


def today(site: Site) -> str:
    return datetime.fromtimestamp(site.now(), UTC).date().isoformat()


def end_of(day: str) -> float:
    return (datetime.fromisoformat(day).replace(tzinfo=UTC) + timedelta(1)).timestamp()


def has_lapsed(stored: StoredGame, now: float) -> bool:
    """Whether a ranked game was still unfinished when its day's ranking closed."""
    unfinished = stored.ranked and not stored.game.over
    return unfinished and now >= end_of(str(stored.day)) + GRACE_SECONDS


def new_id() -> str:
    return secrets.token_hex(12)


def id_for(site: Site, *words: str) -> str:
    """An id that racing requests agree on, and that nobody can work out."""
    return hmac.digest(site.secret.encode(), "\n".join(words).encode(), "sha256").hex()[:24]


def unpredictable() -> random.Random:
    return random.Random(secrets.randbits(128))


def deal_board(graph: RosterGraph, rules: Rules, cards: int | None, opening: bool = False) -> Board:
    """Without `cards`, the size nearest the usual one that the roster can supply."""
    nearest = sorted(SIZES, key=lambda size: abs(size - DEFAULT_SIZE))
    refusals = []
    for size in nearest if cards is None else [cards]:
        try:
            if opening:
                return deal_with_opening(graph, size, unpredictable())
            return deal_for(rules.boards, graph, size, unpredictable())
        except NoBoard as refusal:
            refusals.append(refusal)
    raise refusals[0]


def insert(site: Site, connection: Connection, visitor: Visitor, stored: StoredGame) -> bool:
    """Every new game comes through here. False if a game has this id already."""
    limits.spend(site, connection, "game", visitor.address, site.settings.games_per_hour)
    added = store.insert(connection, stored, site.now())
    housekeeping.after_new_game(site, connection)
    return added


def add(site: Site, visitor: Visitor, stored: StoredGame) -> ShownGame:
    with site.database.quick_write() as connection:
        added = insert(site, connection, visitor, stored)
    return shown_to(site, visitor, stored if added else load(site, stored.id))


def find(site: Site, game_id: str) -> StoredGame | None:
    with site.database.read() as connection:
        return store.load(connection, game_id, lambda revision: graph_of(site, revision).roster)


def load(site: Site, game_id: str) -> StoredGame:
    """The whole game, face-down cards and all. For services only; pages get a `ShownGame`."""
    if (stored := find(site, game_id)) is None:
        raise NotFound("There is no such game. It may have been called off, or have expired.")
    return stored


def load_own(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    stored = load(site, game_id)
    _check_admitted(stored, visitor)
    if visitor.player not in (stored.player, stored.guest):
        raise Forbidden("This is someone else's game.")
    return stored


def assist(site: Site, game_id: str) -> None:
    """Call this before giving help that is not a move."""
    with site.database.write() as connection:
        if not store.mark_assisted(connection, game_id):
            raise Conflict("This game is over.")


def is_newcomer(site: Site, visitor: Visitor) -> bool:
    with site.database.read() as connection:
        return not store.has_finished_one(connection, visitor.player)


def show(site: Site, visitor: Visitor, game_id: str, version: int | None = None) -> ShownGame:
    """With `version`, a game for two as it stood then."""
    return shown_to(site, visitor, load(site, game_id), version)


def load_for_review(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """A game whose every card may be shown to this visitor."""
    stored = load(site, game_id)
    _check_admitted(stored, visitor)
    if not stored.game.over:
        raise Conflict("A game can be reviewed once it is over.")
    if stored.player != visitor.player:
        check_public(site, visitor, stored)
    return stored


def check_public(site: Site, visitor: Visitor, stored: StoredGame) -> None:
    """Refuse a Daily's cards to all until its day ends, and then to those still to be ranked."""
    if is_private(site, stored):
        raise Forbidden("Today's cards stay private until the day ends, at 00:00 UTC.")
    if stored.day is None or site.now() >= end_of(stored.day) + GRACE_SECONDS:
        return
    with site.database.read() as connection:
        if store.has_ranked_unfinished(connection, visitor.player, stored.day):
            raise Forbidden(
                "These are the cards of your own ranked Daily. Finish it first, from My games, "
                "or come back when its ranking closes, at 01:00 UTC."
            )


def is_private(site: Site, stored: StoredGame) -> bool:
    """Whether these cards are still being dealt for a rank."""
    return stored.day is not None and stored.day >= today(site)


def is_final(stored: StoredGame) -> bool:
    """In a challenge the first result stands, so not even a Puzzle can be undone."""
    return stored.game.over and stored.challenge_id is not None


def is_coachable(stored: StoredGame) -> bool:
    rules = stored.game.rules
    return rules.players == 1 and not (rules.face_up or rules.names_only or stored.ranked)


def seat_of(stored: StoredGame, visitor: Visitor) -> int | None:
    if stored.opponent == Opponent.LOCAL:
        return None
    return {stored.player: 0, stored.guest: 1}.get(visitor.player)


def stage_of(pulse: Pulse, now: float) -> Stage:
    quiet = now - pulse.updated_at
    if pulse.waiting_for is not None:
        return Stage.WAITING
    if not pulse.over:
        return Stage.IDLE if quiet >= CLAIM_SECONDS else Stage.LIVE
    if pulse.rematch_id:
        return Stage.REMATCH
    return Stage.CLOSED if quiet >= LINGER_SECONDS else Stage.OVER


def shown_to(
    site: Site, visitor: Visitor, stored: StoredGame, version: int | None = None
) -> ShownGame:
    """With `version`, a game for two as it stood then, so that no flip goes unseen.

    Whoever has the link to a game between friends may watch it; any other is its player's alone.
    """
    _check_admitted(stored, visitor)
    if visitor.player != stored.player and stored.opponent != Opponent.FRIEND:
        raise Forbidden("This is someone else's game.")
    game = stored.game
    if stored.opponent and version is not None and 0 <= version < game.version:
        game = replay(game.board, game.rules, game.moves[:version])
    private, lapsed = is_private(site, stored), has_lapsed(stored, site.now())
    view = view_of(game, private, is_final(stored), teaching=stored.level is not None)
    return ShownGame(
        id=stored.id,
        roster_key=stored.roster_key,
        revision_id=stored.revision_id,
        view=view,
        assisted=stored.assisted,
        coachable=is_coachable(stored),
        day=stored.day,
        ranked=stored.ranked and not lapsed,
        lapsed=lapsed,
        private=private,
        challenge_id=stored.challenge_id,
        duel=_duel(site, visitor, stored, view) if stored.opponent else None,
        practice=stored.practice,
        of_draft=stored.of_draft,
        chosen=game.board.chosen,
        level=stored.level,
        stand_in=stored.level is not None and game.board.stand_in,
        origin=game.board.origin,
    )


def _check_admitted(stored: StoredGame, visitor: Visitor) -> None:
    if stored.of_draft and not visitor.is_admin():
        raise Forbidden("This board is from an unpublished draft. Sign in as the admin to see it.")


def _duel(site: Site, visitor: Visitor, stored: StoredGame, view: GameView) -> Duel:
    game, seat = stored.game, seat_of(stored, visitor)
    stage = Stage.CLOSED if game.over else Stage.LIVE
    if stored.opponent == Opponent.FRIEND:
        known = stored.waiting_for, stored.rematch_id, stored.updated_at
        stage = stage_of(Pulse(game.version, game.over, *known), site.now())
    behind = view.version < game.version
    in_play = stage in (Stage.LIVE, Stage.IDLE) and not behind
    absent = stored.absent_seat == game.player
    at_risk = in_play and stored.opponent == Opponent.FRIEND and seat == game.player and not absent
    seconds_left = max(0, ceil(stored.updated_at + CLAIM_SECONDS - site.now()))
    unattended = stage == Stage.WAITING or (in_play and stage == Stage.IDLE and absent)
    invited = seat == stored.waiting_for if stored.guest else seat is None
    return Duel(
        opponent=str(stored.opponent),
        seat=seat,
        stage=stage,
        behind=behind,
        seat_free=stage == Stage.WAITING and stored.guest is None,
        can_join=stage == Stage.WAITING and invited,
        can_move=in_play and (stored.opponent == Opponent.LOCAL or seat == game.player),
        can_claim=in_play and stage == Stage.IDLE and seat == 1 - game.player and not absent,
        can_cancel=unattended and seat is not None,
        seconds_to_claim=seconds_left if at_risk else None,
        turns_to_stalemate=STALEMATE_TURNS - (0 if behind else stale_turns(game)),
        rematch_id=stored.rematch_id,
    )
