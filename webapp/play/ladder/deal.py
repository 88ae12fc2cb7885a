"""Dealing a level to order from any roster, or else the nearest board that it can supply."""

import math
import random
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from webapp.core.matching import best_matching
from webapp.core.matching.graph import Pair
from webapp.game.board import Board
from webapp.game.deal import SIZES, board_of, can_deal, deal_with_opening, draw, openings
from webapp.game.graph import RosterGraph
from webapp.game.ideas import Idea, Points, grade, is_trapped, solve
from webapp.game.mode_deals import try_deal_for
from webapp.game.rules import BoardKind, Game, Mode, rules_of
from webapp.game.scoring import shared_slots
from webapp.play.ladder.levels import Level

# A search gives up after so much work, which bounds its time at any size and on any roster.
PAIRS_WEIGHED = 7000
TACTICAL_PAIRS_WEIGHED = 1800
WEAPONS_SIFTED = 10_000  # each attempt at a Relaxed board goes through the roster
CLEARING_ATTEMPTS = 60
PATIENCE = 25  # changes that do not help, before it starts again afresh
BLIND_DRAWS = 40
NEAR_LUCK = math.log(1.2)  # so little beyond a level's bounds is only a blemish
TIED = 2.0  # the misfit of a board with two answers, which is not worth grading
SPLIT_TABLE = 9.0  # the misfit of a board whose target leaves cards behind


class Misfit(NamedTuple):
    """How far a board is from what a level asks. Only faults make it a stand-in."""

    faults: float
    blemishes: float = 0

    @property
    def total(self) -> float:
        return self.faults + self.blemishes


def deal_level(graph: RosterGraph, level: Level, rng: random.Random) -> Game:
    """Raises `NoBoard` only if the roster supplies no board at all."""
    rules, nearest = level.rules, sorted(SIZES, key=lambda size: abs(size - level.cards))
    sizes = list(islice((s for s in nearest if can_deal(graph, s)), 2)) or nearest[:1]
    if rules.face_up:
        board = _graded(graph, level, sizes[0], rng)
    elif rules.mode != Mode.CLASSIC and (found := _of_kind(graph, rules.boards, sizes, rng)):
        board = found
    else:
        rules = rules_of(Mode.CLASSIC, rules.names_only)
        board = deal_with_opening(graph, sizes[0], rng)
        board = replace(board, stand_in=not board.opening)
    if rules != level.rules or len(board.cards) != level.cards:
        board = replace(board, stand_in=True)
    return Game(board, rules)


def _of_kind(
    graph: RosterGraph, kind: BoardKind, sizes: list[int], rng: random.Random
) -> Board | None:
    """A Tactics board; or a Relaxed one, with an opening so that the target takes no luck."""
    if not can_deal(graph, sizes[0]):
        return None
    if kind == BoardKind.TACTICAL:
        attempts = TACTICAL_PAIRS_WEIGHED // math.comb(sizes[0], 2)
        return try_deal_for(kind, graph, sizes[0], rng, attempts)
    attempts = min(CLEARING_ATTEMPTS, WEAPONS_SIFTED // len(graph.cards))
    for size in sizes:
        if board := try_deal_for(kind, graph, size, rng, attempts):
            return replace(board, opening=rng.choice(openings(board.weights)))
    return None


def luck_of(weights: Points, best: tuple[Pair, ...]) -> float:
    """The chance that random play takes just these pairs: any pair left is as likely as another."""
    between = [
        [sum(bool(weights[a][b]) for a in one for b in other) for other in best] for one in best
    ]

    @cache
    def chance(left: tuple[int, ...]) -> float:
        if len(left) < 2:
            return 1.0
        pairs = sum([between[one][other] for one in left for other in left]) // 2
        return sum([chance(left[:at] + left[at + 1 :]) for at in range(len(left))]) / pairs

    return chance(tuple(range(len(best))))


def _graded(graph: RosterGraph, level: Level, size: int, rng: random.Random) -> Board:
    """Few draws need just the level's idea, so climb: change a card or a pair, keep what helps."""
    nodes: list[int] = []
    pairs: tuple[Pair, ...] = ()
    nearest, least, current, idle = nodes, Misfit(math.inf), math.inf, PATIENCE
    for _ in range(PAIRS_WEIGHED // math.comb(size, 2)):
        if idle >= PATIENCE or not pairs:
            # Shuffled before it is graded, since the order of a board's hints goes by position.
            tried, current = rng.sample(_fresh(graph, level, size, rng), size), math.inf
        else:
            tried = _changed(graph, nodes, pairs, rng)
        misfit, best = _misfit(graph, level, tried, current)
        idle = 0 if misfit.total < current else idle + 1
        if misfit.total <= current:
            nodes, pairs, current = tried, best, misfit.total
            if misfit < least:
                nearest, least = tried, misfit
        if not least.total:
            break
    return replace(board_of(graph, nearest), stand_in=least.faults > 0)


def _fresh(graph: RosterGraph, level: Level, size: int, rng: random.Random) -> list[int]:
    """Pairs added round a start: any pair, or a shape that is too rare to wait for.

    `draw` cannot fail, but it is the last resort, as it looks long for variety in a narrow roster.
    """
    plant = _SHAPES.get(Idea(level.chapter))
    nodes = (plant and plant(graph, rng)) or []
    for _ in range(BLIND_DRAWS):
        if len(nodes) == size:
            return nodes
        first = graph.random_mate(rng.choice(nodes or range(len(graph.cards))), rng)
        if len(added := {first, graph.random_mate(first, rng)}.difference(nodes)) == 2:
            nodes += added
    return draw(graph, size, rng)


def _rich_pair(graph: RosterGraph, rng: random.Random) -> list[int] | None:
    """The highest of a few pairs, or of many: so rich pairs of every kind get their turn."""
    starts = rng.choices(range(len(graph.cards)), k=rng.choice((1, 5)) * BLIND_DRAWS)
    pairs = [[a, b] for a in starts if (b := graph.random_mate(a, rng)) != a]
    points, cards = graph.scoring.points, graph.cards
    return max(pairs, key=lambda pair: points(cards[pair[0]], cards[pair[1]]), default=None)


def _two_triangles(graph: RosterGraph, rng: random.Random) -> list[int] | None:
    """Two odd groups that one pair joins."""
    for _ in range(BLIND_DRAWS):
        start = rng.randrange(len(graph.cards))
        nodes = [start, graph.random_mate(start, rng)]
        for end in tuple(nodes):
            slot, part = rng.choice(list(graph.cards[end].parts.items()))
            nodes += rng.choices(graph.groups[slot, part.key], k=2)
        cards = [graph.cards[node] for node in nodes]
        bridges = sum(bool(shared_slots(cards[a], cards[b])) for a in (0, 2, 3) for b in (1, 4, 5))
        if bridges == 1 and len(set(nodes)) == len(nodes):
            return nodes
    return None


_SHAPES = {Idea.WORTH_BOTH: _rich_pair, Idea.ODD_GROUP: _two_triangles}


def _changed(
    graph: RosterGraph, nodes: list[int], pairs: tuple[Pair, ...], rng: random.Random
) -> list[int]:
    """A card gives way to another mate of its partner, or both of them do to a new pair."""
    for _ in range(BLIND_DRAWS):
        kept, changed = rng.sample(rng.choice(pairs), 2)
        tried = list(nodes)
        if rng.random() < 0.5:
            tried[kept] = graph.random_mate(rng.choice(nodes), rng)
        tried[changed] = graph.random_mate(tried[kept], rng)
        if len(set(tried)) == len(tried) and set(tried) != set(nodes):
            return tried
    return nodes


def _misfit(
    graph: RosterGraph, level: Level, nodes: list[int], bound: float
) -> tuple[Misfit, tuple[Pair, ...]]:
    """With a best matching if it takes every card. It stops counting once it is over `bound`."""
    cards = [graph.cards[node] for node in nodes]
    weights, wanted = graph.weights(cards), Idea(level.chapter)
    best = best_matching(weights).pairs
    if 2 * len(best) < len(nodes):
        return Misfit(SPLIT_TABLE), ()
    luck, (least, most) = luck_of(weights, best), level.luck
    astray = math.log(max(luck / most, least / luck, 1))
    if astray > bound:
        return Misfit(astray), best
    if not _is_only_best(weights, best):
        return Misfit(astray + TIED), best
    steps = list(solve(weights, best))
    faults, blemishes = (astray, 0.0) if astray > NEAR_LUCK else (0.0, astray)
    faults += sum(step.idea.rank > wanted.rank for step in steps) / 2
    faults += (grade(steps) != wanted) / 2
    if wanted == Idea.TRAP:  # best if it is there from the first turn
        blemishes += (not is_trapped(weights, best)) / 4
    elif wanted == Idea.ODD_GROUP:  # a group of one is the chapter before
        blemishes += all(len(step.cut_off) < 3 for step in steps) / 4
    elif level.number == 1:  # a main, a sub and a special
        blemishes += (len(best) - len({shared_slots(cards[a], cards[b])[0] for a, b in best})) / 4
    return Misfit(faults, blemishes), best


def _is_only_best(weights: Points, best: tuple[Pair, ...]) -> bool:
    """Any equal matching would overtake one whose pairs are each marked down a little."""
    nudged = [[points * len(weights) for points in row] for row in weights]
    for a, b in best:
        nudged[a][b] = nudged[b][a] = nudged[a][b] - 1
    return set(best_matching(nudged).pairs) == set(best)
