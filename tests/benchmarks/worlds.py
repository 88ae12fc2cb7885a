"""The sampler beside scipy and plain Python: `python -m tests.benchmarks.worlds [set-up ...]`.

Every rate is worlds per second of CPU time with set-up included, the best of three runs.
"""

import argparse
import itertools
import random
import time
import tracemalloc
from functools import partial

import numpy as np
from scipy.stats import random_table

from tests.core.worlds_reference import CASES, with_facts
from webapp.core.worlds import EXACT_METHODS, Worlds

SET_UPS = {
    "2 hands, 13 ranks": {"rows": [13, 13], "cols": [1, 2, 3, 2, 1, 2, 4, 2, 1, 3, 2, 1, 2]},
    "3 hands, 13 ranks": CASES["3x13"],
    "bridge suits": CASES["bridge_suits"],
    "4 hands, 13 ranks": CASES["4x13_bounded"],
    "Dalmuti, 4 hands": CASES["dal4"],
    "full Dalmuti, 4 hands": {"rows": [20] * 4, "cols": [*range(1, 13), 2]},
    "two full decks, 4 hands": {"rows": [26] * 4, "cols": [8] * 13},
    "Dalmuti, 5 hands": CASES["dal5_bounded"],
    "Dalmuti, 6 hands": {"rows": [14, 14, 13, 13, 13, 13], "cols": [*range(1, 13), 2]},
    "Dalmuti, 7 hands": CASES["dal7_bounded"],
    "full Dalmuti, 7 hands": {"rows": [12, 12, 12, 11, 11, 11, 11], "cols": [*range(1, 13), 2]},
    "two decks, 7 hands": CASES["2deck7"],
    "two full decks, 7 hands": {"rows": [15] * 6 + [14], "cols": [8] * 13},
}
MEMORY_TARGET_MB = 500


def deal_in_plain_python(rows, cols, n):
    """The shortcut that card programs use, as tight as plain Python allows."""
    luck = random.Random(0).random
    for _ in range(n):
        lacking, spare = list(rows), list(cols)
        hands = [hand for hand, size in enumerate(rows) if size]
        ranks = [rank for rank, size in enumerate(cols) if size]
        world = [[0] * len(cols) for _ in rows]
        while hands:
            hand, rank = hands[int(luck() * len(hands))], ranks[int(luck() * len(ranks))]
            world[hand][rank] += 1
            lacking[hand] -= 1
            spare[rank] -= 1
            if not lacking[hand]:
                hands.remove(hand)
            if not spare[rank]:
                ranks.remove(rank)


def with_scipy(rows, cols, n):
    random_table.rvs(rows, cols, size=n, method="boyett", random_state=np.random.default_rng(0))


def with_worlds(known, method, n):
    Worlds(*known).sample(n, method, seed=0)


def rates(runs, repeats):
    """For each (draw, n). They take turns, so that a slow spell of the machine hits all alike."""
    best = [0.0] * len(runs)
    for _ in range(repeats):
        for place, (draw, n) in enumerate(runs):
            start = time.process_time()
            draw(n)
            best[place] = max(best[place], n / (time.process_time() - start))
    return best


def peak_megabytes(draw, n):
    tracemalloc.start()
    draw(n)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare(name, case, n, repeats):
    """Print one set-up's figures, and return how many missed their target."""
    rows, cols = case["rows"], case["cols"]
    facts = (case["lower"], case["upper"]) if case.get("upper") else with_facts(rows, cols)
    kinds = list(itertools.product(EXACT_METHODS, ((), facts)))
    draws = [partial(with_worlds, (rows, cols, *bounds), method) for method, bounds in kinds]
    baselines = [
        (partial(with_scipy, rows, cols), n),
        (partial(deal_in_plain_python, rows, cols), n // 30),  # it has no set-up to spread
    ]
    scipy_rate, python_rate, *our_rates = rates(baselines + [(draw, n) for draw in draws], repeats)
    print(f"\n{name}, {sum(rows)} cards: scipy {scipy_rate:,.0f}/s, dealing {python_rate:,.0f}/s")
    misses = 0
    for (method, bounds), draw, ours in zip(kinds, draws, our_rates, strict=True):
        peak = peak_megabytes(draw, n)
        scipy_target = 1 if len(rows) <= 4 else 0.1 if bounds else 0.2
        python_target = 40 if len(rows) <= 4 else 0
        met = (
            ours >= scipy_target * scipy_rate
            and ours >= python_target * python_rate
            and peak < MEMORY_TARGET_MB
        )
        misses += not met
        print(
            f"  {method:7} {'bounded' if bounds else '':7} {ours:11,.0f}/s"
            f"  {ours / scipy_rate:5.2f} x scipy (target {scipy_target:3})"
            f"  {ours / python_rate:4.0f} x dealing (target {python_target or '--'})"
            f"  {peak:3.0f} MB (under {MEMORY_TARGET_MB})  {'ok' if met else 'MISSED'}"
        )
    return misses


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="run the set-ups whose names contain these")
    parser.add_argument("--worlds", type=int, default=300_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    misses = sum(
        compare(name, case, options.worlds, options.repeats)
        for name, case in SET_UPS.items()
        if any(word in name for word in options.only or [""])
    )
    print(f"\n{misses} missed")


if __name__ == "__main__":
    main()
