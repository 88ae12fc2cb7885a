import doctest
import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from webapp.core import assignment
from webapp.core.assignment import hungarian
from webapp.core.errors import InputError
from webapp.core.matching import best_matching

CASES = json.loads((Path(__file__).parents[1] / "cases/assignment.json").read_text())["cases"]


def matrices(count):
    rng = np.random.default_rng(1)
    return [rng.integers(0, rng.choice([3, 100]), rng.integers(1, 10, 2)) for _ in range(count)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["source"][:20])
def test_the_known_optima_are_found(case):
    assert hungarian(case["matrix"]).cost == case["optimum"]


@pytest.mark.parametrize("change", [lambda m: m, lambda m: m - 50, lambda m: m / 7])
def test_costs_agree_with_scipy(change):
    for costs in map(change, matrices(150)):
        best = hungarian(costs)
        rows, columns = zip(*best.pairs, strict=True)
        assert len(set(rows)) == len(set(columns)) == min(costs.shape)
        assert best.cost == pytest.approx(costs[rows, columns].sum())
        assert best.cost == pytest.approx(costs[linear_sum_assignment(costs)].sum())


def test_costs_agree_with_a_maximum_weight_matching():
    for costs in matrices(80):
        height, width = costs.shape
        gains = np.zeros((height + width,) * 2, dtype=int)
        gains[:height, height:] = 1000 - costs
        matched = best_matching(gains + gains.T)
        assert hungarian(costs).cost == 1000 * min(height, width) - matched.weight


def test_each_step_follows_from_the_one_before():
    for costs in matrices(150):
        steps = hungarian(costs).steps
        assert np.array_equal(steps[0].matrix, costs)
        assert (steps[1].kind == "pad") == (costs.shape[0] != costs.shape[1])
        for last, step in pairwise(steps):
            old, new = np.array(last.matrix), np.array(step.matrix)
            lines = np.zeros_like(new)
            lines[list(step.covered_rows)] += 1
            lines[:, list(step.covered_columns)] += 1
            if step.kind in ("rows", "columns"):
                least = old.min(axis=int(step.kind == "rows"), keepdims=True)
                assert np.array_equal(new, old - least)
                assert list(step.amounts) == least.ravel().tolist()
            elif step.kind == "cover":
                # As many lines as independent zeros proves both the cover and the matching best.
                rows, columns = zip(*step.zeros, strict=True)
                assert lines[new == 0].all()
                assert not new[rows, columns].any()
                count = len(step.covered_rows) + len(step.covered_columns)
                assert count == len(set(rows)) == len(set(columns))
            elif step.kind == "adjust":
                assert step.amounts == (old[lines == 0].min(),)
                assert np.array_equal(new, old + step.amounts[0] * (lines - 1))
        assert steps[-1].kind == "assign"


def test_forbidden_pairs_agree_with_scipy():
    rng, refused = np.random.default_rng(2), 0
    for costs in matrices(300):
        costs = np.where(rng.random(costs.shape) < 0.55, np.inf, costs / 4 - 5)
        try:
            least = costs[linear_sum_assignment(costs)].sum()
        except ValueError:
            refused += 1
            with pytest.raises(ValueError, match="No assignment avoids"):
                hungarian(costs)
        else:
            best = hungarian(costs)
            assert best.cost == least == sum(costs[pair] for pair in best.pairs)
            assert np.isinf(best.steps[-1].matrix).sum() == np.isinf(costs).sum()
    assert 30 < refused < 270


def test_a_forbidden_pair_may_stand_beside_any_number():
    assert hungarian([[np.inf, 10**400], [1, 2]]).cost == 10**400 + 1


def test_decimals_are_exact():
    assert hungarian([[0.1, 0.7], [0.9, 0.2]]).cost == 0.3


@pytest.mark.parametrize("costs", [[], [[]], [[], []]])
def test_an_empty_matrix_costs_nothing(costs):
    best = hungarian(costs)
    assert (best.pairs, best.cost) == ([], 0)


@pytest.mark.parametrize(
    ("costs", "message"),
    [
        ([[1, 2], [3]], "Row 2 has a length of 1"),
        ([[1, float("nan")]], "Row 1, column 2"),
        ([[1, -np.inf]], "Row 1, column 2"),
        ([[1, np.inf], [2, np.inf], [3, np.inf]], r"these columns \(2\)"),
        ([[1], ["2"]], "Row 2, column 1"),
        ([1, 2], "rows of numbers"),
        ([[0] * 151], "at most 150"),
    ],
)
def test_a_bad_matrix_is_refused_with_the_place(costs, message):
    with pytest.raises(InputError, match=message):
        hungarian(costs)


def test_the_docstring_example_runs():
    assert doctest.testmod(assignment) == (0, 2)
