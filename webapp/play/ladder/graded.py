"""Deals face-up boards of a chosen difficulty, for the ladder and the Run (ever harder boards).

Difficulty is mainly the hardest idea, or line of reasoning, that solving the board needs. Few
random boards need exactly the idea asked for. So the search starts from a random board, changes a
card or a pair at a time, and keeps each change that brings the board closer to what was asked for.
"""

import math
import random
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from webapp.core.matching import best_matching
from webapp.core.matching.graph import Pair, flood
from webapp.game.board import Board
from webapp.game.deal import board_of, draw
from webapp.game.graph import RosterGraph
from webapp.game.ideas import Idea, Points, grade, is_trapped, solve
from webapp.game.roster import Card
from webapp.game.scoring import shared_slots
from webapp.game.swaps import Layout, row_mate, rows_of, swapped

# Two limits bound the time of a search. The second one stops it on large boards with many pairs,
# where the work of a matching grows as the number of pairs times 2 ** (cards / 2).
MOST_PAIRS_SCORED = 7000
MOST_MATCHING_WORK = 330_000
RESTART_AFTER = 25  # changes in a row that do not help
RANDOM_TRIES = 40  # for each step that picks cards at random and may pick badly
LUCK_TOLERANCE = math.log(1.2)  # luck that is no further outside its bounds is a minor penalty
TIE_PENALTY = 2.0  # for a board with two best matchings
UNPAIRED_PENALTY = 9.0  # for a board whose best matching leaves cards unpaired


class Difficulty(NamedTuple):
    """The requirements that set how hard a face-up board should be.

    - `idea`: the hardest idea, or line of reasoning, that solving the board should need.
    - `cards`: the number of cards.
    - `luck`: the (lowest, highest) allowed chance that random play reaches the target.
    - `detour`: the lowest allowed result of `detour_of`. A higher value asks for a board on
      which taking the highest-scoring pairs first is a bigger mistake.
    - `every_slot`: if True, the best matching should have a pair that shares a main, a pair
      that shares a sub, and a pair that shares a special.
    """

    idea: Idea  # the hardest idea that solving the board needs
    cards: int
    luck: tuple[float, float]  # the least and the most chance that random pairs reach the target
    detour: int = 0  # the least number of swaps by which the obvious pairs miss: see `detour_of`
    every_slot: bool = False  # its best pairs share a main, a sub and a special


class Penalty(NamedTuple):
    """Two numbers that say how far a board is from the difficulty asked for.

    `major` measures serious faults, such as needing too hard an idea. `minor` measures
    small faults, such as being slightly too easy to solve by luck. Both are 0 for a board
    that fits perfectly.
    """

    major: float
    minor: float = 0

    @property
    def total(self) -> float:
        return self.major + self.minor


def deal_graded(graph: RosterGraph, wanted: Difficulty, rng: random.Random) -> Board:
    """Deal a face-up board that has the `wanted` size and difficulty.

    If the search finds none, return the closest board found, with its `stand_in` flag set to show
    that it is a substitute. Raise `NoBoard` if the roster has no board with the wanted number of
    cards.
    """
    size = wanted.cards
    nodes: list[int] = []
    pairs: tuple[Pair, ...] = ()
    nearest, least, current, idle = nodes, Penalty(math.inf), math.inf, RESTART_AFTER
    work = 0
    for _ in range(MOST_PAIRS_SCORED // math.comb(size, 2)):
        if idle >= RESTART_AFTER or not pairs:
            # Shuffle before grading, because the solver breaks its ties by position.
            tried, current = rng.sample(_starting_cards(graph, wanted, rng), size), math.inf
        else:
            tried = _change_cards(graph, nodes, pairs, rng)
        cards = [graph.cards[node] for node in tried]
        weights = graph.weights(cards)
        work += len(all_pairs(weights)) * 2 ** (size // 2)
        penalty, best = _penalty(cards, weights, wanted, current)
        idle = 0 if penalty.total < current else idle + 1
        if penalty.total <= current:
            nodes, pairs, current = tried, best, penalty.total
            if penalty < least:
                nearest, least = tried, penalty
        if not least.total or work > MOST_MATCHING_WORK:
            break
    return replace(board_of(graph, nearest), stand_in=least.major > 0)


def luck_of(weights: Points, best: tuple[Pair, ...]) -> float:
    """Compute the chance that a player who takes pairs at random ends up with the matching `best`.

    `weights` is the matrix of points between the board's cards, in which 0 means that two do not
    pair.
    """
    between = [
        [sum(bool(weights[a][b]) for a in one for b in other) for other in best] for one in best
    ]
    # Both lists are indexed by a bit mask of the best pairs that are still on the table.
    choices, chance = [0], [1.0]
    for left in range(1, 1 << len(best)):
        first, *others = members = [index for index in range(len(best)) if left >> index & 1]
        choices.append(choices[left ^ 1 << first] + 1 + sum([between[first][i] for i in others]))
        chance.append(sum([chance[left ^ 1 << index] for index in members]) / choices[left])
    return chance[-1]


def detour_of(weights: Points, best: tuple[Pair, ...]) -> int:
    """Count the swaps needed to fix the biggest mistake that a greedy player makes.

    `weights` is the matrix of points between the cards, and `best` is the best matching.
    The greedy player takes the highest-scoring pairs first, and then swaps cards until no
    single swap gains points.

    A mistake is a group of that player's rows that must trade cards with one another to
    match `best`. For example, if `best` has AB and CD, the rows AC and BD are one mistake.
    Fixing a mistake of k rows takes k - 1 swaps. Return 0 if there is no mistake.
    """
    pairs = sorted(all_pairs(weights), key=lambda pair: -weights[pair[0]][pair[1]])
    layout = swap_while_gaining(weights, lay_out(pairs, len(weights)))
    mate = {a: b for pair in best for a, b in (pair, pair[::-1])}
    cycles = flood(layout, lambda card: [mate[card], row_mate(layout, card)])
    return max(map(len, cycles)) // 2 - 1


def all_pairs(weights: Points) -> list[Pair]:
    """List, as positions (a, b) with a < b, all pairs of cards that score points together.

    `weights[a][b]` is the points between the cards at positions a and b.
    """
    return [(a, b) for a, b in combinations(range(len(weights)), 2) if weights[a][b]]


def lay_out(pairs: Iterable[Pair], cards: int) -> Layout:
    """Return a layout that puts the two cards of each pair side by side.

    `cards` is the number of cards, which are numbered from 0. The pairs come first, in the
    order given. A pair is skipped if one of its cards is already placed. The cards left
    over go at the end.

    >>> lay_out([(1, 3), (3, 0)], 4)
    (1, 3, 0, 2)
    """
    layout: list[int] = []
    for a, b in pairs:
        if a not in layout and b not in layout:
            layout += a, b
    return (*layout, *(card for card in range(cards) if card not in layout))


def swap_while_gaining(weights: Points, layout: Layout) -> Layout:
    """Return the layout reached by repeatedly making the swap that raises the score most.

    It stops when no single swap raises the score. `weights[a][b]` is the points for having cards a
    and b in one row.
    """
    while True:
        most, swap = 0, (0, 0)
        for (a, b), (c, d) in combinations(rows_of(layout), 2):
            now = weights[a][b] + weights[c][d]
            if (gain := weights[c][b] + weights[a][d] - now) > most:
                most, swap = gain, (a, c)
            if (gain := weights[d][b] + weights[c][a] - now) > most:
                most, swap = gain, (a, d)
        if not most:
            return layout
        layout = swapped(layout, *swap)


def _starting_cards(graph: RosterGraph, wanted: Difficulty, rng: random.Random) -> list[int]:
    """Pick random cards as a starting point for the search in `deal_graded`.

    Return `wanted.cards` indices in `graph.cards`. The cards are picked two at a time, as
    pairs. Random boards seldom need certain ideas. If `wanted.idea` is one of those, the
    first few cards are specially chosen to make the board likely to need it.
    """
    build = _FIRST_CARDS.get(wanted.idea)
    nodes = (build and build(graph, rng)) or []
    for _ in range(RANDOM_TRIES):
        if len(nodes) == wanted.cards:
            return nodes
        first = graph.random_mate(rng.choice(nodes or range(len(graph.cards))), rng)
        if len(added := {first, graph.random_mate(first, rng)}.difference(nodes)) == 2:
            nodes += added
    # An ordinary deal is the last resort, because it is slow on a roster with little variety.
    return draw(graph, wanted.cards, rng)


def _high_pair(graph: RosterGraph, rng: random.Random) -> list[int] | None:
    """Pick a high-scoring pair of cards: the best in a random sample of the roster's pairs.

    Return the two cards' indices in `graph.cards`, or None if the sampling found no pair. The size
    of the sample varies, to give varied boards.
    """
    starts = rng.choices(range(len(graph.cards)), k=rng.choice((1, 5)) * RANDOM_TRIES)
    pairs = [[a, b] for a in starts if (b := graph.random_mate(a, rng)) != a]
    points, cards = graph.scoring.points, graph.cards
    return max(pairs, key=lambda pair: points(cards[pair[0]], cards[pair[1]]), default=None)


def _two_triangles(graph: RosterGraph, rng: random.Random) -> list[int] | None:
    """Pick six cards that form two groups of three, with one possible pair between the groups.

    The three cards of a group share a part, and so all pair with each other. Return the six cards'
    indices in `graph.cards`, or None if a limited number of random tries finds no such cards.
    """
    for _ in range(RANDOM_TRIES):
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


_FIRST_CARDS = {Idea.WORTH_BOTH: _high_pair, Idea.ODD_GROUP: _two_triangles}


def _change_cards(
    graph: RosterGraph, nodes: list[int], pairs: tuple[Pair, ...], rng: random.Random
) -> list[int]:
    """Return a copy of `nodes` with one or both cards of a random pair replaced.

    `nodes` lists a board's cards, as indices in `graph.cards`. The pair is chosen from
    `pairs`, which holds positions in `nodes`. The cards at those two positions still pair
    afterwards. If a limited number of tries finds no replacement, return `nodes` unchanged.
    """
    for _ in range(RANDOM_TRIES):
        kept, changed = rng.sample(rng.choice(pairs), 2)
        tried = list(nodes)
        if rng.random() < 0.5:
            tried[kept] = graph.random_mate(rng.choice(nodes), rng)
        tried[changed] = graph.random_mate(tried[kept], rng)
        if len(set(tried)) == len(tried) and set(tried) != set(nodes):
            return tried
    return nodes


def _penalty(
    cards: list[Card], weights: Points, wanted: Difficulty, bound: float
) -> tuple[Penalty, tuple[Pair, ...]]:
    """Measure how far a board of these cards is from the `wanted` difficulty.

    `weights` is the matrix of points between the cards. Return a `Penalty` and the pairs of
    the best matching. If that matching leaves a card unpaired, return a large penalty and
    an empty tuple.

    To save time, the measuring may stop once the penalty's total exceeds `bound`. The
    penalty returned is then above `bound`, but may be lower than the true one.
    """
    idea, best = wanted.idea, best_matching(weights).pairs
    if 2 * len(best) < len(cards):
        return Penalty(UNPAIRED_PENALTY), ()
    luck, (least, most) = luck_of(weights, best), wanted.luck
    outside = math.log(max(luck / most, least / luck, 1))
    short = max(0, wanted.detour - detour_of(weights, best)) if wanted.detour else 0
    if outside + short > bound:
        return Penalty(outside + short), best
    if not _is_only_best(weights, best):
        return Penalty(outside + short + TIE_PENALTY), best
    steps = list(solve(weights, best))
    major, minor = (outside, 0.0) if outside > LUCK_TOLERANCE else (0.0, outside)
    major += short + sum(step.idea.rank > idea.rank for step in steps) / 2
    major += (grade(steps) != idea) / 2
    if idea == Idea.TRAP:  # Prefer a trap that is there from the first turn.
        minor += (not is_trapped(weights, best)) / 4
    elif idea == Idea.ODD_GROUP:  # A group of one card would only repeat the trap.
        minor += all(len(step.cut_off) < 3 for step in steps) / 4
    elif wanted.every_slot:
        minor += (len(best) - len({shared_slots(cards[a], cards[b])[0] for a, b in best})) / 4
    return Penalty(major, minor), best


def _is_only_best(weights: Points, best: tuple[Pair, ...]) -> bool:
    """Say whether every other matching scores less than `best`.

    `weights` is the matrix of points between the cards. The test takes a fraction of a point off
    each pair of `best` and solves the board again. A matching that tied with `best` would then beat
    it.
    """
    lowered = [[points * len(weights) for points in row] for row in weights]
    for a, b in best:
        lowered[a][b] = lowered[b][a] = lowered[a][b] - 1
    return set(best_matching(lowered).pairs) == set(best)
