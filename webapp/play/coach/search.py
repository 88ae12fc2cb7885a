"""A card-by-card search for the sets of weapons that a board's unseen cards could be.

A set must have the known number of cards with each sub and each special. Random sampling will not
do for boards on which no card can be stranded, because too few random sets make one. Here each card
that is added rules out the weapons that cannot share a board with it. Sets of weapons are bit masks
over the list of candidate cards.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple, TypeVar

from webapp.game.roster import SLOTS, Card, Slot, Weapon

T = TypeVar("T")
PartKey = tuple[Slot, str]
Guess = tuple[tuple[Card, ...], float]  # a set of unseen cards, and its weight


class _Partial(NamedTuple):
    cards: tuple[Card, ...]  # the seen ones first
    allowed: int  # the weapons that may still join
    lacking: dict[PartKey, int]
    odd: tuple[Card, ...] = ()  # one card of each group of odd size


class Search:
    def __init__(
        self,
        pool: Sequence[Card],
        tallies: Mapping[PartKey, int],
        seen: Sequence[Card],
        grouped: bool,
    ) -> None:
        """Prepare to search the candidate cards in `pool` for sets that complete a board.

        `seen` holds the board's known cards, and `tallies` how many of the others have each sub and
        each special. With `grouped`, the board must consist of groups of even size whose cards pair
        with each other and with no other card.
        """
        self._pool, self._grouped = pool, grouped
        self._with_part: dict[PartKey, int] = defaultdict(int)
        for index, card in enumerate(pool):
            for part in zip(SLOTS, card.weapon.kit, strict=True):
                self._with_part[part] |= 1 << index
        self._partners = {card.weapon.key: self._sharing(card) for card in (*pool, *seen)}
        self._start = reduce(self._place, seen, _Partial((), (1 << len(pool)) - 1, dict(tallies)))

    @property
    def possible(self) -> list[Card]:
        """Return the weapons that the seen cards do not rule out."""
        return [self._pool[index] for index in _members(self._start.allowed)]

    def run(self, width: int, rng: random.Random) -> tuple[list[Guess], bool]:
        """Return up to `width` possible sets of unseen cards, and whether that is all of them.

        The sets are in random order, each with a statistical weight. Whenever there are more than
        `width` partial sets, the search goes on with a random sample of them.
        """
        partials, complete = [(self._start, 1.0)], True
        for _ in range(sum(self._start.lacking.values()) // 2):
            steps = [
                ((partial, index, allowed), weight)
                for partial, weight in partials
                for index, allowed in self._choices(partial)
            ]
            complete &= len(steps) <= width
            partials = [(self._add(*step), weight) for step, weight in _thin(steps, width, rng)]
        rng.shuffle(partials)
        seen = len(self._start.cards)
        return [(partial.cards[seen:], weight) for partial, weight in partials], complete

    def _choices(self, partial: _Partial) -> Iterator[tuple[int, int]]:
        """Yield the cards to try adding next to a partly built board, as indices in the pool.

        The board still needs cards with certain subs and specials, and perhaps partners for groups
        of odd size. Only the need with the fewest cards to spare is tried. Each index comes with
        the bit mask of the cards still allowed after it, so that no set is built twice.
        """
        allowed = partial.allowed
        needs = [(self._with_part[part], count) for part, count in partial.lacking.items() if count]
        needs += [(self._partners[card.weapon.key], 1) for card in partial.odd]
        spare, wanted = min(((allowed & mask).bit_count() - count, mask) for mask, count in needs)
        for index in islice(_members(allowed & wanted), max(0, spare + 1)):
            allowed ^= 1 << index
            yield index, allowed

    def _add(self, partial: _Partial, index: int, allowed: int) -> _Partial:
        card, lacking = self._pool[index], dict(partial.lacking)
        parts: tuple[PartKey, ...] = ("sub", card.sub.key), ("special", card.special.key)
        for part in parts:
            lacking[part] -= 1
            if not lacking[part]:
                allowed &= ~self._with_part[part]
        return self._place(_Partial(partial.cards, allowed, lacking, partial.odd), card)

    def _place(self, partial: _Partial, card: Card) -> _Partial:
        """Return the partly built board with `card` added, and with fewer cards allowed to join.

        Cards are ruled out only if the board must consist of separate groups. Then two cards of one
        group must have the same partners, and cards of two groups must share none.
        """
        cards, allowed, lacking, odd = partial
        if self._grouped:
            mine = self._partners[card.weapon.key]
            for other in cards:
                theirs = self._partners[other.weapon.key]
                allowed &= ~(mine ^ theirs if _pair(card.weapon, other.weapon) else mine & theirs)
            others = tuple(other for other in odd if not _pair(card.weapon, other.weapon))
            odd = others if len(others) < len(odd) else (*odd, card)
        return _Partial((*cards, card), allowed, lacking, odd)

    def _sharing(self, card: Card) -> int:
        main, sub, special = (self._with_part[p] for p in zip(SLOTS, card.weapon.kit, strict=True))
        return main | sub | special


def _pair(a: Weapon, b: Weapon) -> bool:
    return a.main == b.main or a.sub == b.sub or a.special == b.special


def _thin(items: list[tuple[T, float]], most: int, rng: random.Random) -> list[tuple[T, float]]:
    """Keep at most `most` weighted items, by systematic resampling, which adds no bias."""
    if len(items) <= most:
        return items
    stride = sum(weight for _, weight in items) / most
    kept, passed = [], rng.random() * stride
    for item, weight in rng.sample(items, len(items)):
        hits, passed = divmod(passed + weight, stride)
        if hits:
            kept.append((item, hits * stride))
    return kept


def _members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
