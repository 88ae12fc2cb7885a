import doctest
import json
import random
from itertools import combinations, permutations
from pathlib import Path

import pytest

from tests.core import seating_reference as reference
from webapp.core.errors import InputError
from webapp.core.seating import Field, Table, Weights, policies, price, rebalance


def data(first=None, **changes):
    blinds = {"last_sb_seat": 1, "last_bb_seat": 2}
    tables = [
        {"table": 1, **blinds, "players": {"1": "A", "2": "B", "3": "C", "4": "D"}} | (first or {}),
        {"table": 2, **blinds, "players": {"1": "E", "3": "F"}},
    ]
    return {"seats_per_table": 4, "tables": tables, "locked": []} | changes


def test_positions_follow_the_dead_button_rule_at_every_six_seat_table():
    for small, big in permutations(range(1, 7), 2):
        for size in range(7):
            for seats in combinations(range(1, 7), size):
                found = Table(1, dict.fromkeys(seats, ""), small, big).positions()
                expected = reference.positions(seats, small, big, 6)
                assert {seat: position[:2] for seat, position in found.items()} == expected


def test_everyone_posts_the_big_blind_after_as_many_hands_as_b_says():
    table = Table(1, dict.fromkeys([1, 4, 5, 8], ""), 3, 6)
    due = sorted(table.players, key=lambda seat: table.positions()[seat].b)
    for seat in due:
        assert table.next_hand().big_blind == seat
        table = table.after_hand()


def test_heads_up_the_button_posts_the_small_blind():
    assert Table(1, {2: "A", 6: "B"}, 1, 2).next_hand() == (2, 2, 6)


def test_a_field_survives_json():
    given = reference.random_field(random.Random(1), 4, 9, 0.2) | {"stacks": {}}
    given["stacks"] = dict.fromkeys(given["moves"], 1500)
    assert json.loads(json.dumps(Field.from_dict(given).to_dict())) == given


@pytest.mark.parametrize("players", [0, 1, 2, 9, 10, 28])
def test_a_draw_is_balanced(players):
    field = Field.draw(map(str, range(players)), 9, seed=1)
    assert field.size == players
    assert field.balanced


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (data({"players": {"1": "E"}}), "E is seated twice: at table 1 and at table 2"),
        (data({"players": {"1": "A", "01": "B"}}), "A and B cannot both have seat 1 at table 1"),
        (data({"players": {"5": "A"}}), "Table 1 has no seat 5 for A"),
        (data({"players": {"0": "A"}}), "Table 1 has no seat 0 for A"),
        (data({"players": {"x": "A"}}), "Table 1 has no seat x for A"),
        (data({"players": {"1": None}}), "must be text, not None"),
        (data({"players": ["A"]}), "tables[1].players” must be an object"),
        (data({"table": 2}), "Table 2 is listed twice"),
        (data({"last_bb_seat": 9}), "Table 1 has no seat 9 for a blind"),
        (data({"last_bb_seat": 1}), "Table 1 has both blinds in one seat"),
        (data({"last_bb_seat": None}), "tables[1].last_bb_seat"),
        (data({"server": []}), "server of table 1"),
        (data(locked=["Z"]), "Z has no seat"),
        (data(locked="A"), "“locked” must be a list"),
        (data(moves={"A": -1}), "moves[A]"),
        (data(stacks={"A": float("nan")}), "stack of A"),
        (data(seats_per_table=1), "from 2 to 23 seats"),
        (data(tables=None), "“tables” must be a list"),
        ([], "must be an object"),
    ],
)
def test_a_bad_field_is_refused_by_name(given, message):
    with pytest.raises(InputError) as refusal:
        Field.from_dict(given)
    assert message in str(refusal.value)


@pytest.mark.parametrize("value", [-1, float("nan"), float("inf"), "3", None])
def test_a_bad_weight_is_refused_by_name(value):
    with pytest.raises(InputError, match="“blinds” must be a number from 0"):
        Weights(blinds=value)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"policy": "best"}, "no policy “best”"), ({"weights": "x"}, "presets: default")],
)
def test_unknown_choices_are_refused_with_the_known_ones(options, message):
    with pytest.raises(InputError, match=message):
        rebalance(Field.from_dict(data()), **options)


def test_too_many_locks_at_one_table_name_it():
    with pytest.raises(InputError, match="table 1 has 4 locked players, but must go down to 3"):
        rebalance(Field.from_dict(data(locked=list("ABCD"))))


def test_applying_counts_the_move_and_works_only_once():
    field = Field.from_dict(data())
    (move,) = rebalance(field, "tda").moves
    after = field.apply([move])
    assert (after.seat_of("C"), after.moves) == ((2, 2), {"C": 1})
    assert field.to_dict() == data()
    with pytest.raises(InputError, match="C is not at table 1, seat 3"):
        after.apply([move])


def test_a_changed_plan_is_priced_term_by_term():
    field = Field.from_dict(data({"server": "x"}, moves={"D": 2}))
    plan = price(field, [("D", 2, 2)])
    (move,) = plan.moves
    assert (move.before[:2], move.after[:2], move.reason) == ((1, 1), (2, 2), "balance")
    assert move.terms == (1, 3, 8, 1, 2, 0)
    assert (plan.cost, plan.exact) == (15, False)


@pytest.mark.parametrize(
    ("routes", "message"),
    [
        ([("A", 2, 1)], "E and A cannot both have seat 1 at table 2"),
        ([("A", 2, 2), ("C", 2, 2)], "A and C cannot both"),
        ([("A", 2, 2), ("A", 2, 4)], "A would move twice"),
        ([("E", 2, 2)], "E is already at table 2"),
        ([("A", 2, 5)], "Table 2 has no seat 5"),
        ([("A", 3, 1)], "no table 3"),
        ([("B", 2, 2)], "B is locked"),
        ([("Z", 2, 2)], "Z has no seat"),
    ],
)
def test_an_illegal_change_is_refused(routes, message):
    with pytest.raises(InputError, match=message):
        price(Field.from_dict(data(locked=["B"])), routes)


def test_a_late_entry_can_open_a_table_and_a_bust_lifts_a_lock():
    field = Field.from_dict(data(locked=["B"])).with_player("G", 3, 1).without("B")
    assert (field.seat_of("G"), field.locked) == ((3, 1), frozenset())


def test_the_examples_in_the_manual_and_the_docstring_run():
    manual = Path(__file__).parents[2] / "docs/seating.md"
    for result in (
        doctest.testfile(str(manual), module_relative=False, encoding="utf-8"),
        doctest.testmod(policies),
    ):
        assert result.attempted
        assert not result.failed
