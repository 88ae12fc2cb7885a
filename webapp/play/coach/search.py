"""Searches for the sets of cards that could be a board's unseen cards.

The coach computes its odds from these sets. The player is told how many unseen cards
have each sub and each special, and every set must match those counts.

Some boards are also dealt so that no choice of pairs can leave a card without a
partner. Very few random sets have that property, so picking sets at random would not
work. Instead, the search builds each set one card at a time. After each card, it rules
out the cards that no longer fit.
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
        """Set up a search for the sets of cards that could be a board's unseen cards.

        `pool` lists the cards to choose from. `seen` lists the cards that the player has seen.
        `tallies` says how many unseen cards have each sub and each special.

        Some boards consist of groups, each with an even number of cards. Two cards pair exactly
        when they are in the same group. Set `grouped` for such a board.
        """
        # An int that stands for a set of cards is a bit mask over `pool`.
        self._pool, self._grouped = pool, grouped
        self._with_part: dict[PartKey, int] = defaultdict(int)
        for index, card in enumerate(pool):
            for part in zip(SLOTS, card.weapon.kit, strict=True):
                self._with_part[part] |= 1 << index
        self._partners = {card.weapon.key: self._sharing(card) for card in (*pool, *seen)}
        self._start = reduce(self._place, seen, _Partial((), (1 << len(pool)) - 1, dict(tallies)))

    @property
    def possible(self) -> list[Card]:
        """Return the cards in `pool` that are not ruled out by the cards already seen.

        `pool` and `grouped` are arguments of the constructor. If `grouped` is false, nothing is
        ruled out. If it is true, the board consists of groups, and two cards pair exactly when
        they are in the same group. A card is then ruled out if it would pair with only part of
        a group, or with cards of two groups.
        """
        return [self._pool[index] for index in _members(self._start.allowed)]

    def run(self, width: int, rng: random.Random) -> tuple[list[Guess], bool]:
        """Search for the sets of cards that could be the board's unseen cards.

        Return `(guesses, complete)`. `guesses` is a list of up to `width` (cards, weight) pairs
        in random order. If `complete` is true, it holds every possible set, each with weight 1.

        The sets are built one card at a time. Whenever there are more than `width` unfinished
        sets, the search keeps only a random sample, and `complete` becomes false. The weights
        then correct for the sampling, so use them in any average over the sets.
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
        """Yield the cards to try next in `partial`, an unfinished guess at a board's cards.

        The guess still has requirements to meet, such as "two more cards with this sub" or "a
        partner for this card". This method picks one requirement, and yields only cards that
        help to meet it.

        Each item is `(index, allowed)`. `index` is the card's position in the `pool` given to
        the constructor. `allowed` is a bit mask over `pool` of the cards that may be added
        later. It excludes the cards yielded so far, so that no set of cards is built twice.
        """
        allowed = partial.allowed
        needs = [(self._with_part[part], count) for part, count in partial.lacking.items() if count]
        needs += [(self._partners[card.weapon.key], 1) for card in partial.odd]
        # Picking the requirement with the fewest cards to spare keeps the search small.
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
        """Return a copy of `partial`, an unfinished guess at a board's cards, with `card` added.

        The guess also records which cards may still be added. Some boards are dealt in groups, so
        that two cards pair exactly when they are in the same group. For such a board, this method
        also rules out the cards that would pair with only part of a group, or with cards of two
        groups.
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
    """Reduce a list of (item, weight) pairs to a random sample of at most `most` pairs.

    It uses systematic resampling. The kept items get new weights, so that each item's expected
    weight is unchanged and no bias is added.
    """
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
