"""Seat rebalancing: speed against a dense assignment, and fairness against the TDA procedure.

python -m tests.benchmarks.seating [--fields 7] [--tournaments 100] [--presets]
"""

import argparse
import random
import subprocess
import sys
import time
from statistics import fmean, median

import numpy as np
from scipy.optimize import linear_sum_assignment

from webapp.core.seating import PRESETS, Weights, rebalance
from webapp.core.seating.cost import Tariff
from webapp.core.seating.simulation import Outcome, sample_field, simulate

PEAK = """
import resource, sys
from tests.benchmarks.seating import after_busts, rebalance
rebalance(after_busts(10_000, 0))
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit)
"""


def after_busts(players, seed):
    field = sample_field(players, 9, seed=seed)
    return field.without(*random.Random(seed).sample(field.players, players * 3 // 100))


def dense_matrix(field):
    """Every player against every seat at the same prices. Staying put is free."""
    tariff = Tariff(field, Weights(), None)
    sources, targets, own = [], [], []
    for table in field.tables:
        for seat in range(1, field.seats_per_table + 1):
            after = table.positions({*table.players, seat})
            if seat in table.players:
                own.append(len(targets))
                sources.append(tariff.source(table, seat))
            targets.append(tariff.target(table, after[seat], len(after)))
    matrix = np.ascontiguousarray(tariff.matrix(sources, targets))
    matrix[np.arange(len(own)), own] = 0
    return matrix


def seconds(function, argument):
    start = time.process_time()
    function(argument)
    return time.process_time() - start


def report(name, value, target, met):
    print(f"{name:<58}{value:>9.3g}   target {target:<8}{'met' if met else 'MISSED'}")


def speed(fields):
    # First, while this process is small: a child's peak counts its parent's size at the fork.
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK])) / 1e6
    rebalance(after_busts(1000, fields))  # load scipy
    small, large, dense = [], [], []
    for seed in range(fields):
        small.append(seconds(rebalance, after_busts(1000, seed)))
        field = after_busts(10_000, seed)
        large.append(seconds(rebalance, field))
        dense.append(seconds(linear_sum_assignment, dense_matrix(field)))
    print(f"CPU time after 3% bust out: median (worst) of {fields} fields")
    for name, times in (
        ("fair, 1,000 players, from field to priced plan", small),
        ("fair, 10,000 players, from field to priced plan", large),
        ("scipy, 10,000 players, dense matrix already built", dense),
    ):
        print(f"  {name:<52}{1000 * median(times):>8.1f} ms ({1000 * max(times):.1f})")
    faster, growth = median(dense) / median(large), median(large) / median(small)
    report("Times as fast as the dense matrix", faster, ">= 50", faster >= 50)
    report("Time for 10,000 players over time for 1,000", growth, "<= 30", growth <= 30)
    report("Peak memory of the whole process, MB", peak, "< 200", peak < 200)


def fairness(tournaments, presets):
    print(f"\nMeans of {tournaments} tournaments: 90 players, 9 seats, 4 servers")
    print(" " * 20 + "".join(f"{name:>18}" for name in Outcome._fields))
    runs = [("greedy", "default"), ("tda", "default")]
    runs += [("fair", name) for name in (PRESETS if presets else ["default"])]
    means = {}
    for policy, weights in runs:
        outcomes = [simulate(policy, seed, weights=weights) for seed in range(tournaments)]
        name = policy if weights == "default" else f"{policy}, {weights}"
        means[name] = Outcome(*map(fmean, zip(*outcomes, strict=True)))
        print(f"{name:<20}" + "".join(f"{value:>18.2f}" for value in means[name]))
    for name, key, most in (
        ("change in hands until the big blind", "blind_change", 0.4),
        ("most moves for one player", "most_moves", 0.85),
        ("moves", "moves", 1.02),
    ):
        ratio = getattr(means["fair"], key) / getattr(means["tda"], key)
        report(f"fair over tda: {name}", ratio, f"<= {most}", ratio <= most)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fields", type=int, default=7)
    parser.add_argument("--tournaments", type=int, default=100)
    parser.add_argument("--presets", action="store_true", help="simulate every preset too")
    options = parser.parse_args()
    if options.fields:
        speed(options.fields)
    if options.tournaments:
        fairness(options.tournaments, options.presets)
