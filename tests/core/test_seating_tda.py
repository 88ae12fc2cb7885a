"""Rule 11-A of the Poker TDA, against a dealer who plays the hands out."""

import random
from itertools import combinations, islice

import pytest

from tests.core import seating_reference as reference
from webapp.core.errors import InputError
from webapp.core.seating import Field, Table, price, rebalance


def room(*empty):
    def table(number, without):
        return Table(number, {s: f"T{number}S{s}" for s in range(1, 10) if s not in without}, 3, 4)

    return Field(9, (table(1, ()), table(2, empty)))


@pytest.mark.parametrize(
    ("empty", "seat", "stays", "b"),
    [((4, 8), 4, True, 0), ((3, 4), 4, True, 0), ((4, 5), 5, False, 0), ((3, 8), 8, False, 3)],
)
def test_the_mover_posts_a_single_big_blind_unless_another_seat_is_next(empty, seat, stays, b):
    (move,) = rebalance(room(*empty), "tda").moves
    assert (move.player, move.to_seat) == ("T1S5", seat)
    assert (move.big_blind_stays, move.after.b, move.waits) == (stays, b, False)


def test_after_a_single_big_blind_the_mover_posts_the_small_and_nobody_skips():
    field = room(4, 8)
    field = Field.from_dict(field.apply(rebalance(field, "tda").moves).to_dict())
    table, hands = field.table(2), []
    for _ in range(3):
        hands.append(table.next_hand())
        table = table.after_hand()
    assert hands == [(3, None, 4), (3, 4, 5), (4, 5, 6)]
    assert field.with_blinds(2, 3, 4).table(2).next_hand() == (3, 4, 5)


def test_moves_of_ones_own_post_the_small_blind_unless_asked():
    route = [("T1S5", 2, 4)]
    assert price(room(4, 8), route).moves[0].after == (7, 7, True)
    assert price(room(4, 8), route, single_big_blind=True).moves[0].after == (7, 0, True)


def test_a_big_blind_stays_or_does_not():
    data = room().to_dict()
    data["tables"][0]["big_blind_stays"] = "no"
    with pytest.raises(InputError, match="big_blind_stays” must be true or false"):
        Field.from_dict(data)


def soonest(table, count):
    """The least wait for the big blind that any choice of seats gives `count` newcomers."""
    totals = []
    for seats in combinations(table.empty_seats(9), count):
        seating = {*table.players, *seats}, table.last_sb_seat, table.last_bb_seat, 9
        single = table.last_bb_seat in seats
        totals.append(sum(reference.hands_to_big_blind(s, *seating, single) for s in seats))
    return min(totals)


def test_movers_get_the_worst_seats_there_are_and_the_hands_go_as_the_plan_says():
    rng = random.Random(3)
    singles = others = 0
    for seed in range(500):
        field = Field.from_dict(reference.random_field(rng, rng.randint(2, 5), 9))
        moves = rebalance(field, "tda", seed).moves
        after = field.apply(moves)
        balancing = [move for move in moves if move.reason == "balance"]
        for move in balancing:
            assert move.before.b < sum(other.from_table == move.from_table for other in moves)
        for number in {move.to_table for move in moves}:
            old, table = field.table(number), after.table(number)
            if table.size < 3:
                continue
            arrivals = [move for move in moves if move.to_table == number]
            seats = [move.to_seat for move in balancing if move.to_table == number]
            single = old.last_bb_seat in seats
            singles, others = singles + single, others + (not single)
            seating = set(table.players), old.last_sb_seat, old.last_bb_seat, 9, single
            hands = list(islice(reference.deal(*seating), table.size + 1))
            if len(seats) == len(arrivals):
                assert sum(move.after.b for move in arrivals) == soonest(old, len(seats))
            assert hands[0][1] not in seats
            for move in arrivals:
                assert hands[move.after.b][0] == move.to_seat
                assert move.waits == (move.to_seat not in hands[0][2])
                assert move.after.blind == (move.to_seat in hands[0][:2])
            for big, small, acting in hands:
                hand, positions = table.next_hand(), table.positions()
                assert hand.big_blind == big
                assert (hand.small_blind if hand.small_blind in positions else None) == small
                assert [positions[seat].p for seat in acting[::-1]] == list(range(len(acting)))
                table = table.after_hand()
    assert min(singles, others) > 30
