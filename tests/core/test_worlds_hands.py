"""`deal_hands` against every order of the deck."""

import itertools
from collections import Counter

import pytest

from tests.core.worlds_reference import p_value
from webapp.core.errors import InputError, TooLarge
from webapp.core.worlds import NoWorld, deal_hands, limits

SIZES = {"N": 3, "E": 2, "S": 2}


def shuffled(cards, never=None, known=None, where=None):
    """Known cards are laid down first, and the rest are dealt in every order."""
    known, never = known or {}, never or {}
    rest = Counter(cards) - Counter(itertools.chain(*known.values()))
    for order in map(iter, itertools.permutations(rest.elements())):
        deal = {
            hand: [*itertools.islice(itertools.chain(known.get(hand, ()), order), size)]
            for hand, size in SIZES.items()
        }
        if not any(set(deal[hand]) & set(never[hand]) for hand in never):
            yield from filter(where, [deal])


def tally(deals):
    return Counter(tuple("".join(sorted(deal[hand])) for hand in SIZES) for deal in deals)


@pytest.mark.parametrize("cards", ["ABCDEFG", "AAABBCD"])
@pytest.mark.parametrize(
    "facts",
    [
        {},
        {"never": {"N": "CD", "E": "A"}},
        {"known": {"E": "A", "N": "B"}},
        {"never": {"S": "AZ"}, "known": {"N": "A"}, "where": lambda deal: "B" in deal["E"]},
    ],
)
def test_deals_follow_a_real_shuffle(cards, facts):
    truth = tally(shuffled(cards, **facts))
    seen = tally(deal_hands(cards, SIZES, 6_000, **facts, seed=1))
    assert seen.total() == 6_000 and set(seen) <= set(truth)
    chances = [ways / truth.total() for ways in truth.values()]
    assert p_value([seen[deal] for deal in truth], chances) > 1e-4


def test_any_hashable_is_a_card_or_a_hand_and_a_seed_repeats():
    cards = [(1, "a"), (1, "b"), None, 7, frozenset()]
    deals = deal_hands(iter(cards), {0: 2, (1, 2): 3, None: 0}, 20, seed=5)
    assert deals == deal_hands(cards, {0: 2, (1, 2): 3, None: 0}, 20, seed=5)
    assert all(Counter(itertools.chain(*deal.values())) == Counter(cards) for deal in deals)


def test_nothing_may_be_left_to_deal():
    assert deal_hands("AB", {"N": 2}, known={"N": "BA"}) == [{"N": ["A", "B"]}]
    assert deal_hands([], {"N": 0}, 2) == [{"N": []}] * 2
    assert deal_hands("AB", {"N": 2}, 0, where=bool) == []


@pytest.mark.parametrize(
    ("changes", "kind", "cause"),
    [
        ({"sizes": {"N": 2}}, InputError, "hold 2 cards, but there are 4"),
        ({"sizes": [2, 2]}, InputError, "sizes must map"),
        ({"sizes": {"N": 5, "S": -1}}, InputError, r"sizes\['S'\] must not be negative"),
        ({"cards": [[1], [2]]}, InputError, "hashable"),
        ({"cards": itertools.count()}, TooLarge, "more than 100000 cards"),
        ({"n": 10**9}, TooLarge, "At most 12500000 deals"),
        ({"where": True}, InputError, "where must be a function"),
        ({"never": {"X": []}}, InputError, "never names the hand 'X'"),
        ({"never": ["QS"]}, InputError, "never must map"),
        ({"never": {"N": "QS"}}, InputError, r"never\['N'\] must be a list"),
        ({"known": {"N": ["QS", "KS"]}}, NoWorld, "'N' has size 1, but 2 known"),
        ({"known": {"N": ["2C"]}}, NoWorld, "'2C', but cards has no such card"),
        ({"known": {"N": ["QS"], "E": ["QS"]}}, NoWorld, "'E' is known to hold 'QS', but"),
        ({"known": {"N": ["QS"]}, "never": {"N": ["QS"]}}, NoWorld, "and never to hold it"),
        ({"never": dict.fromkeys("NES", ("AS",))}, NoWorld, "no hand may hold 'AS'"),
        ({"never": dict.fromkeys("NS", ("AS", "KS"))}, NoWorld, "'N', 'S' number 3, .* only 2"),
    ],
)
def test_a_refusal_names_its_cause(changes, kind, cause):
    given = {"cards": ["AS", "KS", "QS", "JS"], "sizes": {"N": 1, "E": 1, "S": 2}}
    with pytest.raises(kind, match=cause):
        deal_hands(**given | changes)


def test_a_test_that_nothing_passes_is_given_up_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "FAILED_DEALS", 500)
    tried = []
    with pytest.raises(TooLarge, match="500 deals in a row"):
        deal_hands("ABCDEFG", SIZES, 3, where=tried.append)
    assert len(tried) == 500


def test_a_set_of_cards_deals_as_its_sorted_list_does_whatever_the_process():
    cards, sizes = [rank + suit for rank in "2345AJKQ" for suit in "CDHS"], {"N": 16, "S": 16}
    for listed in cards, list(range(-16, 16)):
        assert deal_hands(set(listed), sizes, 3, seed=1) == deal_hands(listed, sizes, 3, seed=1)
