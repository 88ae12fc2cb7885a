"""A bot's use of the sampler: `python -m tests.benchmarks.bots`.

100 exact worlds from a fresh `Worlds`, set-up included, beside the biased plain-Python loop, which
ignores the voids. Each time is CPU time, and the median of five runs that take turns.
"""

import argparse
import random
import statistics
import time

from tests.benchmarks.worlds import deal_in_plain_python
from tests.core.worlds_positions import KINDS
from webapp.core.worlds import Worlds

MEDIAN_TARGET, WORST_TARGET = 2, 10


def milliseconds(position, n):
    loop, exact = [], []
    for seed in range(5):
        start = time.process_time()
        deal_in_plain_python(*position[:2], n)
        middle = time.process_time()
        Worlds(*position).sample(n, seed=seed)
        loop.append(middle - start)
        exact.append(time.process_time() - middle)
    return 1000 * statistics.median(loop), 1000 * statistics.median(exact)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--worlds", type=int, default=100)
    parser.add_argument("--positions", type=int, default=60)
    options = parser.parse_args()
    for name, make in KINDS.items():
        luck = random.Random(0)
        times = [milliseconds(make(luck), options.worlds) for _ in range(options.positions)]
        loop, exact = map(statistics.median, zip(*times, strict=True))
        ratios = [ours / theirs for theirs, ours in times]
        median, worst = statistics.median(ratios), max(ratios)
        print(
            f"{name:43} dealing {loop:4.1f} ms  exact {exact:4.1f} ms"
            f"  median {median:4.2f} x (target {MEDIAN_TARGET})"
            f"  worst {worst:4.2f} x (target {WORST_TARGET})"
            f"  {'ok' if median <= MEDIAN_TARGET and worst <= WORST_TARGET else 'MISSED'}"
        )


if __name__ == "__main__":
    main()
