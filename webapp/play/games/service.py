"""Starting, loading, showing and playing games, for both the HTML pages and the JSON API.

Behaviour that belongs to one feature is not here. This module reaches it by calling the hook
methods declared in `feature.py`.
"""

import hmac
import random
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from webapp.core.errors import InputError
from webapp.db.database import Connection
from webapp.game.board import Board
from webapp.game.deal import DEFAULT_SIZE, SIZES, NoBoard, check_size, deal_with_opening
from webapp.game.graph import RosterGraph
from webapp.game.mode_deals import deal_for
from webapp.game.rules import (
    MAX_MOVES,
    SWAP_MODES,
    Action,
    Game,
    IllegalMove,
    Mode,
    Move,
    Rules,
    check_form,
    play,
    replay,
    rules_of,
)
from webapp.game.view import Conditions, is_face_down, view_of
from webapp.play.games import housekeeping, store
from webapp.play.games.feature import Feature, GameOptions, ShownGame
from webapp.play.games.store import StoredGame
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.errors import Conflict, Forbidden, NotFound
from webapp.site.installation import Site
from webapp.site.limits import service as limits
from webapp.site.news import State, Topic
from webapp.site.visitor import Visitor


class NoSuchGame(NotFound):
    """The error for an unknown game id: the link is mistyped, or the game was deleted."""


def features_in(site: Site, stored: StoredGame) -> list[Feature]:
    """List the site's features whose hooks apply to this game."""
    return [feature for feature in site.features if feature.takes_part(stored)]


def conditions_of(site: Site, stored: StoredGame) -> Conditions:
    """Return the game's current conditions, such as whether undo is allowed.

    The game's features set these conditions. They apply in addition to the mode's rules.
    """
    conditions = Conditions()
    for feature in features_in(site, stored):
        conditions = feature.conditions(site, stored, conditions)
    return conditions


def _states(connection: Connection, game_ids: list[str], _now: float) -> dict[str, State]:
    versions = store.versions(connection, game_ids)
    return {game_id: {"version": version} for game_id, version in versions.items()}


_GAMES = Topic("game", _states)


def topic_of(site: Site, stored: StoredGame) -> Topic:
    """Return the `Topic` (notification channel) that tells browsers when this game changes.

    All games share one topic by default. A feature may give its games a different one.
    """
    topics = (feature.topic(stored) for feature in features_in(site, stored))
    return next(filter(None, topics), _GAMES)


# Starting a game


def start(site: Site, visitor: Visitor, *choices: Any, **named: Any) -> StoredGame:
    """Deal a new game for the visitor, save it, and return it.

    The remaining arguments, such as `mode`, `roster` and `cards`, go to `GameOptions`.
    Each feature's `start` hook is called first. If a hook returns a game, return that game
    instead of dealing one.
    """
    options = GameOptions(*choices, **named)
    if options.cards is not None:
        check_size(options.cards)
    features: Sequence[Feature] = site.features
    for feature in features:
        feature.check_options(options)
    if options.opening and options.mode not in (None, Mode.CLASSIC):
        raise InputError("Only Classic takes an opening.")
    for feature in features:
        if started := feature.start(site, visitor, options):
            return started
    return add(site, visitor, deal(site, visitor, options))


def resume(
    site: Site, visitor: Visitor, mode: Mode = Mode.CLASSIC, roster: str | None = None
) -> StoredGame:
    """Return the visitor's latest game of this mode if it is unfinished, or start a new one.

    `roster` is the key of the roster to deal from. If the unfinished game has no moves yet,
    and its cards are from another roster or an old revision, try to start a new game
    instead.
    """
    with site.database.read() as connection:
        game_id = store.latest(connection, visitor.player, mode)
    stored = find(site, game_id) if game_id else None
    if stored and not stored.game.over and stored.game.version < MAX_MOVES:
        return _redeal_if_outdated(site, visitor, stored, roster)
    return start(site, visitor, mode, roster, **usual_options(mode))


def usual_options(mode: Mode) -> dict[str, bool]:
    """Return the default options that the web pages use for a new game in the game mode `mode`.

    The result has two keys: "opening" says whether two cards begin face up, and "swaps" whether the
    game has a swap round. The JSON API does not use these defaults: there, both are off unless
    asked for.
    """
    return {"opening": mode == Mode.CLASSIC, "swaps": mode in SWAP_MODES}


def _redeal_if_outdated(
    site: Site, visitor: Visitor, stored: StoredGame, roster: str | None
) -> StoredGame:
    """Start and return a new game if `stored` has no moves and its cards are out of date.

    Its cards are out of date unless they come from the latest revision of `roster`.
    `roster` is a roster's key, or None for the game's own roster.

    Return `stored` itself if no new game is needed, or if none can be dealt.
    """
    if stored.game.moves:
        return stored
    key = roster or stored.roster_key
    head = next((head for head in rosters.offered(site) if head.key == key), None)
    if head is None or head.revision_id == stored.revision_id:
        return stored
    rules = stored.game.rules
    same = usual_options(rules.mode) | {"names_only": rules.names_only, "swaps": rules.swaps}
    for cards in len(stored.game.board.cards), None:
        with suppress(NoBoard):
            return start(site, visitor, rules.mode, head.key, cards, **same)
    return stored


def deal(site: Site, visitor: Visitor, options: GameOptions) -> StoredGame:
    """Deal a new game from a published roster and return it, without saving it in the database.

    `options` holds what the player asked for, such as the mode, the roster and the number of cards.
    """
    if options.swaps and options.mode not in (None, *SWAP_MODES):
        raise InputError("Only Classic and Relaxed can have the swap round.")
    head = rosters.choose(site, options.roster)
    rules = rules_of(options.mode or Mode.CLASSIC, bool(options.names_only), bool(options.swaps))
    graph = graph_of(site, head.revision_id)
    board = deal_board(graph, rules, options.cards, bool(options.opening))
    return StoredGame(new_id(), visitor.player, head.key, head.revision_id, Game(board, rules))


def deal_board(graph: RosterGraph, rules: Rules, cards: int | None, opening: bool = False) -> Board:
    """Deal a board that suits the game's `rules`, from the roster whose graph is `graph`.

    `cards` is the number of cards. If it is None, deal 12, or the nearest number that the
    roster can supply.

    If `opening` is true, ignore `rules` and try to deal a board with an opening (two cards
    that begin face up). The board may still come without one.

    Raise `NoBoard` if no board can be dealt.
    """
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


def add(site: Site, visitor: Visitor, stored: StoredGame) -> StoredGame:
    """Save the new game `stored` to the database, and return it.

    If a game with the same id is already saved, return that game instead. This happens when
    two requests race to create the same game.
    """
    with site.database.quick_write() as connection:
        added = insert(site, connection, visitor, stored)
    return stored if added else load(site, stored.id)


def insert(site: Site, connection: Connection, visitor: Visitor, stored: StoredGame) -> bool:
    """Save the new game `stored` through `connection`, and return True.

    Return False instead if the game's id is already in use. Raise `TooOften` if the
    visitor's IP address has gone over its hourly limit of new games.
    """
    limits.spend(site, connection, "game", visitor.address, site.settings.games_per_hour)
    added = store.insert(connection, stored, site.now())
    housekeeping.after_new_game(site, connection)
    return added


def new_id() -> str:
    return secrets.token_hex(12)


def id_for(site: Site, *words: str) -> str:
    """Make a game id by hashing the strings `words` with the site's secret key.

    The same strings always give the same id, so two requests that create the same game get
    the same id. Nobody can guess the id without the secret key.
    """
    return hmac.digest(site.secret.encode(), "\n".join(words).encode(), "sha256").hex()[:24]


def unpredictable() -> random.Random:
    """Make a random generator whose seed no player can work out."""
    return random.Random(secrets.randbits(128))


# Loading and showing a game


def find(site: Site, game_id: str) -> StoredGame | None:
    with site.database.read() as connection:
        return store.load(connection, game_id, lambda revision: graph_of(site, revision).roster)


def load(site: Site, game_id: str) -> StoredGame:
    """Load a whole game, including its face-down cards, or raise `NoSuchGame`.

    Pass it through `show`, which conceals those cards, before giving it to a page.
    """
    if (stored := find(site, game_id)) is None:
        raise NoSuchGame("There is no such game. It may have been called off, or have expired.")
    return stored


def load_own(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """Load a game in which the visitor is one of the players, or raise `Forbidden`."""
    stored = load(site, game_id)
    _check_access(site, visitor, stored)
    return stored


def load_finished(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """Load a finished game, after checking that this visitor may see all of its cards.

    Raise `Conflict` if the game is not over. Raise `Forbidden` if the visitor may not see
    the cards, for example because other players are still playing the same board.
    """
    stored = load(site, game_id)
    _check_access(site, visitor, stored, strangers_too=True)
    if not stored.game.over:
        raise Conflict("A game can be reviewed once it is over.")
    for feature in features_in(site, stored):
        feature.check_review(site, visitor, stored)
    if stored.player != visitor.player:
        check_reveal(site, visitor, stored)
    return stored


def check_reveal(site: Site, visitor: Visitor, stored: StoredGame) -> None:
    """Raise `Forbidden` if this game's cards must still be kept from other players.

    The game's features decide this. For example, a feature that gives everyone the same
    board may keep it secret while others can still play it.
    """
    for feature in features_in(site, stored):
        feature.check_reveal(site, visitor, stored)


def _check_access(
    site: Site, visitor: Visitor, stored: StoredGame, strangers_too: bool = False
) -> None:
    for feature in features_in(site, stored):
        feature.check_access(site, visitor, stored)
    if not strangers_too and visitor.player not in (stored.player, stored.guest):
        raise Forbidden("This is someone else's game.")


def show(
    site: Site,
    visitor: Visitor,
    stored: StoredGame,
    version: int | None = None,
    with_hint: bool = False,
) -> ShownGame:
    """Return the view of the game `stored` that the visitor may see, or raise `Forbidden`.

    With `version`, show a two-player game as it stood after that many moves, so that the visitor
    can watch each of the opponent's flips.

    Set `with_hint` when the visitor has just asked for a hint. A hint about face-down cards is not
    saved with the game, so the view includes one only on request.
    """
    conditions, game = conditions_of(site, stored), stored.game
    _check_access(site, visitor, stored, strangers_too=conditions.watchable)
    if game.rules.players > 1 and version is not None and 0 <= version < game.version:
        game = replay(game.board, game.rules, game.moves[:version])
    return ShownGame(
        id=stored.id,
        roster_key=stored.roster_key,
        revision_id=stored.revision_id,
        view=view_of(game, conditions, with_hint),
        conditions=conditions,
        assisted=stored.assisted,
        practice=stored.practice,
        behind=game is not stored.game,
    )


def is_newcomer(site: Site, visitor: Visitor) -> bool:
    """Say whether the visitor has yet to finish a game."""
    with site.database.read() as connection:
        return not store.has_finished_one(connection, visitor.player)


def knows_swaps(site: Site, visitor: Visitor) -> bool:
    """Say whether the visitor has played a swap round before, and so needs no introduction to it.

    That is, whether they have ever made a swap, or chosen to finish a swap round.
    """
    with site.database.read() as connection:
        return store.has_met_swap_round(connection, visitor.player)


# Playing a game


def move(
    site: Site,
    visitor: Visitor,
    game_id: str,
    made: Move,
    version: int | None,
    expects_rank: bool = False,
) -> StoredGame:
    """Play the move `made` in the visitor's game, then save the game and return it.

    The returned game includes any automatic replies, such as a computer opponent's moves.
    Raise `IllegalMove` if the rules forbid the move.

    Two arguments guard against an out-of-date page. `version` is the number of moves that
    the page showed: raise `Conflict` if the game has a different number. Pass None to skip
    this check. `expects_rank` means that the page showed the game as counting for a
    leaderboard: raise `Conflict` if it no longer counts.
    """
    before = load_own(site, visitor, game_id)
    features, conditions = features_in(site, before), conditions_of(site, before)
    check_form(before.game, made)
    if expects_rank and not conditions.ranked:
        raise Conflict("That move was not made: this game is no longer ranked.")
    if version not in (None, before.game.version):
        raise _moved_on()
    _check_conditions(before.game, made, conditions)
    for feature in features:
        made = feature.before_move(site, visitor, before, made)
    if made.action == Action.HINT and conditions.teaching and is_face_down(before.game):
        # This hint is no move, so that an open card stays open and an offer stands.
        assist(site, game_id)
        return replace(before, assisted=True)

    assisted = before.assisted or made.action == Action.HINT
    after = replace(before, game=play(before.game, made), assisted=assisted, updated_at=site.now())
    for feature in features:
        after = feature.after_move(site, before, after)
    with site.database.quick_write() as connection:
        if not store.save(connection, before, after):
            raise _moved_on()
        for feature in features:
            feature.record(connection, before, after)
        topic_of(site, after).announce(connection, after.id, everywhere=conditions.watchable)
    return after


def _check_conditions(game: Game, made: Move, conditions: Conditions) -> None:
    # Putting back a card that is only chosen takes back no move.
    if made.action == Action.UNDO and game.first is None:
        if game.over and conditions.final:
            raise IllegalMove("In this game the first result stands.")
        if not conditions.undo:
            raise IllegalMove("In this game no move can be taken back.")
    if made.action == Action.HINT and not conditions.hints:
        raise IllegalMove("This game has no hints.")


def assist(site: Site, game_id: str) -> None:
    """Mark a game as played with help, or raise `Conflict` if the game is over.

    Call this before giving help such as showing the odds of a flip. A hint that is played
    through `move` needs no such call, because `move` marks the game itself.
    """
    with site.database.write() as connection:
        if not store.mark_assisted(connection, game_id):
            raise Conflict("This game is over.")


def _moved_on() -> Conflict:
    return Conflict("The game had moved on, so that move was not made.")
