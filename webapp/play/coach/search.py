"""Searches for the sets of weapons that a board's unseen cards could be, for the coach's odds.

A set must match what the player is told: how many unseen cards have each sub and each special. On
some boards it must also fit a guarantee of the deal, that no choice of pairs can leave a card
without a partner. Too few random sets fit that guarantee for plain sampling to work. So this search
builds each set one card at a time, and after each card rules out the weapons that no longer fit.

Sets of weapons are bit masks over the list of candidate cards.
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
        """Set up a search for the sets of weapons that a board's unseen cards could be.

        `pool` lists the cards that could be among the unseen ones, and `seen` the cards that the
        player has seen. `tallies` says how many unseen cards have each sub and each special.

        Set `grouped` if the board was dealt in groups of even size, where two cards pair exactly
        when they are in the same group. On such a board, no choice of pairs can leave a card
        without a partner.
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
        """Return the candidate weapons that could still be among the board's unseen cards.

        Usually these are all the candidates. But some boards are dealt as groups of cards that all
        pair with each other and with no other card. For those, a candidate is left out if it would
        break that pattern when added to the cards already seen.
        """
        return [self._pool[index] for index in _members(self._start.allowed)]

    def run(self, width: int, rng: random.Random) -> tuple[list[Guess], bool]:
        """Search for sets of weapons that could be the board's unseen cards, given what is known.

        Return a list of up to `width` (set, statistical weight) pairs in random order, and whether
        the list is complete. The sets are built up one card at a time. Whenever there are more than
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
        """Yield the cards to try next in a backtracking search for what a board's unseen cards are.

        `partial` holds the cards chosen so far and what they still lack: more cards with a certain
        sub or special, or a partner for a card that has none. To keep the search small, this picks
        the need that has the fewest spare candidates, and yields only cards that help to meet it.

        Each item is (the card's index among the candidates, a bit mask of the candidates that may
        be added after it). The mask leaves out cards already tried, so that no set of cards is
        built twice.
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
