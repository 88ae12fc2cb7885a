"""Finds the fewest swaps that turn the swap round's rows into a best matching.

A layout lists the cards row by row, two cards to a row. For example, (3, 0, 1, 2) has
the rows (3, 0) and (1, 2).

The search splits the rows into groups, and swaps cards only within a group. A split is
allowed only if such swaps can still reach the target. A group of k rows needs at most
k - 1 swaps, so n rows in g groups need at most n - g. The search therefore looks for
the split with the most groups.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from webapp.core.matching import best_matching
from webapp.core.matching.graph import Pair

Layout = tuple[int, ...]
Points = tuple[tuple[int, ...], ...]

# The search for the most groups tries every subset of rows. Larger boards are split first.
EXACT_UP_TO_CARDS = 16


def rows_of(layout: Sequence[int]) -> list[Pair]:
    """Split a layout, the order of all the cards, into its rows of two cards.

    For example, [3, 0, 1, 2] gives [(3, 0), (1, 2)].
    """
    return list(zip(layout[::2], layout[1::2], strict=True))


def score_of(points: Points, layout: Sequence[int]) -> int:
    """Return the total points of the two-card rows in `layout`.

    `points[a][b]` is what cards a and b score together, which is 0 if they do not pair.
    """
    return sum(points[a][b] for a, b in rows_of(layout))


def row_mate(layout: Layout, card: int) -> int:
    """Return the other card in this card's row."""
    return layout[layout.index(card) ^ 1]


def swapped(layout: Layout, a: int, b: int) -> Layout:
    """Return a copy of `layout` in which the cards `a` and `b` have traded places.

    `a` and `b` are values in the layout, not indexes into it.

    >>> swapped((3, 0, 1, 2), 3, 1)
    (1, 0, 3, 2)
    """
    return tuple([b if card == a else a if card == b else card for card in layout])


@lru_cache(maxsize=1024)  # Every view of a game asks again about the same rows.
def shortest_way(points: Points, layout: Layout) -> tuple[Pair, ...]:
    """Find a short sequence of swaps that rearranges the two-card rows into a best matching.

    Each swap is given as the two cards to exchange. `points` is the matrix of points between cards.
    For up to 16 cards the sequence is the shortest possible. On a larger board a shorter one may
    exist.

    >>> path = ((0, 5, 0, 0), (5, 0, 7, 0), (0, 7, 0, 5), (0, 0, 5, 0))
    >>> shortest_way(path, (1, 2, 0, 3))
    ((2, 0),)
    """
    rows = rows_of(layout)
    parts = [rows] if len(layout) <= EXACT_UP_TO_CARDS else _split_by_one_matching(points, rows)
    wanted = [
        pair
        for part in parts
        for group in _most_groups(points, part)
        for pair in _best_pairs(points, group)
    ]
    way = []
    while swaps := [(row_mate(layout, a), b) for a, b in wanted if row_mate(layout, a) != b]:
        # The swap that scores most comes first, since a player is likeliest to see its point.
        way.append(max(swaps, key=lambda swap: score_of(points, swapped(layout, *swap))))
        layout = swapped(layout, *way[-1])
    return tuple(way)


def _best_pairs(points: Points, rows: Sequence[Pair]) -> list[Pair]:
    """Return the highest-scoring way to pair up the cards in `rows`.

    Each row holds two cards. `points[a][b]` is what cards a and b score as a pair. If
    several pairings tie, choose the one that leaves the most rows unchanged.
    """
    if len(rows) == 1:
        return list(rows)
    cards = [card for row in rows for card in row]
    table = [
        [points[a][b] * len(cards) + (i ^ 1 == j) for j, b in enumerate(cards)]
        for i, a in enumerate(cards)
    ]
    return [(cards[i], cards[j]) for i, j in best_matching(table).pairs]


def _split_by_one_matching(points: Points, rows: Sequence[Pair]) -> list[list[Pair]]:
    """Split the rows into groups so that swaps within each group can reach a best matching.

    Each row holds two cards, and `points[a][b]` is the score of cards a and b. One best matching of
    all the cards is computed, and two rows go in the same group if it pairs a card of one with a
    card of the other.
    """
    # Each group is a cycle whose edges alternate between rows and pairs of the best matching.
    group_of = {card: frozenset([row]) for row in rows for card in row}
    for a, b in _best_pairs(points, rows):
        joined = group_of[a] | group_of[b]
        group_of |= {card: joined for row in joined for card in row}
    return sorted(map(sorted, set(group_of.values())))


def _most_groups(points: Points, rows: Sequence[Pair]) -> list[Sequence[Pair]]:
    """Split `rows` into as many groups as possible without lowering the best total score.

    That is, the best score must still be reachable when each card is paired within its own
    group. `points[a][b]` is what cards a and b score as a pair.

    If the rows hold more than `EXACT_UP_TO_CARDS` cards, return them all as one group.
    """
    cards = [card for row in rows for card in row]
    if len(cards) > EXACT_UP_TO_CARDS:
        return [rows]
    # Below, a set of cards is a bit mask, in which row i has the bits 2i and 2i + 1.
    partners = {
        1 << i: [(1 << j, points[a][b]) for j, b in enumerate(cards) if j > i and points[a][b]]
        for i, a in enumerate(cards)
    }

    @cache
    def best(free: int) -> int:
        if not free:
            return 0
        lowest = free & -free
        rest = free ^ lowest
        most = best(rest)
        for partner, gain in partners[lowest]:
            if rest & partner:
                most = max(most, gain + best(rest ^ partner))
        return most

    @cache
    def split(free: int) -> tuple[int, ...]:
        splits = [
            (group, *split(free ^ group))
            for group in _groups_with_first_row(free)
            if best(group) + best(free ^ group) == best(free)
        ]
        return max(splits, key=len, default=(free,))

    groups = split((1 << len(cards)) - 1)
    return [[row for i, row in enumerate(rows) if group >> 2 * i & 1] for group in groups]


def _groups_with_first_row(free: int) -> Iterator[int]:
    """Yield each proper subset of the rows in `free` that includes its first row.

    A set of rows is a bit mask in which row i sets the bits 2i and 2i + 1, one for each of
    its cards. The first row is the one with the lowest number. For example, with three
    rows:

    >>> [f"{group:06b}" for group in _groups_with_first_row(0b111111)]
    ['000011', '001111', '110011']
    """
    rows = [3 << bit for bit in range(0, free.bit_length(), 2) if free >> bit & 1]
    groups = rows[:1]
    for row in rows[1:]:
        groups += [group | row for group in groups]
    yield from groups[:-1]
