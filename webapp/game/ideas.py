"""A solver that reasons as a player would: which idea shows that a pair belongs to the target."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from webapp.core.matching.graph import Pair, flood

Points = Sequence[Sequence[int]]
Partners = dict[int, list[int]]  # of each card on the table


class Idea(StrEnum):
    """From the easiest to the hardest."""

    ONE_PARTNER = auto()
    WORTH_BOTH = auto()
    TRAP = auto()
    ODD_GROUP = auto()
    SWAP = auto()

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {idea: rank for rank, idea in enumerate(Idea)}


@dataclass(frozen=True)
class Deduction:
    idea: Idea
    pair: Pair  # to take; the idea is about its first card
    rivals: tuple[Pair, ...] = ()  # what tempts instead
    cut_off: tuple[int, ...] = ()  # the odd group that the rival would leave
    traded: tuple[Pair, ...] = ()  # in a swap, the pairs that beat the rivals
    points: int = 0  # of the pair, or of those traded
    rival_points: int = 0

    @property
    def cards(self) -> set[int]:
        return set(self.pair).union(self.cut_off, *self.rivals)


def next_step(weights: Points, best: Sequence[Pair]) -> Deduction:
    """The pair that is easiest to see. `best` is a best matching, and takes the whole table."""
    partners = _partners(weights, [card for pair in best for card in pair])
    pairs = sorted(best, key=lambda pair: -weights[pair[0]][pair[1]])
    either_way = [turned for a, b in pairs for turned in ((a, b), (b, a))]
    for rule in _one_partner, _worth_both, _trap, _odd_group:
        for a, b in either_way:
            if step := rule(weights, partners, a, b):
                return step
    return _swap(weights, partners, dict(either_way))


def solve(weights: Points, best: Sequence[Pair]) -> Iterator[Deduction]:
    left = list(best)
    while left:
        yield (step := next_step(weights, left))
        left = [pair for pair in left if step.pair[0] not in pair]


def grade(steps: Sequence[Deduction]) -> Idea:
    """The hardest idea that a board needs."""
    return max((step.idea for step in steps), key=_RANKS.__getitem__)


def is_trapped(weights: Points, best: Sequence[Pair]) -> bool:
    """Whether this matching passes over every highest pair."""
    return max(weights[a][b] for a, b in best) < max(map(max, weights))


def odd_group(weights: Points, table: Sequence[int]) -> tuple[int, ...]:
    """The smallest odd group of cards with no partner outside it, if the table has one."""
    return _smallest_odd(_partners(weights, table), ())


def _partners(weights: Points, table: Sequence[int]) -> Partners:
    return {a: [b for b in table if weights[a][b]] for a in table}


def _one_partner(weights: Points, partners: Partners, a: int, b: int) -> Deduction | None:
    """It is a trap as well if the partner is in a highest pair with some other card."""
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
    others = sum(max(weights[x][y] for y in partners[x] if y not in (a, b)) for x in (a, b))
    if weights[a][b] < others:
        return None
    return Deduction(Idea.WORTH_BOTH, (a, b), points=weights[a][b], rival_points=others)


def _trap(weights: Points, partners: Partners, a: int, b: int) -> Deduction | None:
    """The card's only other pair is a highest one, and would strand a third card."""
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
    """Each of the card's other pairs would cut off an odd group."""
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
    table = [card for card in partners if card not in without]
    groups = flood(table, lambda card: [other for other in partners[card] if other not in without])
    return tuple(sorted(min((group for group in groups if len(group) % 2), key=len, default=())))


def _swap(weights: Points, partners: Partners, mate: dict[int, int]) -> Deduction:
    """The shortest trade round a cycle, and of those the closest call.

    There is one: a table that clears in one way only has a pair that parts it into two odd
    groups (Kotzig, 1959), which an earlier rule finds.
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
