"""Each method follows its law. The tests are seeded, and shown to reject a biased method."""

import functools
from fractions import Fraction

import numpy as np
import pytest

from tests.core.worlds_reference import (
    CASES,
    cell_law,
    exact_law,
    fits,
    known,
    p_value,
    with_facts,
    world_p_value,
)
from webapp.core.worlds import EXACT_METHODS, METHODS, Worlds, shuffling
from webapp.core.worlds.law import Law
from webapp.core.worlds.plan import CountingPlan
from webapp.core.worlds.problem import read_problem
from webapp.core.worlds.rejection import Rejection
from webapp.core.worlds.tables import Tables

PASS, REJECT = 1e-4, 1e-9
SMALL = [name for name, case in CASES.items() if "dealing_vs_uniform" in case.get("tv", ())]
LARGE = [name for name, case in CASES.items() if "marginals" in case and "tv" not in case]


@functools.cache
def law_of(name, method):
    return exact_law(method, *known(CASES[name]))


def drawn_by(sampler, rows, cols, n=30_000):
    out = np.empty((n, len(rows), len(cols)), dtype=np.int16)
    sampler(out, np.random.default_rng(1))
    return out


@pytest.mark.parametrize("name", SMALL)
def test_the_reference_laws_equal_the_case_file(name):
    for pair, distance in CASES[name]["tv"].items():
        first, second = (law_of(name, method) for method in pair.split("_vs_"))
        assert sum(abs(first.get(w, 0) - second[w]) for w in second) / 2 == Fraction(distance)
    for marginal in CASES[name]["marginals"]:
        for method in METHODS:
            expected = [Fraction(chance) for chance in marginal[method]]
            assert cell_law(law_of(name, method), marginal["cell"], len(expected)) == expected


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", SMALL)
def test_each_method_follows_its_law(name, method):
    samples = Worlds(*known(CASES[name])).sample(20_000, method, seed=1)
    assert world_p_value(samples, law_of(name, method)) > PASS


@pytest.mark.parametrize("method", METHODS)
def test_the_same_test_rejects_every_other_law(method):
    name = "small_3-7-2_x_2-5-5"
    samples = Worlds(*known(CASES[name])).sample(20_000, method, seed=1)
    for other in set(METHODS) - {method}:
        assert world_p_value(samples, law_of(name, other)) < REJECT


@pytest.mark.parametrize("method", EXACT_METHODS)
@pytest.mark.parametrize("name", ["small_bounded", "void_diagonal"])
def test_the_exact_laws_hold_under_bounds(name, method):
    samples = Worlds(*known(CASES[name])).sample(20_000, method, seed=1)
    assert world_p_value(samples, law_of(name, method)) > PASS


ROWS, COLS = [1, 4, 2, 3], [2, 1, 3, 2, 2]
LOWER = [[0] * 5, [1, 0, 0, 0, 0], [0] * 5, [0] * 5]
UPPER = [[9] * 5, [9] * 5, [9] * 5, [9, 0, 9, 9, 9]]
STOCK = [[2, 1, 3, 1, 4], [5, 1, 2, 2, 1], [1, 3, 1, 0, 2], [2, 2, 4, 1, 1]]


@functools.cache
def mixed_law(method, stocked=False):
    stock = STOCK if stocked else None
    problem = read_problem(ROWS, COLS, LOWER, UPPER, stock)
    return Law.of(problem, method == "uniform"), exact_law(method, ROWS, COLS, LOWER, UPPER, stock)


@pytest.mark.parametrize("method", EXACT_METHODS)
def test_sorted_states_give_each_hand_its_own_cards(method):
    law, expected = mixed_law(method)
    tables = Tables(CountingPlan(law, [0, 1, 2, 3, 4], sorted_from=2, entries=0))
    assert world_p_value(drawn_by(tables.sample, ROWS, COLS), expected) > PASS


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("tail_entries", [0, 350])
@pytest.mark.parametrize("kind", [("uniform",), ("shuffle",), ("shuffle", True)])
def test_rejection_is_exact_with_any_tail(kind, tail_entries, transposed):
    law, expected = mixed_law(*kind)
    rejection = Rejection(law.transpose() if transposed else law, tail_entries)
    assert rejection.acceptance < 0.9
    assert world_p_value(drawn_by(rejection.sample, ROWS, COLS), expected) > PASS


@pytest.mark.parametrize("cards_per_cell", [0, 100])
def test_both_ways_to_shuffle_without_tables_are_exact(cards_per_cell, monkeypatch):
    monkeypatch.setattr(shuffling, "CARDS_PER_CELL", cards_per_cell)
    sampler = functools.partial(
        shuffling.shuffle_until_fit, read_problem(ROWS, COLS, LOWER, UPPER, None)
    )
    assert world_p_value(drawn_by(sampler, ROWS, COLS), mixed_law("shuffle")[1]) > PASS


def test_a_stock_weighs_cells_by_k_choose_x():
    samples = Worlds(ROWS, COLS, LOWER, UPPER, stock=STOCK).sample(30_000, seed=1)
    assert world_p_value(samples, mixed_law("shuffle", True)[1]) > PASS


@pytest.mark.parametrize("method", EXACT_METHODS)
@pytest.mark.parametrize("name", LARGE)
def test_real_sizes_follow_the_chances_in_the_case_file(name, method):
    samples = Worlds(*known(CASES[name])).sample(20_000, method, seed=1)
    assert fits(samples, *known(CASES[name]))
    for marginal in CASES[name]["marginals"]:
        hand, rank = marginal["cell"]
        seen = np.bincount(samples[:, hand, rank], minlength=len(marginal[method]))
        assert p_value(seen, [Fraction(chance) for chance in marginal[method]]) > PASS


def test_rejection_among_seven_hands_agrees_with_the_tables_in_every_cell():
    case = known(CASES["dal7_bounded"])
    table = Worlds(*case).chances("uniform").table
    rejection = Rejection(Law.of(read_problem(*case, None), uniform=True), 1_000_000)
    samples = drawn_by(rejection.sample, *case[:2], n=20_000)
    for hand, rank in np.ndindex(7, 13):
        seen = np.bincount(samples[:, hand, rank], minlength=table.shape[2])
        assert p_value(seen, table[hand, rank]) > PASS / 91


@pytest.mark.parametrize("method", EXACT_METHODS)
@pytest.mark.parametrize(
    ("rows", "cols"),
    [
        ([13] * 4, [13] * 4),
        ([13] * 4, [4] * 13),
        ([12, 12, 12, 11, 11, 11, 11], [*range(1, 13), 2]),
        ([15] * 6 + [14], [8] * 13),
    ],
)
def test_real_decks_with_known_voids_can_be_sampled(rows, cols, method):
    facts = with_facts(rows, cols, voids=13)
    assert fits(Worlds(rows, cols, *facts).sample(300, method, seed=1), rows, cols, *facts)


def test_a_shuffle_with_a_few_voids_works_past_every_table():
    rows, cols = [10] * 12, [10] * 12
    facts = with_facts(rows, cols, voids=3, holdings=1)
    assert fits(Worlds(rows, cols, *facts).sample(100, seed=1), rows, cols, *facts)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("rows", "cols"),
    [
        ([30], [10, 20]),
        ([10, 20], [30]),
        ([0, 3], [1, 2]),
        ([2, 0, 3], [0, 4, 0, 1]),
        ([0], [0]),
        ([0, 0, 0], [0, 0]),
        ([300, 200], [400, 100]),
    ],
)
def test_single_and_empty_lines_and_large_cells_work(rows, cols, method):
    worlds = Worlds(rows, cols)
    assert fits(worlds.sample(20, method, seed=1), rows, cols)
    assert worlds.sample(0, method).shape == (0, len(rows), len(cols))


@pytest.mark.parametrize("method", ["shuffle", "uniform", "greedy"])
def test_cells_may_pass_sixteen_bits(method):
    rows, cols = [90_000, 5], [80_000, 10_005]
    assert fits(Worlds(rows, cols).sample(20, method, seed=1), rows, cols)


@pytest.mark.parametrize("method", METHODS)
def test_a_seed_repeats_whatever_was_asked_before(method):
    used = Worlds(*known(CASES["dal5"]))
    used.count()
    other = used.sample(50, method, seed=8)
    fresh = Worlds(*known(CASES["dal5"])).sample(50, method, seed=7)
    assert np.array_equal(used.sample(50, method, seed=7), fresh)
    assert not np.array_equal(other, fresh)


@pytest.mark.parametrize("method", ["dealing", "greedy"])
def test_the_steps_add_up_to_the_sample_of_the_same_seed(method):
    worlds = Worlds([3, 0, 6, 2, 3], [2, 5, 5, 2])
    for seed in range(10):
        world = np.zeros((5, 4), dtype=int)
        for step in worlds.steps(method, seed):
            assert np.diff([0, *step.bars, sum(step.shares)]).tolist() == list(step.shares)
            for (hand, rank), share in zip(step.cells, step.shares, strict=True):
                assert step.hand == hand or step.rank == rank
                world[hand, rank] += share
        assert np.array_equal(world, worlds.sample(1, method, seed)[0])


def test_a_guide_picks_the_same_splits_as_a_binary_search():
    law = Law.of(read_problem(*known(CASES["dal4"]), None), uniform=False)
    for layer in Tables(CountingPlan(law, list(range(13)), sorted_from=0, entries=0)).layers:
        states = np.arange(5_000) % len(layer.states)
        searched, guided = (layer.pick(states, np.random.default_rng(1), n) for n in (1, 10**9))
        assert np.array_equal(searched, guided)
