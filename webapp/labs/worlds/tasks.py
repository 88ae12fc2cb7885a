"""The worlds lab's slow work: counting worlds, comparing sampling methods and writing files.

It runs in a worker, with no database.
"""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

import numpy as np

from webapp.core.errors import TooLarge
from webapp.core.worlds import (
    EXACT_METHODS,
    METHODS,
    Chances,
    Worlds,
    cell_distance,
    frequencies,
    total_variation,
)
from webapp.core.worlds.engine import Engine
from webapp.core.worlds.problem import Floats, Ints
from webapp.labs.worlds.grid import Cell, Setup
from webapp.sheets.writing import Cell as SheetCell
from webapp.sheets.writing import write_table
from webapp.site.jobs.task import Progress, WithFiles

SHOWN_WORLDS = 60
COMPARED_WORLDS = 100_000
ESTIMATE_WORLDS = 40_000
GLANCED_WORLDS = 5_000
GLANCED_ENTRIES = 1_000_000  # larger tables take more than a moment
PILOT_WORLDS = 200
SECONDS_PER_METHOD = 4
LISTED_WORLDS = 500  # with more, the luck of the draw would drown each world's frequency
CHARTED_CELLS = 2

SampleFormat = StrEnum("SampleFormat", "CSV JSON")


@dataclass(frozen=True)
class LawSurvey:
    chances: Chances
    worlds: Ints


@dataclass(frozen=True)
class Survey:
    """The counts and probabilities that the worlds lab computes from a visitor's grid.

    - `count` is the number of possible worlds.
    - `deals` is the number of possible deals. A world says only how many cards of each
      rank a hand holds, while a deal says exactly which cards.
    - `laws` maps a law's name to its probabilities and some example worlds.

    The two numbers are strings, because JSON readers round long integers. If the problem
    is too large, either number may be None and a law may be missing.
    """

    count: str | None
    deals: str | None
    laws: dict[str, LawSurvey]


@dataclass(frozen=True)
class MethodResult:
    """The measured speed and accuracy of one method of sampling worlds.

    The worlds lab shows one for each method, so that a visitor can compare them.
    """

    worlds: int
    per_second: int
    misfits: float  # the share of its worlds that break the facts
    distance: dict[str, float]  # from each exact law
    cells: list[Floats]  # the distribution of each charted cell
    frequencies: Floats | None  # of each listed world


@dataclass(frozen=True)
class Comparison:
    trials: dict[str, MethodResult]
    cells: list[Cell]
    listed: Ints | None  # every world, the likeliest in a shuffle first


def survey(setup: Setup, progress: Progress) -> Survey:
    """Count the possible worlds, and compute the probabilities of what each hand holds.

    `setup` describes the hands and ranks. The possible deals are counted too. A world says
    only how many cards of each rank a hand holds, while a deal says exactly which cards.

    The result has probabilities and example worlds for two laws. Under "shuffle", all
    deals are equally likely. Under "uniform", all worlds are equally likely.

    If the problem is too large, a count may be None and a law may be missing.
    """
    worlds = setup.worlds()
    count = deals = None
    with suppress(TooLarge):
        count = str(Decimal(worlds.count()))  # `str` refuses very long integers
    progress(0.2)
    with suppress(TooLarge):
        deals = str(Decimal(worlds.deals()))
    laws = {}
    for done, law in enumerate(EXACT_METHODS, 1):
        progress(0.3 * done)
        with suppress(TooLarge):
            laws[law] = LawSurvey(_chances(worlds, law), worlds.sample(SHOWN_WORLDS, law, seed=1))
    return Survey(count, deals, laws)


def is_quick(setup: Setup) -> bool:
    """Say whether the worlds can be counted fast enough to do it during a web request.

    `setup` describes the hands and ranks. No counting is done here: the answer is based
    on how much data the count would have to store.
    """
    return Engine(setup.problem(), True, setup.worlds().check).entries <= GLANCED_ENTRIES


def glance(setup: Setup) -> Survey:
    """Count the worlds and work out what each hand may hold, fast enough for a web request.

    `setup` describes the hands and ranks. For a small `setup`, this is the same as
    calling `survey`. For a large one, it takes two shortcuts:

    - The worlds are not counted, so the result's `count` is None.
    - The probabilities under the "uniform" law, in which all worlds are equally likely,
      are estimated from a sample.
    """
    if is_quick(setup):
        return survey(setup, lambda fraction: None)
    worlds = setup.worlds()
    shuffle = LawSurvey(worlds.chances(), worlds.sample(SHOWN_WORLDS, seed=1))
    drawn = worlds.sample(GLANCED_WORLDS, "uniform", seed=1)
    chances = Chances.from_samples(drawn, shuffle.chances.table.shape[2])
    uniform = LawSurvey(chances, drawn[:SHOWN_WORLDS])
    return Survey(None, str(worlds.deals()), {"shuffle": shuffle, "uniform": uniform})


def compare(setup: Setup, seed: int, progress: Progress) -> Comparison:
    """Sample worlds by each of the lab's methods, and return each one's speed and accuracy.

    `setup` describes the hands and ranks. Accuracy is measured by comparing a method's
    samples with two laws. Under "shuffle", all deals of the cards are equally likely.
    Under "uniform", all worlds are equally likely.

    `setup` may limit how many cards of a rank a hand can hold. The methods named "greedy"
    and "dealing" ignore such limits, so some of their worlds may break them.
    """
    drawn, rates, truths = {}, {}, {}
    for done, method in enumerate(METHODS):
        progress(done / 5)
        exact = method in EXACT_METHODS
        make = (setup if exact else setup.totals_alone()).worlds
        with suppress(TooLarge):
            pilot = make()
            n = _affordable(pilot, method, COMPARED_WORLDS)
            if exact:
                truths[method] = _chances(pilot, method)
            del pilot  # its tables may be large
            start = time.process_time()
            drawn[method] = make().sample(n, method, seed)
            rates[method] = round(n / max(time.process_time() - start, 0.001))
    if not truths:
        raise TooLarge("Both exact laws are past the limits here, so there is nothing to compare.")
    progress(0.8)
    listed, laws = _list_if_few(setup.worlds())
    depth = min(max(setup.rows), max(setup.cols)) + 1
    seen = {method: Chances.from_samples(worlds, depth) for method, worlds in drawn.items()}
    cells = _most_disputed(list(seen.values()))
    trials = {}
    for method, worlds in drawn.items():
        fitting = _fitting(setup, worlds)
        misfits = 1 - len(fitting) / len(worlds)
        if listed is None:
            shares = None
            distance = {law: cell_distance(seen[method], truth) for law, truth in truths.items()}
        else:
            shares = frequencies(fitting, listed) * (1 - misfits)
            distance = {law: total_variation(shares, laws[law]) + misfits / 2 for law in laws}
        charted = [seen[method].table[cell] for cell in cells]
        trials[method] = MethodResult(
            len(worlds), rates[method], misfits, distance, charted, shares
        )
    return Comparison(trials, cells, listed)


@dataclass(frozen=True)
class Order:
    """A visitor's settings for downloading a file of randomly sampled worlds.

    It holds the sampling method, the number of worlds, the random seed, the file format, and the
    names of the hands and ranks.
    """

    method: str
    count: int
    seed: int
    format: SampleFormat
    hands: list[str]
    ranks: list[str]


def export(setup: Setup, order: Order, progress: Progress) -> WithFiles:
    worlds = setup.worlds().sample(order.count, order.method, order.seed).tolist()
    progress(0.5)
    if order.format == SampleFormat.CSV:
        content = samples_csv(worlds, order.hands, order.ranks)
    else:
        content = samples_json(worlds, order.hands, order.ranks, setup, order.method, order.seed)
    return WithFiles({"bytes": len(content)}, {f"worlds-{order.method}.{order.format}": content})


def _affordable(worlds: Worlds, method: str, most: int) -> int:
    """Estimate how many worlds the sampling `method` can draw in a few seconds, up to `most`.

    `worlds` is the sampler to draw from. The estimate comes from timing a small trial sample, and
    is never less than the size of that sample.
    """
    worlds.sample(PILOT_WORLDS, method, seed=0)  # builds the tables
    start = time.process_time()
    worlds.sample(PILOT_WORLDS, method, seed=0)
    rate = PILOT_WORLDS / max(time.process_time() - start, 1e-6)
    return max(min(most, int(round(rate * SECONDS_PER_METHOD, -2))), PILOT_WORLDS)


def _chances(worlds: Worlds, law: str) -> Chances:
    chances = worlds.chances(law, samples=1, seed=0)
    if chances.exact:
        return chances
    return worlds.chances(law, samples=_affordable(worlds, law, ESTIMATE_WORLDS), seed=0)


def _list_if_few(worlds: Worlds) -> tuple[Ints | None, dict[str, Floats]]:
    with suppress(TooLarge):
        if worlds.count() <= LISTED_WORLDS:
            listed, shuffle = worlds.distribution("shuffle")
            order = np.argsort(-shuffle.round(12), kind="stable")
            uniform = worlds.distribution("uniform")[1]
            return listed[order], {"shuffle": shuffle[order], "uniform": uniform[order]}
    return None, {}


def _fitting(setup: Setup, worlds: Ints) -> Ints:
    upper = np.array(setup.upper, dtype=float)  # None becomes NaN, which nothing exceeds
    broken = (worlds < setup.lower) | (worlds > upper)
    if setup.stock:
        broken |= worlds > setup.stock
    fitting: Ints = worlds[~broken.any(axis=(1, 2))]
    return fitting


def _most_disputed(seen: list[Chances]) -> list[Cell]:
    """Return the few (hand, rank) cells on which the sampling methods disagree most.

    `seen` has one item per method: the probabilities estimated from that method's samples.
    For example, one method may give hand 0 two aces far more often than another does.
    No two of the returned cells have the same hand or the same rank.
    """
    gaps = np.ptp([chances.table for chances in seen], axis=0).sum(axis=2)
    cells: list[Cell] = []
    while len(cells) < CHARTED_CELLS and gaps.max() >= 0:
        hand, rank = divmod(int(gaps.argmax()), gaps.shape[1])
        cells.append((hand, rank))
        gaps[hand, :] = gaps[:, rank] = -1
    return cells


Sample = Sequence[Sequence[Sequence[int]]]  # by world, hand and rank


def samples_csv(worlds: Sample, hands: Sequence[str], ranks: Sequence[str]) -> bytes:
    """Return the contents of a CSV file that lists the sampled `worlds`.

    There is a row for each hand of each world. It holds the world's number, the hand's name
    and how many cards of each rank the hand has. `hands` and `ranks` are the names to use.
    """

    def rows() -> Iterator[Sequence[SheetCell]]:
        yield "world", "hand", *ranks
        for number, world in enumerate(worlds, 1):
            for name, cards in zip(hands, world, strict=True):
                yield number, name, *cards

    return write_table(rows(), bom=True)


def samples_json(
    worlds: Sample, hands: Sequence[str], ranks: Sequence[str], setup: Setup, method: str, seed: int
) -> bytes:
    """Return a JSON file of sampled worlds, with the inputs needed to sample them again.

    Those inputs are `setup` (the hand sizes, rank totals and limits on each count), the name of the
    sampling `method`, and the random `seed`. `hands` and `ranks` are the names of the rows and
    columns.
    """
    about = {"hands": hands, "ranks": ranks, **vars(setup), "method": method, "seed": seed}
    document = json.dumps(about | {"worlds": worlds}, ensure_ascii=False, separators=(",", ":"))
    return document.encode("utf-8", "replace")
