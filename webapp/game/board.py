"""A dealt board: its cards by position, the points between them, and its target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from webapp.core.matching import best_matching
from webapp.game.roster import Card


class Origin(NamedTuple):
    """Identifies the finished game that a practice game replays.

    `turn` is the turn that is being tried again, if any. `level` is the ladder level of the
    original game, if it had one.
    """

    game_id: str
    turn: int | None = None
    level: int | None = None  # of the ladder, if that game was a level or practice on one


@dataclass(frozen=True)
class Board:
    """The cards dealt for one game, the points that each two of them score, and the target.

    A card is referred to by its position, which is its index in `cards`. A board is
    immutable, and does not record the moves played on it.
    """

    cards: tuple[Card, ...]
    weights: tuple[tuple[int, ...], ...]  # the points between two positions; 0 if they do not pair
    pairs: tuple[tuple[int, int], ...]  # a best matching
    target: int  # the points of that matching
    best_clear: int  # the best score that leaves no card
    opening: tuple[int, ...] = ()  # the cards that begin face up
    stand_in: bool = False  # the roster had no board that fits the level, so this is the nearest
    chosen: bool = False  # a player picked the cards; their places are still shuffled
    origin: Origin | None = None  # set for practice that began at a review
    in_rows: bool = False  # play begins with the swap round, from the rows 0-1, 2-3 and so on

    @classmethod
    def solve(cls, cards: Sequence[Card], weights: Sequence[Sequence[int]]) -> "Board":
        """Build a board from its cards and `weights`, the matrix of points between them.

        This computes the best matching, whose points are the target, and also the best score that
        leaves no card unpaired. Raise `ValueError` if the cards cannot all be paired.
        """
        best = best_matching(weights)
        clear = best if 2 * len(best.pairs) == len(cards) else best_matching(weights, perfect=True)
        if clear is None:
            raise ValueError("these cards have no perfect matching")
        return cls(tuple(cards), tuple(map(tuple, weights)), best.pairs, best.weight, clear.weight)

    def rearranged(self, order: Sequence[int]) -> "Board":
        """Return a copy of the board with its cards in a new order.

        `order` lists the old positions in their new order. For example, [2, 0, 1, 3] turns the
        cards A, B, C, D into C, A, B, D.
        """
        moved = {old: new for new, old in enumerate(order)}
        pairs = ((moved[a], moved[b]) for a, b in self.pairs)
        return replace(
            self,
            cards=tuple(self.cards[old] for old in order),
            weights=tuple(tuple(self.weights[a][b] for b in order) for a in order),
            pairs=tuple(sorted((min(pair), max(pair)) for pair in pairs)),
            opening=tuple(moved[old] for old in self.opening),
        )
