"""Independent answers for the sampler's tests: the case file, brute force and exact fractions."""

import itertools
import json
import math
import random
from collections import Counter, defaultdict
from fractions import Fraction
from pathlib import Path

import numpy as np
from scipy.stats import chi2

_FILE = Path(__file__).parents[1] / "cases" / "worlds.json"
CASES = {case["name"]: case for case in json.loads(_FILE.read_text(encoding="utf-8"))["cases"]}


def known(case):
    return case["rows"], case["cols"], case["lower"], case["upper"]


def with_facts(rows, cols, voids=6, holdings=3, seed=0):
    """Bounds that are true of one real deal: some of its voids, and some "at least one"."""
    luck = random.Random(seed)
    deck = [rank for rank, size in enumerate(cols) for _ in range(size)]
    empty = []
    while not empty:  # few deals of four suits have a void
        luck.shuffle(deck)
        held = set(zip(np.repeat(range(len(rows)), rows).tolist(), deck, strict=True))
        empty = sorted(set(itertools.product(range(len(rows)), range(len(cols)))) - held)
    lower = np.zeros((len(rows), len(cols)), dtype=int)
    upper = np.tile(cols, (len(rows), 1))
    for cell in luck.sample(sorted(held), holdings):
        lower[cell] = 1
    for cell in luck.sample(empty, min(voids, len(empty))):
        upper[cell] = 0
    return lower, upper


def every_world(rows, cols, lower=None, upper=None):
    """Brute force, one hand at a time. A world is a tuple of tuples."""
    if not len(rows):
        return [] if any(cols) else [()]
    found = []
    for hand in itertools.product(*(range(min(size, rows[0]) + 1) for size in cols)):
        if (
            sum(hand) == rows[0]
            and (lower is None or all(np.greater_equal(hand, lower[0])))
            and (upper is None or all(np.less_equal(hand, upper[0])))
        ):
            left = [size - taken for size, taken in zip(cols, hand, strict=True)]
            bounds = [None if grid is None else grid[1:] for grid in (lower, upper)]
            found += [(hand, *rest) for rest in every_world(rows[1:], left, *bounds)]
    return found


def deals_of(world, stock=None):
    if stock is not None:
        return math.prod(map(math.comb, np.ravel(stock).tolist(), itertools.chain(*world)))
    return math.prod(
        math.factorial(sum(rank)) // math.prod(map(math.factorial, rank))
        for rank in zip(*world, strict=True)
    )


def exact_law(method, rows, cols, lower=None, upper=None, stock=None):
    """Each world's chance as a fraction, straight from the method's definition."""
    if method in ("dealing", "greedy"):
        return (_dealing_law if method == "dealing" else _greedy_law)(rows, cols)
    weights = {
        world: 1 if method == "uniform" else deals_of(world, stock)
        for world in every_world(rows, cols, lower, upper)
        if stock is None or np.less_equal(world, stock).all()
    }
    total = sum(weights.values())
    return {world: Fraction(weight, total) for world, weight in weights.items()}


def _added(world, hand, rank, cards):
    row = world[hand]
    return (*world[:hand], (*row[:rank], row[rank] + cards, *row[rank + 1 :]), *world[hand + 1 :])


def _dealing_law(rows, cols):
    """For speed, a world is a number with a byte per cell, and chances share a denominator."""
    unit = math.factorial(len(rows)) * math.factorial(len(cols))
    by_remainder = {(tuple(rows), tuple(cols)): {0: 1}}
    for _ in range(sum(rows)):
        following = defaultdict(lambda: defaultdict(int))
        for remainder, worlds in by_remainder.items():
            cells = list(itertools.product(*(np.flatnonzero(left).tolist() for left in remainder)))
            share = unit // len(cells)
            for hand, rank in cells:
                after = following[_added(_added(remainder, 0, hand, -1), 1, rank, -1)]
                card = 256 ** (hand * len(cols) + rank)
                for world, ways in worlds.items():
                    after[world + card] += ways * share
        by_remainder = following
    [worlds] = by_remainder.values()
    law = {}
    for world, ways in worlds.items():
        cells = iter(world.to_bytes(len(rows) * len(cols), "little"))
        law[tuple(zip(*[cells] * len(cols), strict=True))] = Fraction(ways, unit ** sum(rows))
    return law


def _greedy_law(rows, cols):
    law = Counter()

    def play(world, lists, chance):
        if not all(lists):
            law[world] += chance
            return
        lines = world, tuple(zip(*world, strict=True))
        left = [[(rows, cols)[s][i] - sum(lines[s][i]) for i in lists[s]] for s in (0, 1)]
        side = 0 if min(left[0]) < min(left[1]) else 1
        stars = min(left[side])
        place = left[side].index(stars)
        line, crossing = lists[side][place], lists[1 - side]
        shorter = list(lists[side])
        shorter[place] = shorter[-1]
        shorter.pop()
        draws = itertools.product(range(stars + 1), repeat=len(crossing) - 1)
        cuts = Counter(tuple(sorted(draw)) for draw in draws)
        for bars, ways in cuts.items():
            filled = world
            for other, (a, b) in zip(crossing, itertools.pairwise((0, *bars, stars)), strict=True):
                filled = _added(filled, *((other, line) if side else (line, other)), b - a)
            following = (crossing, shorter) if side else (shorter, crossing)
            play(filled, following, chance * ways / cuts.total())

    listed = [[i for i, size in enumerate(totals) if size] for totals in (rows, cols)]
    play(((0,) * len(cols),) * len(rows), listed, Fraction(1))
    return law


def cell_law(law, cell, depth):
    chances = [Fraction(0)] * depth
    for world, chance in law.items():
        chances[world[cell[0]][cell[1]]] += chance
    return chances


def p_value(observed, chances):
    """Pearson's test, with the rare outcomes pooled. An impossible outcome gives 0."""
    observed, chances = np.asarray(observed), np.asarray(chances, dtype=float)
    if observed[chances == 0].any():
        return 0.0
    order = np.argsort(chances)
    observed, expected = observed[order], chances[order] * observed.sum()
    rare = max(int((expected < 5).sum()), int((expected.cumsum() < 5).sum()) + 1)
    observed, expected = (np.append(x[:rare].sum(), x[rare:]) for x in (observed, expected))
    if len(expected) == 1:
        return 1.0
    return chi2.sf(((observed - expected) ** 2 / expected).sum(), len(expected) - 1)


def world_p_value(samples, law):
    seen = Counter(map(bytes, samples.reshape(len(samples), -1).astype(np.uint8)))
    observed = [seen[bytes(itertools.chain(*world))] for world in law]
    return p_value(observed, list(law.values())) if sum(observed) == len(samples) else 0.0


def fits(samples, rows, cols, lower=None, upper=None):
    return bool(
        (samples.sum(axis=2) == rows).all()
        and (samples.sum(axis=1) == cols).all()
        and (samples >= (0 if lower is None else lower)).all()
        and (upper is None or (samples <= upper).all())
    )
