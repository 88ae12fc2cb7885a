"""Reach: the best final score that is still possible, within the turns that are left."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

from webapp.core.matching import Matching, best_matching
from webapp.core.matching.best import SUBSET_SEARCH_LIMIT
from webapp.core.matching.graph import Pair, matching_of
from webapp.game.board import Board
from webapp.game.rules import Game

Points = tuple[tuple[int, ...], ...]


def reach_of(game: Game) -> int:
    """During an offer it is the reach from before the turn, so that it cannot answer the offer."""
    if game.offer:
        return reach_before_last_turn(game)
    return game.score + best_left(game.board, game.taken, game.turns_left).weight


def reach_before_last_turn(game: Game) -> int:
    last, score, taken = game.turns[-1], game.score, game.taken
    if last.taken:
        score, taken = score - last.points, taken - {last.first, last.second}
    turns = None if game.turns_left is None else game.turns_left + 1
    return score + best_left(game.board, taken, turns).weight


def best_left(board: Board, taken: frozenset[int], turns: int | None = None) -> Matching:
    """The heaviest matching of the cards not taken that has at most `turns` pairs."""
    planned = [pair for pair in board.pairs if not taken.issuperset(pair)]
    if 2 * (len(board.pairs) - len(planned)) != len(taken):
        return best_without(board.weights, taken, turns)
    if turns is None or len(planned) <= turns:
        return matching_of(board.weights, planned)  # what is left of a best matching is one too
    return _solve(board.weights, taken, turns)


def best_without(weights: Points, gone: frozenset[int], turns: int | None) -> Matching:
    """As `best_left`, but from the other cards alone, so that no tie betrays those gone."""
    best = _solve(weights, gone, None)
    return best if turns is None or len(best.pairs) <= turns else _solve(weights, gone, turns)


def table_of(
    weights: Sequence[Sequence[int]], taken: frozenset[int]
) -> tuple[list[int], list[list[int]]]:
    """The positions of the cards not taken, and the points between them."""
    left = [position for position in range(len(weights)) if position not in taken]
    return left, [[weights[a][b] for b in left] for a in left]


# Most moves leave the table as it was, and must not pay for a matching.
@lru_cache(maxsize=1024)
def _solve(weights: Points, taken: frozenset[int], limit: int | None) -> Matching:
    left, table = table_of(weights, taken)
    if limit is None:
        pairs: Sequence[Pair] = best_matching(table).pairs
    elif len(left) <= SUBSET_SEARCH_LIMIT or limit < 3:
        pairs = _search_within(table, limit)
    else:
        pairs = _match_with_dummies(table, limit)
    return matching_of(weights, [(left[a], left[b]) for a, b in pairs])


def _search_within(table: list[list[int]], limit: int) -> tuple[Pair, ...]:
    """Take the highest free pair or one that touches it; else it could replace any of those taken.

    Sets of cards are bit masks.
    """
    cards = range(len(table))
    edges = [(table[a][b], 1 << a | 1 << b, (a, b)) for a, b in combinations(cards, 2)]
    edges = sorted((edge for edge in edges if edge[0]), reverse=True)

    @cache
    def search(used: int, pairs: int) -> tuple[int, tuple[Pair, ...]]:
        free = [edge for edge in edges if not edge[1] & used]
        best: tuple[int, tuple[Pair, ...]] = 0, ()
        for points, both, pair in free:
            if points + (pairs - 1) * free[0][0] <= best[0]:
                break
            if both & free[0][1]:
                weight, rest = search(used | both, pairs - 1) if pairs > 1 else (0, ())
                if weight + points > best[0]:
                    best = weight + points, (pair, *rest)
        return best

    return search(0, limit)[1] if limit else ()


def _match_with_dummies(table: list[list[int]], limit: int) -> list[Pair]:
    """Dummies outbid every pair for a card each, which leaves cards for `limit` pairs."""
    size, bid = len(table), max(map(max, table)) + 1
    dummies = size - 2 * limit
    padded = [row + [bid] * dummies for row in table] + [[bid] * size + [0] * dummies] * dummies
    return [(a, b) for a, b in best_matching(padded).pairs if b < size]
