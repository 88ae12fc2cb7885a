"""Bad, impossible and oversized input gets a message that names the cause."""

import math
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from webapp.core.errors import InputError, TooLarge
from webapp.core.worlds import NoWorld, Worlds


@pytest.mark.parametrize(
    ("known", "cause"),
    [
        (([2, 2], [2, 3]), "hands hold 4 cards, but the ranks have 5"),
        (([3, -1], [2]), r"rows\[1\] must not be negative"),
        (([2], [1.5, 0.5]), r"cols\[0\] must be a whole number, not 1.5"),
        (([math.nan], [1]), "whole number, not nan"),
        (([math.inf], [1]), "whole number, not inf"),
        ((["2"], [2]), "must be a number, not '2'"),
        (([True], [1]), "must be a number, not True"),
        (([[1, 1]], [2]), "must be a number"),
        (([], []), "rows must be a list"),
        ((4, [4]), "rows must be a list"),
        (([10**30], [10**30]), "more than 999999999 cards"),
        (([1] * 501, [501]), "501 totals; the limit is 500"),
        (([1] * 101, [1] * 101), "10201 cells"),
        (([1, 1], [2], [[0]]), "lower must have 2 rows of 1 numbers"),
        (([1, 1], [2], None, [1, 1]), "upper must have 2 rows of 1 numbers"),
        (([1, 1], [2], None, [[1], [-1]]), r"upper\[1\]\[0\] must not be negative"),
        (([1, 1], [2], [[0.5], [0]]), r"lower\[0\]\[0\] must be a whole number"),
    ],
)
def test_malformed_input_is_refused_by_name(known, cause):
    with pytest.raises(InputError, match=cause):
        Worlds(*known)


def test_whole_floats_arrays_and_open_bounds_are_understood():
    upper = [[None, math.inf], [10**30, 1.0]]
    assert Worlds(np.array([2.0, 2.0]), np.array([2, 2], np.uint8), upper=upper).count() == 2


@pytest.mark.parametrize(
    ("known", "cause"),
    [
        (([2], [2], [[2]], [[1]]), "hand 1 must hold at least 2 of rank 1, but at most 1"),
        (([1, 3], [2, 2], [[1, 1], [0, 0]]), "hand 1 has size 1, but its lower bounds add up to 2"),
        (([1, 3], [2, 2], None, [[9, 9], [0, 9]]), "hand 2 has size 3, .* room for only 2"),
        (([2, 1], [3, 0], [[0, 1], [0, 0]]), "rank 2 has a total of 0, .* add up to 1"),
        (([2] * 3, [3, 3], None, [[0, 9], [0, 9], [9, 9]]), "rank 1 .* room for only 2"),
        (
            ([1] * 4, [1] * 4, None, [[1, 0, 0, 0], [1] * 4, [1, 0, 0, 0], [1] * 4]),
            "hands 1, 3 need a total of 2, but the bounds let them have only 1",
        ),
    ],
)
def test_bounds_that_nothing_satisfies_count_zero_and_say_why(known, cause):
    worlds = Worlds(*known)
    assert worlds.count() == worlds.deals() == 0
    for ask in (worlds.check, worlds.chances, worlds.distribution, lambda: worlds.sample(1)):
        with pytest.raises(NoWorld, match=cause):
            ask()


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda w: w.sample(-1), "n must not be negative"),
        (lambda w: w.sample(1.5), "n must be a whole number"),
        (lambda w: w.sample(1, "fair"), "one of shuffle, uniform, dealing, greedy, not 'fair'"),
        (lambda w: w.sample(1, "greedy"), "takes no bounds"),
        (lambda w: w.sample(1, seed=-1), "seed must not be negative"),
        (lambda w: w.steps("uniform"), "one of dealing, greedy"),
        (lambda w: w.chances(samples=0), "At least one sample"),
        (lambda w: w.chances().at_least(0, 2, 1), "rank must be less than 2"),
    ],
)
def test_a_bad_question_is_refused_by_name(ask, cause):
    with pytest.raises(InputError, match=cause):
        ask(Worlds([2, 2], [2, 2], upper=[[1, 2], [2, 2]]))


def test_bounds_that_bind_nothing_leave_the_shortcuts_available():
    assert Worlds([1, 1], [2], [[0], [0]], [[1], [9]]).sample(1, "dealing").sum() == 2


@pytest.mark.parametrize(
    ("known", "ask"),
    [
        (([50] * 20, [50] * 20), lambda w: w.count()),
        (([50] * 20, [50] * 20), lambda w: w.sample(1, "uniform")),
        (
            ([50] * 20, [50] * 20, None, 99 - 99 * np.eye(20) - 98 * np.eye(20)[::-1]),
            lambda w: w.sample(1),
        ),
        (([10**8] * 2, [10**8] * 2), lambda w: w.sample(1, "uniform")),
        (([10**8] * 2, [10**8] * 2), lambda w: w.sample(1, "dealing")),
        (([10**8] * 2, [10**8] * 2), lambda w: w.chances()),
        (([10**4] * 2, [10**4] * 2), lambda w: w.sample(10**6, "dealing")),
        (([2, 2], [2, 2]), lambda w: w.sample(10**12)),
        (([13] * 4, [13] * 4), lambda w: w.distribution()),
    ],
)
def test_work_past_a_limit_is_refused_without_allocating_for_it(known, ask):
    tracemalloc.start()
    try:
        with pytest.raises(TooLarge):
            ask(Worlds(*known))
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


def test_the_sampler_imports_neither_scipy_nor_the_web_stack():
    script = (
        "import sys; from webapp.core.worlds import Worlds;"
        "Worlds([2, 2], [2, 2], upper=[[1, 2], [2, 2]]).sample(1);"
        "sys.exit(bool({'scipy', 'flask', 'sqlalchemy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
