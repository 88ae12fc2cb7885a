"""A solver for face-up boards that reasons as a player would.

It takes one pair at a time, and names the easiest argument that shows the pair to belong to the
best matching. The five arguments are called ideas, and `Idea` lists them. The easiest is that a
card has only one possible partner.

The ladder uses the solver to grade boards and to explain hints. A Run uses it to explain mistakes.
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
    """A line of reasoning that shows a player that a pair belongs to the best matching.

    For example, a card that has only one partner must be paired with it. The members are listed
    from the easiest to the hardest.
    """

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
    """One step in solving a face-up board: a pair to take, and the reason why it is right.

    `idea` is the type of reason, for example that a card has only one possible partner.
    The other fields hold details for explaining the step to a player, such as the wrong
    pairs that might tempt them.
    """

    idea: Idea
    pair: Pair  # the idea is about its first card
    rivals: tuple[Pair, ...] = ()  # the wrong pairs that a player might take instead
    cut_off: tuple[int, ...] = ()  # the odd group that the rival would leave
    traded: tuple[Pair, ...] = ()  # in a swap, the pairs that beat the rivals
    points: int = 0  # of the pair, or in a swap of the traded pairs
    rival_points: int = 0

    @property
    def cards(self) -> set[int]:
        """Return the positions of all the cards that this step of reasoning is about.

        The set includes:

        - the two cards to take;
        - the cards of the wrong pairs that a player might take instead;
        - any group of cards that could not be fully paired after such a wrong pair.
        """
        return set(self.pair).union(self.cut_off, *self.rivals)


def next_step(weights: Points, best: Sequence[Pair]) -> Deduction:
    """Choose the next pair to take on a face-up board: the one that is easiest to reason out.

    Return the pair with the reason for taking it, such as that one of its cards has no other
    partner. The pair is chosen from `best`, which must be a highest-scoring matching that uses
    every card not yet taken. `weights` is the matrix of points between the cards.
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
    """Explain the best matching `best` one pair at a time, as a player could reason it out.

    Each `Deduction` yielded holds a pair and the reason why it is right. The next pair is always
    the one that is easiest to justify among those left. `weights` is the matrix of points between
    cards.
    """
    left = list(best)
    while left:
        yield (step := next_step(weights, left))
        left = [pair for pair in left if step.pair[0] not in pair]


def grade(steps: Sequence[Deduction]) -> Idea:
    """Rate a board: return the hardest kind of reasoning among the `steps` that solve it."""
    return max((step.idea for step in steps), key=_RANKS.__getitem__)


def is_trapped(weights: Points, best: Sequence[Pair]) -> bool:
    """Say whether the best matching `best` uses none of the board's highest-scoring pairs.

    `weights` is the matrix of points between the cards.
    """
    return max(weights[a][b] for a, b in best) < max(map(max, weights))


def odd_group(weights: Points, table: Sequence[int]) -> tuple[int, ...]:
    """Find the smallest odd-sized group of cards that have no partners outside the group.

    Such a group can never be fully paired. Return its cards' positions, or () if there
    is no such group.

    `table` holds the positions of the cards to consider. `weights[a][b]` is the score
    for pairing cards a and b, or 0 if they cannot pair.
    """
    return _smallest_odd(_partners(weights, table), ())


class Mistake(NamedTuple):
    """A pair that a player took, after which the target could not be reached.

    `idea` is the line of reasoning that would have shown the pair to be wrong, such as that one of
    its cards is another card's only possible partner.
    """

    pair: Pair
    idea: Idea


def first_mistake(game: Game) -> Mistake | None:
    """Find the player's first mistake in a game whose cards are all face up.

    A mistake is taking a pair after which the target cannot be reached. It counts even
    if the player undid it later. Return the pair, and the type of reasoning that would
    have shown it to be wrong.

    Return None if there was no mistake. Also return None if the best play, just before
    the mistake, would have left some cards unpaired. The solver cannot explain such a
    table.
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
    """Return the type of reasoning that would have shown a player not to take the pair `wrong`.

    An example is `Idea.ONE_PARTNER`: the pair uses up another card's only partner.

    `weights` is the matrix of points between cards. `best` is a best matching of the
    table as it was before the mistake.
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
    """Return a `Deduction` for pairing card `a` with `b`, if `b` is its only possible partner.

    Return None if `a` has other partners. `weights` is the matrix of points between
    cards. `partners` maps each card on the table to the cards that it can pair with.

    The deduction's idea is normally `Idea.ONE_PARTNER`. It is `Idea.TRAP` if `b` is in
    a highest-scoring pair on the table, and `a` with `b` scores less. A player would
    then be tempted to take the higher pair, and leave `a` without a partner.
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
    """Try to prove that pairing card `a` with `b` is as good as giving each another partner.

    Find the most that `a` could score with a different partner, and the same for `b`.
    Add the two scores. If `a` with `b` scores at least that sum, return a `Deduction`
    for pairing them. Otherwise return None.

    `weights` is the matrix of points between cards. `partners` maps each card on the
    table to the cards that it can pair with.
    """
    others = sum(max(weights[x][y] for y in partners[x] if y not in (a, b)) for x in (a, b))
    if weights[a][b] < others:
        return None
    return Deduction(Idea.WORTH_BOTH, (a, b), points=weights[a][b], rival_points=others)


def _trap(weights: Points, partners: Partners, a: int, b: int) -> Deduction | None:
    """Try to prove that card `a` must pair with `b`, because its only other pair is a trap.

    A trap is a pair that has the highest score on the table, but would leave some card
    without a partner. Return a `Deduction` for pairing `a` with `b` if all of these are
    true, and None otherwise:

    - `a` has exactly one other possible partner;
    - pairing `a` with that partner is a trap;
    - the trap scores more than `a` with `b`.

    `weights` is the matrix of points between cards. `partners` maps each card on the
    table to the cards that it can pair with.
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
    """Try to prove that card `a` must pair with `b`, or else some card will be left unpaired.

    Imagine taking `a` with a different partner. That is a mistake if it leaves an
    odd-sized group of cards that have no partners outside the group. If every partner
    except `b` is such a mistake, return a `Deduction` for pairing `a` with `b`.
    Otherwise return None.

    `weights` is the matrix of points between cards. `partners` maps each card on the
    table to the cards that it can pair with.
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
    """Return the smallest group with an odd number of cards, or () if there is none.

    `partners` is a graph: it maps each card to the cards that it can pair with. The
    cards in `without` are left out of the graph. A group is a connected component of
    what remains.
    """
    table = [card for card in partners if card not in without]
    groups = flood(table, lambda card: [other for other in partners[card] if other not in without])
    return tuple(sorted(min((group for group in groups if len(group) % 2), key=len, default=())))


def _swap(weights: Points, partners: Partners, mate: dict[int, int]) -> Deduction:
    """Justify some pairs of a best matching by showing that re-pairing their cards gains nothing.

    For example, a-b and c-d are right because b-c and d-a would score no more. The
    solver uses this argument only when no easier one applies.

    Return a `Deduction` that holds both sets of pairs and their scores. The comparison
    involves as few cards as possible.

    `weights` is the matrix of points between cards. `partners` maps each card to the
    cards that it can pair with. `mate` maps each card to its partner in the best
    matching.
    """

    def trade(cycle: tuple[int, ...]) -> Deduction:
        ours = tuple(zip(cycle[::2], cycle[1::2], strict=True))
        theirs = tuple(zip(cycle[1::2], (*cycle[2::2], cycle[0]), strict=True))
        points, rival = (sum(weights[a][b] for a, b in pairs) for pairs in (ours, theirs))
        return Deduction(Idea.SWAP, ours[0], theirs, (), ours, points, rival)

    # Another pairing always exists here. If the cards could all be paired in only one way, some
    # pair would be the only link between two odd-sized groups of cards (Kotzig, 1959), and an
    # easier argument would already have justified that pair.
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
