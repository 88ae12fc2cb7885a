"""Counts, chances and lists of worlds against the case file and brute force."""

import doctest
import functools
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import hypergeom

from tests.core.worlds_reference import CASES, cell_law, deals_of, every_world, exact_law, known
from webapp.core.errors import TooLarge
from webapp.core.worlds import (
    EXACT_METHODS,
    Chances,
    NoWorld,
    Worlds,
    cell_distance,
    frequencies,
    total_variation,
)
from webapp.core.worlds import plan as planning
from webapp.core.worlds.vectors import Box, Index


@pytest.mark.parametrize("name", sorted(set(CASES) - {"hair_eye"}))
def test_counts_deals_and_chances_equal_the_case_file(name):
    case = CASES[name]
    worlds = Worlds(*known(case))
    assert worlds.count() == int(case["count"])
    if "deals" in case:
        assert worlds.deals() == int(case["deals"])
    for method in EXACT_METHODS if "marginals" in case else ():
        chances = worlds.chances(method)
        assert chances.exact
        for marginal in case["marginals"]:
            expected = [float(Fraction(chance)) for chance in marginal[method]]
            found = chances.table[tuple(marginal["cell"])][: len(expected)]
            assert found == pytest.approx(expected, rel=1e-9, abs=0)


def test_the_examples_in_the_manual_run():
    page = Path(__file__).parents[2] / "docs" / "worlds.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted > result.failed == 0


def test_the_hair_and_eye_table_is_refused_as_too_large():
    with pytest.raises(TooLarge, match="too large to count"):
        Worlds(*known(CASES["hair_eye"])).count()


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "tv" in case])
def test_the_distance_between_the_exact_laws_equals_the_case_file(name):
    worlds = Worlds(*known(CASES[name]))
    distance = total_variation(worlds.distribution("uniform")[1], worlds.distribution("shuffle")[1])
    assert distance == pytest.approx(float(Fraction(CASES[name]["tv"]["uniform_vs_shuffle"])))


def random_problem(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 5, size=2)
    world = rng.poisson(8 / shape.prod(), size=shape)
    bounded = rng.random(shape) < rng.choice([0, 0.1, 0.5])
    lower = np.where(bounded & (rng.random(shape) < 0.4), rng.integers(0, 2, shape), 0)
    upper = np.where(bounded, rng.integers(0, 4, shape), 99)
    stock = rng.integers(1, 5, shape) if seed % 3 == 0 else None
    return world.sum(axis=1).tolist(), world.sum(axis=0).tolist(), lower, upper, stock


@pytest.fixture(params=["as planned", "sorted wherever possible"])
def any_plan(request, monkeypatch):
    """Small problems never need sorted states, so make the planner offer those first."""
    if request.param != "as planned":
        candidates = planning._candidates
        monkeypatch.setattr(
            planning, "_candidates", lambda *args: sorted(candidates(*args), key=lambda c: c[2])
        )


def test_random_small_problems_agree_with_brute_force(any_plan):
    impossible = 0
    for seed in range(120):
        rows, cols, lower, upper, stock = random_problem(seed)
        worlds = Worlds(rows, cols, lower, upper, stock=stock)
        listed = every_world(rows, cols, lower, upper if stock is None else np.fmin(upper, stock))
        assert worlds.count() == len(listed)
        assert worlds.deals() == sum(deals_of(world, stock) for world in listed)
        if not listed:
            impossible += 1
            with pytest.raises(NoWorld):
                worlds.sample(1)
            continue
        for method in EXACT_METHODS:
            law = exact_law(method, rows, cols, lower, upper, stock)
            found, chances = worlds.distribution(method)
            assert np.array_equal(found, list(law))
            assert np.allclose(chances, np.array(list(law.values()), dtype=float))
            table = worlds.chances(method).table
            for cell in np.ndindex(table.shape[:2]):
                expected = np.array(cell_law(law, cell, table.shape[2]), dtype=float)
                assert np.allclose(table[cell], expected)
    assert 5 < impossible < 60


def test_a_limit_of_one_per_cell_counts_binary_matrices():
    ones = np.ones((10, 10))
    assert Worlds([2] * 10, [2] * 10, upper=ones).count() == 1_371_785_398_200  # OEIS A001499


def test_voids_on_the_diagonal_count_derangements():
    derangements = functools.reduce(lambda d, n: n * d + (-1) ** n, range(1, 13), 1)
    assert Worlds([1] * 12, [1] * 12, upper=1 - np.eye(12)).count() == derangements


def test_bounds_far_in_the_tail_of_a_shuffle_do_not_underflow():
    worlds = Worlds([2000, 2000], [2000, 2000], upper=[[None, 2], [None, None]])
    weights = [math.comb(2000, k) ** 2 for k in range(3)]
    assert worlds.deals() == sum(weights)
    expected = [weight / sum(weights) for weight in weights]
    assert worlds.chances().table[0, 1, :3] == pytest.approx(expected, rel=1e-8, abs=0)


def test_a_plain_shuffle_has_exact_chances_where_no_table_fits():
    chances = Worlds(*known(CASES["hair_eye"])).chances()
    assert chances.exact
    assert chances.at_least(1, 0, 110) == pytest.approx(hypergeom.sf(109, 592, 220, 286))
    assert chances.mean[1, 0] == pytest.approx(286 * 220 / 592)


def test_chances_past_the_tables_are_marked_as_sampled():
    chances = Worlds([13] * 8, [8] * 13).chances("uniform", samples=500, seed=1)
    assert (chances.exact, chances.samples) == (False, 500)
    assert chances.mean == pytest.approx(1, abs=0.3)


def test_at_least_runs_from_certain_to_impossible():
    chances = Worlds([2, 2], [2, 2]).chances()
    assert [chances.at_least(0, 0, k) for k in range(4)] == pytest.approx([1, 5 / 6, 1 / 6, 0])


def test_distances_and_frequencies_on_a_case_done_by_hand():
    worlds = Worlds([2, 2], [2, 2])
    listed, _ = worlds.distribution()
    samples = listed[[2, 0, 2, 2]]
    assert frequencies(samples, listed).tolist() == [0.25, 0, 0.75]
    assert cell_distance(worlds.chances("uniform"), worlds.chances()) == pytest.approx(1 / 3)
    assert cell_distance(Chances.from_samples(listed[:1]), worlds.chances()) == pytest.approx(5 / 6)
    with pytest.raises(ValueError, match="not among"):
        frequencies(samples, listed[:2])


@pytest.mark.parametrize("ascending", [False, True])
def test_a_box_predicts_lists_and_finds_its_vectors(ascending, monkeypatch):
    monkeypatch.setattr("webapp.core.worlds.vectors.LOOKUP_SLOTS", 40)  # several levels
    low, high = np.array([0, 0, 1, 1, 2]), np.array([2, 3, 3, 4, 5])
    around = np.array([v for v in np.ndindex(5, 6, 6, 7, 8) if sum(v) == 14]) - 1
    inside = ((low <= around) & (around <= high)).all(axis=1)
    expected = around[inside & ((np.diff(around) >= 0).all(axis=1) | (not ascending))].tolist()
    box = Box(low, high, 9, ascending)
    assert box.size == len(expected)
    assert box.vectors(np.int16).tolist() == expected
    places = Index(box.vectors(np.int16), ascending).find(around.T.astype(np.int16))
    wanted = (np.sort(around) if ascending else around).tolist()
    assert places.tolist() == [expected.index(v) if v in expected else box.size for v in wanted]
