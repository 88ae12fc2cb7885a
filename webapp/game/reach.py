"""Computes a game's "reach": the best final score that is still possible.

That is the score so far plus the best matching of the cards not yet taken. If the game limits the
number of turns, the matching has at most as many pairs as there are turns left.
"""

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
    """Return the best final score that is still possible in this game.

    Some modes let the player decline a pair that they have turned up. While the player is deciding,
    return the best score that was possible before that turn, since an up-to-date figure would give
    away the right choice.
    """
    if game.offer:
        return reach_before_last_turn(game)
    return game.score + best_left(game.board, game.taken, game.turns_left).weight


def reach_before_last_turn(game: Game) -> int:
    """Return the best final score that was possible before the latest turn."""
    last, score, taken = game.turns[-1], game.score, game.taken
    if last.taken:
        score, taken = score - last.points, taken - {last.first, last.second}
    turns = None if game.turns_left is None else game.turns_left + 1
    return score + best_left(game.board, taken, turns).weight


def best_left(board: Board, taken: frozenset[int], turns: int | None = None) -> Matching:
    """Return the highest-scoring matching of the cards whose positions are not in `taken`.

    `turns` is the number of turns left, or None for no limit. A turn takes at most one pair, so the
    matching has at most that many pairs.
    """
    planned = [pair for pair in board.pairs if not taken.issuperset(pair)]
    if 2 * (len(board.pairs) - len(planned)) != len(taken):
        return best_without(board.weights, taken, turns)
    if turns is None or len(planned) <= turns:
        return matching_of(board.weights, planned)  # the rest of a best matching is still best
    return _solve(board.weights, taken, turns)


def best_without(weights: Points, gone: frozenset[int], turns: int | None) -> Matching:
    """Find the best matching of a board's cards, leaving out those at the positions in `gone`.

    `weights` is the matrix of points between all the board's cards. The matching has at most
    `turns` pairs, or any number if `turns` is None.

    It is computed from the remaining cards alone. So when several matchings tie, the one chosen
    reveals nothing about the cards in `gone`. The similar function `best_left` does not promise
    that, since it reuses the best matching of the whole board.
    """
    best = _solve(weights, gone, None)
    return best if turns is None or len(best.pairs) <= turns else _solve(weights, gone, turns)


def table_of(
    weights: Sequence[Sequence[int]], taken: frozenset[int]
) -> tuple[list[int], list[list[int]]]:
    """Return the positions of the cards not yet taken, and the matrix of points between them.

    `weights` is the matrix of points between all the board's cards, and `taken` holds the positions
    to leave out.
    """
    left = [position for position in range(len(weights)) if position not in taken]
    return left, [[weights[a][b] for b in left] for a in left]


# Most moves leave the table as it was, so they find their answer in the cache.
@lru_cache(maxsize=1024)
def _solve(weights: Points, taken: frozenset[int], limit: int | None) -> Matching:
    """Return the highest-scoring matching of the cards whose positions are not in `taken`.

    `weights` holds the points between each two positions. The matching has at most `limit` pairs,
    or any number if `limit` is None.
    """
    left, table = table_of(weights, taken)
    if limit is None:
        pairs: Sequence[Pair] = best_matching(table).pairs
    elif len(left) <= SUBSET_SEARCH_LIMIT or limit < 3:
        pairs = _search_within(table, limit)
    else:
        pairs = _match_with_dummies(table, limit)
    return matching_of(weights, [(left[a], left[b]) for a, b in pairs])


def _search_within(table: list[list[int]], limit: int) -> tuple[Pair, ...]:
    """Return the pairs of the best matching with at most `limit` pairs, by branch and bound.

    `table` is the matrix of points between the cards.
    """
    cards = range(len(table))
    edges = [(table[a][b], 1 << a | 1 << b, (a, b)) for a, b in combinations(cards, 2)]
    edges = sorted((edge for edge in edges if edge[0]), reverse=True)

    # Sets of cards (`used`, `both`) are bit masks. Each step tries only the top-scoring free pair
    # and the pairs that share a card with it. That is enough: a matching that used neither of its
    # cards could trade any of its own pairs for it, and score no less.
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
    """Return the pairs of the highest-scoring matching that has at most `limit` pairs.

    `table` is the matrix of points between the cards. Use this function when there are
    too many cards for `_search_within`.

    It enforces the limit by adding dummy cards. With 20 cards and a limit of 3, it adds
    14 dummies. Pairing a card with a dummy scores more than any real pair, so the best
    matching uses 14 cards that way. That leaves 6 cards, enough for 3 real pairs.
    """
    size, bid = len(table), max(map(max, table)) + 1
    dummies = size - 2 * limit
    padded = [row + [bid] * dummies for row in table] + [[bid] * size + [0] * dummies] * dummies
    return [(a, b) for a, b in best_matching(padded).pairs if b < size]
