"""Deals the board for a level of the ladder.

Each level asks for a board of a certain size and difficulty. If the roster cannot supply one, a
board that comes close is dealt instead.
"""

import math
import random
from dataclasses import replace
from itertools import islice

from webapp.game.board import Board
from webapp.game.deal import SIZES, can_deal, deal_with_opening, openings
from webapp.game.graph import RosterGraph
from webapp.game.mode_deals import try_deal_for
from webapp.game.rules import BoardKind, Game, Mode, rules_of
from webapp.game.swaps import score_of
from webapp.play.ladder.graded import (
    Difficulty,
    all_pairs,
    deal_graded,
    lay_out,
    swap_while_gaining,
)
from webapp.play.ladder.levels import Level

# Each search stops after a fixed amount of work, which bounds its time on any roster.
TACTICS_PAIRS_SCORED = 1800
RELAXED_WEAPONS_READ = 10_000  # each attempt at a Relaxed board reads the whole roster
RELAXED_ATTEMPTS = 60
CLASSIC_WEAPONS_READ = 4000
CLASSIC_ATTEMPTS = 24
EASE_SAMPLES = 24


def deal_level(graph: RosterGraph, level: Level, rng: random.Random) -> Game:
    """Deal a new game for a ladder level, from the roster whose weapons are in `graph`.

    If the roster cannot supply the board that the level asks for, the closest fit is dealt. Raise
    `NoBoard` only if no board at all can be dealt from the roster.
    """
    rules, sizes = level.rules, nearest_sizes(graph, level.cards)
    if level.idea:
        wanted = Difficulty(level.idea, sizes[0], level.luck, every_slot=level.number == 1)
        board = deal_graded(graph, wanted, rng)
    elif rules.mode != Mode.CLASSIC and (found := _deal_kind(graph, rules.boards, sizes, rng)):
        board = found
    else:
        rules = rules_of(Mode.CLASSIC, rules.names_only, rules.swaps)
        board = _deal_classic(graph, sizes[0], level.ease, rng)
        board = replace(board, stand_in=not board.opening)
    if rules != level.rules or len(board.cards) != level.cards:
        board = replace(board, stand_in=True)
    return Game(board, rules)


def nearest_sizes(graph: RosterGraph, cards: int) -> list[int]:
    """Return the two board sizes closest to `cards` that the roster can deal, closest first.

    A size is a number of cards. If the roster can deal only one size, the list has one
    item. If it can deal none, return `[cards]`. Trying to deal that size then raises an
    error that explains the problem.
    """
    nearest = sorted(SIZES, key=lambda size: abs(size - cards))
    return list(islice((size for size in nearest if can_deal(graph, size)), 2)) or [cards]


def _deal_kind(
    graph: RosterGraph, kind: BoardKind, sizes: list[int], rng: random.Random
) -> Board | None:
    """Deal a tactical or a clearing board from the roster's `graph`, as `kind` says.

    `sizes` lists the acceptable numbers of cards, with the preferred one first. Return
    None if no suitable board is found.

    - On a tactical board, a player who always takes the highest-scoring pair does not
      reach the target. Only the first size is tried.
    - On a clearing board, every card ends up in a pair, whichever pairs the player takes.
      Two of its cards begin face up. Each size is tried in turn.
    """
    if not can_deal(graph, sizes[0]):
        return None
    if kind == BoardKind.TACTICAL:
        attempts = TACTICS_PAIRS_SCORED // math.comb(sizes[0], 2)
        return try_deal_for(kind, graph, sizes[0], rng, attempts)
    attempts = min(RELAXED_ATTEMPTS, RELAXED_WEAPONS_READ // len(graph.cards))
    for size in sizes:
        if board := try_deal_for(kind, graph, size, rng, attempts):
            return replace(board, opening=rng.choice(openings(board.weights)))
    return None


def _deal_classic(
    graph: RosterGraph, size: int, ease: tuple[float, float], rng: random.Random
) -> Board:
    """Deal a board of `size` cards for a ladder level in Classic mode.

    `ease` is the (lowest, highest) acceptable result of `ease_of`, which rates a board's
    swap round from 0 (hard) to 1 (easy). Deal several boards, and return the first one in
    that range. If none is in range, return the one that comes closest.

    If a board is dealt with no opening (two cards that begin face up), return it at
    once, whatever its ease.
    """
    (least, most), tried = ease, []
    for _ in range(max(1, min(CLASSIC_ATTEMPTS, CLASSIC_WEAPONS_READ // len(graph.cards)))):
        board = deal_with_opening(graph, size, rng)
        # A roster that gives no opening is too dense to have much choice, and slow to deal from.
        if ease == (0, 1) or not board.opening:
            return board
        share = ease_of(board, rng)
        if least <= share <= most:
            return board
        # A board that is too easy is a better fallback than one that is too hard.
        tried.append((max(2 * (least - share), share - most), board))
    return min(tried, key=lambda each: each[0])[1]


def ease_of(board: Board, rng: random.Random) -> float:
    """Estimate how easy a board's swap round is, as the chance that greedy play reaches the target.

    Each trial starts from random pairs, and keeps making the swap that gains the most points until
    no single swap gains any. Return the fraction of the trials that end at the target.
    """
    weights, wins = board.weights, 0
    pairs = all_pairs(weights)
    for _ in range(EASE_SAMPLES):
        rng.shuffle(pairs)
        layout = swap_while_gaining(weights, lay_out(pairs, len(weights)))
        wins += score_of(weights, layout) == board.target
    return wins / EASE_SAMPLES
