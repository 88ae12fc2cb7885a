"""A solver for face-up boards that reasons as a player would.

It takes one pair at a time, and names the easiest of five ideas that shows the pair to be right.
The ladder uses it to grade boards and to explain hints, and the Run to explain mistakes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import accumulate, pairwise
from typing import NamedTuple

from webapp.core.matching.graph import Pair, flood
from webapp.game.reach import best_left
from webapp.game.rules import Game, new_game, play

Points = Sequence[Sequence[int]]
Partners = dict[int, list[int]]  # for each card on the table, the cards that it pairs with


class Idea(StrEnum):
    """A way to tell that a pair is right. They are listed from the easiest to the hardest."""

    ONE_PARTNER = auto()  # a card pairs with only one other
    WORTH_BOTH = auto()  # a pair scores at least its two cards' next best pairs together
    TRAP = auto()  # the highest pair would leave a card without a partner
    ODD_GROUP = auto()  # every other choice would cut off an odd number of cards
    SWAP = auto()  # the table clears in several ways, which must be added up

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {idea: rank for rank, idea in enumerate(Idea)}


@dataclass(frozen=True)
class Deduction:
    """One step of the solver: a pair to take, the idea that proves it right, and the evidence."""

    idea: Idea
    pair: Pair  # the idea is about its first card
    rivals: tuple[Pair, ...] = ()  # the wrong pairs that a player might take instead
    cut_off: tuple[int, ...] = ()  # the odd group that the rival would leave
    traded: tuple[Pair, ...] = ()  # in a swap, the pairs that beat the rivals
    points: int = 0  # of the pair, or in a swap of the traded pairs
    rival_points: int = 0

    @property
    def cards(self) -> set[int]:
        """Return the positions of the pair, of its wrong alternatives and of the cards cut off."""
        return set(self.pair).union(self.cut_off, *self.rivals)


def next_step(weights: Points, best: Sequence[Pair]) -> Deduction:
    """Pick the pair of `best` that the easiest idea proves right, and return it with that proof.

    `best` must be a highest-scoring matching that uses every card on the table.
    """
    partners = _partners(weights, [card for pair in best for card in pair])
    pairs = sorted(best, key=lambda pair: -weights[pair[0]][pair[1]])
    either_way = [turned for a, b in pairs for turned in ((a, b), (b, a))]
    for rule in _one_partner, _worth_both, _trap, _odd_group:
        for a, b in either_way:
            if step := rule(weights, partners, a, b):
                return step
    return _swap(weights, partners, dict(either_way))


def solve(weights: Points, best: Sequence[Pair]) -> Iterator[Deduction]:
    """Yield a `Deduction` for each pair of the best matching `best`, the easiest one left first."""
    left = list(best)
    while left:
        yield (step := next_step(weights, left))
        left = [pair for pair in left if step.pair[0] not in pair]


def grade(steps: Sequence[Deduction]) -> Idea:
    """Return the hardest idea that these steps use."""
    return max((step.idea for step in steps), key=_RANKS.__getitem__)


def is_trapped(weights: Points, best: Sequence[Pair]) -> bool:
    """Say whether this matching leaves out all of the board's highest-scoring pairs."""
    return max(weights[a][b] for a, b in best) < max(map(max, weights))


def odd_group(weights: Points, table: Sequence[int]) -> tuple[int, ...]:
    """Find the smallest odd-sized group of the cards in `table` that pair with none outside it.

    Such a group can never be fully paired. Return its positions, or () if there is no such group.
    """
    return _smallest_odd(_partners(weights, table), ())


class Mistake(NamedTuple):
    """A pair that put the target out of reach, and the idea that would have prevented it."""

    pair: Pair
    idea: Idea


def first_mistake(game: Game) -> Mistake | None:
    """Find the first wrong pair of a face-up game, even if it was undone later.

    Return None if there was none, or if the best pairs leave cards behind, where no idea applies.
    """
    board = game.board
    for before, after in pairwise(
        accumulate(game.moves, play, initial=new_game(board, game.rules))
    ):
        if after.score <= before.score:
            continue
        if after.score + best_left(board, after.taken).weight < board.target:
            best, turn = best_left(board, before.taken).pairs, after.turns[-1]
            if 2 * len(best) < len(before.remaining):
                return None
            wrong = turn.first, turn.second
            return Mistake(wrong, _idea_against(board.weights, best, wrong))
    return None


def _idea_against(weights: Points, best: Sequence[Pair], wrong: Pair) -> Idea:
    """Return the easiest idea that shows the pair `wrong` to be a mistake.

    `best` is a best matching of all the cards that were on the table before that pair was taken.
    """
    steps = []
    for step in solve(weights, best):
        steps.append(step)
        if set(step.pair) & set(wrong):
            break
    # The solver may get to these cards late, when a look at what the pair leaves would do.
    partners = _partners(weights, [card for pair in best for card in pair])
    if not (cut_off := _smallest_odd(partners, wrong)):
        return grade(steps)
    if len(cut_off) == 1 and weights[wrong[0]][wrong[1]] == _highest(weights, partners):
        return Idea.TRAP
    direct = Idea.ONE_PARTNER if len(partners[cut_off[0]]) == len(cut_off) == 1 else Idea.ODD_GROUP
    return min(direct, grade(steps), key=_RANKS.__getitem__)


def _partners(weights: Points, table: Sequence[int]) -> Partners:
    return {a: [b for b in table if weights[a][b]] for a in table}


def _one_partner(weights: Points, partners: Partners, a: int, b: int) -> Deduction | None:
    """Return a `Deduction` for pairing `a` with `b` if `a` has no other partner, or else None.

    Its idea is `TRAP` rather than `ONE_PARTNER` if `b` could score more with another card, in one
    of the table's highest-scoring pairs.
    """
    if len(partners[a]) != 1:
        return None
    other = max(partners[b], key=weights[b].__getitem__)
    if weights[a][b] < weights[b][other] == _highest(weights, partners):
        return Deduction(
            Idea.TRAP, (b, a), ((b, other),), (a,), (), weights[a][b], weights[b][other]
        )
    return Deduction(Idea.ONE_PARTNER, (a, b), points=weights[a][b])


def _highest(weights: Points, partners: Partners) -> int:
    return max([weights[a][b] for a in partners for b in partners[a]])


def _worth_both(weights: Points, partners: Partners, a: int, b: int) -> Deduction | None:
    """Return a `Deduction` for pairing `a` with `b` if splitting them cannot gain, or else None.

    That holds when the pair scores at least as much as the best other pair of `a` and the best
    other pair of `b` added together.
    """
    others = sum(max(weights[x][y] for y in partners[x] if y not in (a, b)) for x in (a, b))
    if weights[a][b] < others:
        return None
    return Deduction(Idea.WORTH_BOTH, (a, b), points=weights[a][b], rival_points=others)


def _trap(weights: Points, partners: Partners, a: int, b: int) -> Deduction | None:
    """Return a `Deduction` for pairing `a` with `b` if its alternative is a trap, or else None.

    That holds when `a` has exactly one other partner, and that pair has the table's highest score
    but would leave some card with no partner.
    """
    if len(partners[a]) != 2:
        return None
    [other] = (card for card in partners[a] if card != b)
    highest = _highest(weights, partners)
    if not weights[a][b] < weights[a][other] == highest:
        return None
    if len(stranded := _smallest_odd(partners, (a, other))) != 1:
        return None
    return Deduction(Idea.TRAP, (a, b), ((a, other),), stranded, (), weights[a][b], highest)


def _odd_group(weights: Points, partners: Partners, a: int, b: int) -> Deduction | None:
    """Return a `Deduction` for pairing `a` with `b` if no other choice can clear the table.

    That holds when each other pair of `a` would leave an odd number of cards that pair only among
    themselves. Otherwise return None.
    """
    groups = {}
    for other in partners[a]:
        if other != b:
            groups[other] = _smallest_odd(partners, (a, other))
            if not groups[other]:
                return None
    other = max(groups, key=lambda card: (len(groups[card]), weights[a][card]))
    rival = ((a, other),)
    return Deduction(
        Idea.ODD_GROUP, (a, b), rival, groups[other], (), weights[a][b], weights[a][other]
    )


def _smallest_odd(partners: Partners, without: Sequence[int]) -> tuple[int, ...]:
    """Return the smallest odd-sized connected group left after removing the cards `without`.

    `partners` maps each card to those that it pairs with. Return () if every group is even.
    """
    table = [card for card in partners if card not in without]
    groups = flood(table, lambda card: [other for other in partners[card] if other not in without])
    return tuple(sorted(min((group for group in groups if len(group) % 2), key=len, default=())))


def _swap(weights: Points, partners: Partners, mate: dict[int, int]) -> Deduction:
    """Justify some pairs of a best matching by comparing them with another pairing of their cards.

    `mate` maps each card to its partner in that matching. Pick the fewest cards that can be paired
    in two ways, and among those the closest scores. Such cards exist if no easier rule applies: a
    table that clears in only one way has a pair that splits it into two odd groups (Kotzig, 1959),
    and an easier rule finds that pair.
    """

    def trade(cycle: tuple[int, ...]) -> Deduction:
        ours = tuple(zip(cycle[::2], cycle[1::2], strict=True))
        theirs = tuple(zip(cycle[1::2], (*cycle[2::2], cycle[0]), strict=True))
        points, rival = (sum(weights[a][b] for a, b in pairs) for pairs in (ours, theirs))
        return Deduction(Idea.SWAP, ours[0], theirs, (), ours, points, rival)

    paths: list[tuple[int, ...]] = [(a, b) for a, b in mate.items() if a < b]
    while paths:
        paths = [
            (*path, card, mate[card])
            for path in paths
            for card in partners[path[-1]]
            if card not in path
        ]
        if trades := [trade(path) for path in paths if weights[path[-1]][path[0]]]:
            return min(trades, key=lambda step: step.points - step.rival_points)
    raise ValueError("these pairs are not a best matching that takes every card")
