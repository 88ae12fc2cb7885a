"""Random deals of actual cards, such as "A" and "K", to named hands, such as "me" and "you".

The caller can name cards that a hand must hold, and cards that it must not hold.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import islice
from typing import Generic, TypeVar

import numpy as np

from webapp.core.errors import InputError, TooLarge
from webapp.core.worlds import limits
from webapp.core.worlds.feasibility import NoWorld, starved_hands
from webapp.core.worlds.problem import Ints, whole_number
from webapp.core.worlds.worlds import Seed, Worlds, generator

Card = TypeVar("Card", bound=Hashable)
Hand = TypeVar("Hand", bound=Hashable)

BATCH_CARDS = 200_000  # dealt at once, while looking for deals that pass a test


def deal_hands(
    cards: Iterable[Card],
    sizes: Mapping[Hand, int],
    n: int = 1,
    *,
    never: Mapping[Hand, Iterable[Card]] | None = None,
    known: Mapping[Hand, Iterable[Card]] | None = None,
    where: Callable[[dict[Hand, list[Card]]], object] | None = None,
    seed: Seed = None,
) -> list[dict[Hand, list[Card]]]:
    """Return `n` random deals of `cards`, each a dict of {hand name: list of cards}.

    The cards are dealt as if from a fair shuffle, subject to these arguments:

    - `sizes` maps each hand to its total number of cards.
    - `known` maps a hand to cards that it must hold. These must also be in `cards`, and
      they count towards the hand's size.
    - `never` maps a hand to cards that it must not hold.
    - `where` is called with each deal. If it returns false, that deal is replaced by a
      new one.

    Each hand's cards are in the same order as in `cards`. If `cards` is a set, they are
    sorted. Raises `NoWorld` if no deal satisfies `known` and `never`. Raises `TooLarge`
    if there are too many cards, hands or deals, or if `where` rejects too many deals in a
    row. Raises `InputError` for other bad input.

    >>> deal_hands("AKQJ", {"me": 2, "you": 2}, known={"me": "J"}, never={"you": "A"})
    [{'me': ['A', 'J'], 'you': ['K', 'Q']}]
    """
    n, rng = whole_number(n, "n"), generator(seed)
    if where is not None and not callable(where):
        raise InputError("where must be a function of one deal.", field="where")
    dealer = _Dealer(cards, sizes, never, known)
    size = max(len(dealer.deck), len(dealer.hands))
    if n > (most := limits.NAMED_CARDS // size):
        raise TooLarge("At most %(limit)s deals of this size fit in one answer.", limit=most)
    if where is None or not n:
        return dealer.deal(n, rng)
    deals: list[dict[Hand, list[Card]]] = []
    tried = failures = 0
    while len(deals) < n:
        expected = (n - len(deals)) * (tried + 1) // (len(deals) + 1)
        for deal in dealer.deal(min(expected + 16, BATCH_CARDS // size + 1), rng):
            tried, failures = tried + 1, failures + 1
            if where(deal):
                deals.append(deal)
                failures = 0
            if len(deals) == n:
                break
            if failures == limits.FAILED_DEALS:
                raise TooLarge(
                    "%(limit)s deals in a row failed the test “where”. "
                    "Say more of it with “known” and “never”.",
                    limit=limits.FAILED_DEALS,
                    field="where",
                )
    return deals


class _Dealer(Generic[Card, Hand]):
    """Deals cards to named hands at random, given where some cards must or must not be.

    `sizes` gives each hand's number of cards. `known` maps a hand to cards that it must hold, and
    `never` to cards that it must not.

    The cards that are not in `known` are put in groups, by which hands may not hold them. A deal
    first samples how many cards of each group go to each hand, and then shuffles each group to
    choose the actual cards.
    """

    def __init__(
        self,
        cards: Iterable[Card],
        sizes: Mapping[Hand, int],
        never: Mapping[Hand, Iterable[Card]] | None,
        known: Mapping[Hand, Iterable[Card]] | None,
    ) -> None:
        self.deck = _listed(cards, "cards")
        if isinstance(cards, set | frozenset):  # its order changes from one process to the next
            self.deck.sort(key=_sort_key)
        if not isinstance(sizes, Mapping) or not sizes:
            raise InputError("sizes must map each hand to its number of cards.", field="sizes")
        self.hands = list(sizes)
        self._sizes = [whole_number(size, f"sizes[{hand!r}]") for hand, size in sizes.items()]
        if sum(self._sizes) != len(self.deck):
            raise InputError(
                "The hands hold %(held)s cards, but there are %(cards)s to deal. "
                "Give any that stay undealt a hand of their own.",
                held=sum(self._sizes),
                cards=len(self.deck),
            )
        if len(self.hands) > limits.LINES:
            raise TooLarge("There are more than %(limit)s hands.", limit=limits.LINES)
        barred = [set(cards) for cards in self._by_hand(never, "never")]
        self._holders = self._place(self._by_hand(known, "known"), barred)
        pools: dict[tuple[bool, ...], list[int]] = {}
        for place in np.flatnonzero(self._holders < 0).tolist():
            card = self.deck[place]
            pools.setdefault(tuple([card in cards for cards in barred]), []).append(place)
        self._pools = pools or {(False,) * len(self.hands): []}
        self._lacking = self._sizes - np.bincount(self._holders + 1, minlength=len(sizes) + 1)[1:]
        upper = [[0 if void else None for void in row] for row in zip(*self._pools, strict=True)]
        self._worlds = Worlds(self._lacking, list(map(len, self._pools.values())), upper=upper)

    def deal(self, n: int, rng: np.random.Generator) -> list[dict[Hand, list[Card]]]:
        try:
            worlds = self._worlds.sample(n, seed=rng)
        except NoWorld:
            raise self._shortage() from None
        holders = np.tile(self._holders, (n, 1))
        seats = np.tile(np.arange(len(self.hands)), n)
        for pool, places in enumerate(self._pools.values()):
            takers = np.repeat(seats, worlds[:, :, pool].ravel()).reshape(n, len(places))
            holders[:, places] = rng.permuted(takers, axis=1)
        deck = np.fromiter(self.deck, dtype=object, count=len(self.deck))
        ends = np.cumsum(self._sizes).tolist()
        parts = list(zip(self.hands, map(slice, [0, *ends], ends), strict=True))
        dealt = deck[holders.argsort(axis=1, kind="stable")].tolist()
        return [{hand: cards[part] for hand, part in parts} for cards in dealt]

    def _by_hand(self, given: Mapping[Hand, Iterable[Card]] | None, name: str) -> list[list[Card]]:
        given = {} if given is None else given
        if not isinstance(given, Mapping):
            raise InputError("%(name)s must map hands to cards.", name=name, field=name)
        for hand in given:
            if hand not in self.hands:
                raise InputError(
                    "%(name)s names the hand %(hand)s, which is not in sizes.",
                    name=name,
                    hand=repr(hand),
                    field=name,
                )
        found = []
        has_words = any(isinstance(card, str) and len(card) > 1 for card in self.deck)
        for hand in self.hands:
            cards, label = given.get(hand, ()), f"{name}[{hand!r}]"
            # "QS" would be read as two cards, which `never` would pass over in silence.
            if isinstance(cards, str) and has_words:
                raise InputError("%(name)s must be a list of hashable cards.", name=label)
            found.append(_listed(cards, label))
        return found

    def _place(self, known: list[list[Card]], barred: list[set[Card]]) -> Ints:
        """Return an array that says which hand must hold each card of the deck.

        Each item is a hand's index, or -1 if no particular hand must hold that card.
        `known[i]` lists the cards that hand i must hold, and `barred[i]` the cards that it
        must not hold.

        Raise `NoWorld` in any of these cases:

        - A card is in both `known[i]` and `barred[i]`.
        - `known[i]` has more cards than hand i has room for.
        - `known` needs more copies of a card than the deck has.
        """
        holders = np.full(len(self.deck), -1)
        places: dict[Card, list[int]] = {}
        for place, card in enumerate(self.deck):
            places.setdefault(card, []).append(place)
        for seat, (hand, cards) in enumerate(zip(self.hands, known, strict=True)):
            if len(cards) > self._sizes[seat]:
                raise NoWorld(
                    "No deal fits: %(hand)s has size %(size)s, but %(count)s known cards.",
                    hand=repr(hand),
                    size=self._sizes[seat],
                    count=len(cards),
                )
            for card in cards:
                if card in barred[seat]:
                    raise NoWorld(
                        "No deal fits: %(hand)s is known to hold %(card)s, and never to hold it.",
                        hand=repr(hand),
                        card=repr(card),
                    )
                if not places.get(card):
                    raise NoWorld(
                        "No deal fits: %(hand)s is known to hold %(card)s, "
                        "but cards has no such card left.",
                        hand=repr(hand),
                        card=repr(card),
                    )
                holders[places[card].pop()] = seat
        return holders

    def _shortage(self) -> NoWorld:
        """Return the error that explains why the cards cannot be dealt as the caller required.

        The caller may forbid a hand to hold certain cards. The error names either a card that is
        forbidden to every hand, or a group of hands that need more cards than they are allowed to
        choose from.
        """
        allowed = ~np.array(list(self._pools)).T
        cols = np.array([len(places) for places in self._pools.values()])
        for pool in np.flatnonzero(~allowed.any(axis=0)).tolist():
            card = self.deck[list(self._pools.values())[pool][0]]
            return NoWorld("No deal fits: no hand may hold %(card)s.", card=repr(card))
        group = starved_hands(self._lacking, cols, allowed * cols)
        return NoWorld(
            "No deal fits: the unknown cards of %(hands)s number %(need)s, "
            "but “never” leaves only %(most)s for them.",
            hands=", ".join(repr(self.hands[hand]) for hand in group),
            need=int(self._lacking[group].sum()),
            most=int(cols[allowed[group].any(axis=0)].sum()),
        )


def _listed(cards: Iterable[Card], name: str) -> list[Card]:
    try:
        listed = list(islice(cards, limits.STEPPED_CARDS + 1))
        set(listed)
    except TypeError:
        raise InputError("%(name)s must be a list of hashable cards.", name=name) from None
    if len(listed) > limits.STEPPED_CARDS:
        raise TooLarge("There are more than %(limit)s cards.", limit=limits.STEPPED_CARDS)
    return listed


def _sort_key(card: object) -> tuple[float, str]:
    """Make a key for sorting cards of any type into the same order in every process.

    Numbers sort by value, and other cards by their `repr`. A frozenset's members are sorted first,
    since their order can differ between processes.
    """
    if isinstance(card, frozenset | tuple):
        members = list(map(_sort_key, card))
        return 0, repr(members if isinstance(card, tuple) else sorted(members))
    return card if isinstance(card, int | float) else 0, repr(card)
