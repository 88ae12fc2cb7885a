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
    """List up to two board sizes that the roster can deal, those nearest to `cards`, nearer first.

    `cards` is the number of cards wanted. If the roster can deal no size at all, return `[cards]`,
    so that the caller's attempt to deal it raises an error that explains why.
    """
    nearest = sorted(SIZES, key=lambda size: abs(size - cards))
    return list(islice((size for size in nearest if can_deal(graph, size)), 2)) or [cards]


def _deal_kind(
    graph: RosterGraph, kind: BoardKind, sizes: list[int], rng: random.Random
) -> Board | None:
    """Deal a board of the given `kind` from the roster's `graph`, or return None if none is found.

    `sizes` lists the acceptable numbers of cards, the preferred one first. There are two kinds:

    - tactical: always taking the highest-scoring pair falls short of the target. Only the first
      size is tried.
    - clearing: no choice of pairs can leave a card without a partner. Each size is tried in turn,
      and two of the cards begin face up.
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
    """Deal a board whose swap round is as easy as a ladder level asks for.

    This is for levels in Classic mode, where cards are flipped first and then swapped. A board's
    ease is the chance of reaching the target from random pairs by always making the swap that gains
    most. `ease` is the wanted range of that chance, as (least, most).

    If none of several boards is in the range, return the nearest, favouring too easy over too hard.
    A board without an opening is returned at once, since it shows that the roster offers little
    variety and is slow to deal from.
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
