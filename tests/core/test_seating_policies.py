import json
import math
import random
import subprocess
import sys
from pathlib import Path
from statistics import fmean

import pytest

from tests.core import seating_reference as reference
from webapp.core.errors import InputError
from webapp.core.seating import POLICIES, PRESETS, Field, Table, by_assignment, outline, rebalance
from webapp.core.seating.simulation import sample_field, simulate

ROOT = Path(__file__).parents[2]
CASES = json.loads((ROOT / "tests/cases/seating.json").read_text(encoding="utf-8"))["cases"]
DEFAULT = 1, 3, 4, 1, 2


def checked(field, plan):
    """The field after the plan, once every guarantee but the number of moves is checked."""
    after = field.apply(plan.moves)
    sizes = [table.size for table in after.tables]
    assert sorted(after.players) == sorted(field.players)
    assert len(sizes) == math.ceil(field.size / field.seats_per_table)
    assert max(sizes, default=0) - min(sizes, default=0) <= 1
    moved = {p for p in field.players if field.seat_of(p) != after.seat_of(p)}
    assert sorted(moved) == sorted(move.player for move in plan.moves)
    assert not moved & field.locked
    assert all(move.from_table != move.to_table for move in plan.moves)
    assert rebalance(after).moves == []
    return after


def reference_cost(data, plan, weights=DEFAULT):
    single = [move.to_table for move in plan.moves if move.big_blind_stays]
    return reference.cost(data, [move[1:5] for move in plan.moves], weights, single)


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_every_policy_meets_the_expected_values(case, policy):
    field, expect = Field.from_dict(case["field"]), case["expect"]
    if "error" in expect:
        with pytest.raises(InputError, match="locks conflict: tables 1, 2"):
            rebalance(field, policy)
        assert field.to_dict() == case["field"]
        return
    plan = rebalance(field, policy, seed=1)
    after = checked(field, plan)
    assert len(plan.moves) == expect["min_moves"]
    assert sorted(table.size for table in after.tables) == expect["sizes_sorted"]
    for seat in expect.get("after", []):
        assert after.table(seat["table"]).positions()[seat["seat"]][:2] == (seat["p"], seat["b"])
    if policy == "fair":
        assert (plan.cost, plan.exact) == (expect["optimal_cost"], True)
    if policy == "tda" and (moves := expect.get("tda_moves_player_table_seat")):
        assert [[move.player, move.to_table, move.to_seat] for move in plan.moves] == moves


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("lock_share", [0, 0.1, 0.6])
def test_every_policy_balances_in_the_fewest_moves_or_refuses_the_locks(policy, lock_share):
    rng = random.Random(1)
    for seed in range(150):
        data = reference.random_field(rng, rng.randint(1, 6), rng.randint(2, 10), lock_share)
        field, fewest = Field.from_dict(data), reference.shortest_outcomes(data)[0]
        if fewest is None:
            with pytest.raises(InputError, match="locks conflict"):
                rebalance(field, policy)
            continue
        plan = rebalance(field, policy, seed, time_limit=0)
        checked(field, plan)
        assert len(plan.moves) == fewest
        assert plan.cost == reference_cost(data, plan)


@pytest.mark.parametrize("lock_share", [0, 0.2])
def test_fair_finds_the_brute_force_optimum_and_claims_it_only_when_true(lock_share):
    rng = random.Random(2)
    solved = unproven = 0
    while solved < 150:
        data = reference.random_field(rng, rng.randint(2, 5), rng.randint(3, 6), lock_share)
        if reference.shortest_outcomes(data)[0] not in (1, 2, 3):
            continue
        solved += 1
        weights = [rng.choice([0, 0.5, 1, 3, 20]) for _ in range(5)]
        field, best = Field.from_dict(data), reference.least_cost(data, weights)
        plan = rebalance(field, weights=weights)
        checked(field, plan)
        assert (plan.cost, plan.exact) == (best, True)
        for rough in (
            rebalance(field, weights=weights, time_limit=0),
            rebalance(field, weights=weights, within=outline(field, "fair", solved)),
            rebalance(field, "tda", solved, weights=weights),
        ):
            if any(move.big_blind_stays for move in rough.moves):
                continue  # a position that the house rule does not offer
            assert rough.cost == best if rough.exact else rough.cost >= best
            unproven += rough.cost > best
    assert unproven


def test_locks_can_make_a_larger_table_the_cheaper_one_to_break():
    def table(number, size):
        return Table(number, {seat: f"T{number}S{seat}" for seat in range(1, size + 1)})

    tables = table(1, 1), table(2, 1), table(3, 5), table(4, 4)
    moved_often = dict.fromkeys(tables[3].players.values(), 9)
    field = Field(5, tables, frozenset({"T1S1", "T2S1"}), moved_often)
    plan = rebalance(field)
    assert (plan.broken, plan.exact) == ([3], True)
    assert plan.cost == reference.least_cost(field.to_dict(), DEFAULT)


@pytest.mark.parametrize("policy", POLICIES)
def test_an_outline_names_the_tables_of_the_plan_whatever_the_blinds(policy):
    rng = random.Random(4)
    for seed in range(25):
        field = Field.from_dict(reference.random_field(rng, 5, 6))
        concerned = outline(field, policy, seed)
        for number in concerned.tables:
            field = field.with_blinds(number, *rng.sample(range(1, 7), 2))
        assert outline(field, policy, seed) == concerned
        plan = rebalance(field, policy, seed, within=concerned)
        checked(field, plan)
        assert plan.broken == concerned.broken
        touched = {number for move in plan.moves for number in (move.from_table, move.to_table)}
        assert sorted(touched) == concerned.tables


def test_an_outline_of_other_seats_is_refused():
    field = sample_field(27, 9, seed=1)
    with pytest.raises(InputError, match="seats have changed"):
        rebalance(field.without("1", "2"), within=outline(field))


@pytest.mark.parametrize("policy", POLICIES)
def test_a_seed_repeats_its_plan(policy):
    field = sample_field(60, 9, seed=5).without(*map(str, range(1, 20)))
    first, second = (rebalance(field, policy, 7, weights="button-pull") for _ in range(2))
    assert first == second


def test_a_problem_cut_into_batches_still_takes_the_fewest_moves(monkeypatch):
    monkeypatch.setattr(by_assignment, "BATCH_SIDE", 30)
    rng = random.Random(6)
    for seed in range(30):
        field = Field.from_dict(reference.random_field(rng, 40, 9, rng.choice([0, 0.02])))
        plan = rebalance(field, seed=seed, time_limit=0)
        checked(field, plan)
        assert len(plan.moves) == len(rebalance(field, "greedy").moves)
        assert not plan.exact


def test_twenty_thousand_players_at_half_empty_tables_are_balanced():
    field = Field.from_dict(reference.random_field(random.Random(5), 3400, 9, 0.001))
    assert field.size > 20_000
    checked(field, rebalance(field, seed=1))


def test_over_whole_tournaments_fair_keeps_the_blinds_in_about_as_many_moves():
    tda, fair = ([simulate(policy, seed) for seed in range(6)] for policy in ("tda", "fair"))
    assert fmean(run.blind_change for run in fair) < fmean(run.blind_change for run in tda) / 2
    assert fmean(run.moves for run in fair) == pytest.approx(fmean(r.moves for r in tda), rel=0.1)


def is_short(field, move):
    return field.stacks[move.player] < fmean(field.stacks.values()) / 2


@pytest.mark.parametrize(
    ("preset", "wanted"),
    [
        ("even-moves", lambda field, move: field.moves[move.player] == 0),
        ("fair-blinds", lambda field, move: move.before.b == move.after.b),
        ("few-hops", lambda f, m: f.table(m.from_table).server == f.table(m.to_table).server),
        ("button-pull", lambda field, move: move.after.p in (0, 1)),
        ("blinds-pull", lambda field, move: move.after.blind),
        ("short-stacks", lambda field, move: is_short(field, move) and move.after.blind),
    ],
)
def test_each_preset_makes_more_of_its_own_kind_of_move(preset, wanted):
    rng = random.Random(8)
    counts = dict.fromkeys([preset, "default"], 0)
    for seed in range(60):
        data = reference.random_field(rng, 6, 9)
        stacks = {player: rng.randint(1, 100) for player in data["moves"]}
        field = Field.from_dict(data | {"stacks": stacks})
        for name in counts:
            plan = rebalance(field, seed=seed, weights=PRESETS[name], time_limit=0)
            counts[name] += sum(wanted(field, move) for move in plan.moves)
    assert counts[preset] > counts["default"]


def test_scipy_is_loaded_only_by_a_fair_solve():
    script = """
import sys
from webapp.core.seating import Field, rebalance
field = Field.draw("abcdefghij", 9).without("a")
rebalance(field, "tda")
assert "scipy" not in sys.modules
rebalance(field, "fair")
assert "scipy" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
