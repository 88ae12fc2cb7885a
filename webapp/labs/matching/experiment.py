"""An experiment that measures how often a naive deal gives cards that cannot all be paired.

The naive deal starts with one card, and keeps adding a random card that pairs with an earlier one.

The experiment also times two standard tests for a perfect matching: checking Tutte's condition on
every subset of the cards, and using the Tutte matrix.
"""

import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from webapp.core.errors import N_, InputError, TooLarge
from webapp.core.matching import tutte
from webapp.core.matching.graph import Matrix
from webapp.game.deal import DEFAULT_SIZE
from webapp.game.graph import RosterGraph
from webapp.game.roster import Roster
from webapp.labs.matching.graphs.custom import CustomGraph
from webapp.labs.matching.plain_deal import check_all_subsets, grow_plainly
from webapp.labs.matching.study import Study

MIN_DEALS, DEFAULT_DEALS, MAX_DEALS = 10, 2_000, 20_000
Z_95 = 1.959964
CHECKPOINTS = 40
LEAST_TIMED_SECONDS = 0.1
# The all-subsets check of one board takes about as long as this many deals.
DEALS_PER_TIMING = 2_500


@dataclass(frozen=True)
class Rate:
    """How often something happened in an experiment: `count` times in `total` trials.

    `share` is that proportion, and `low` and `high` bound its 95% confidence interval. Wilson's
    formula is used for the interval, because it stays accurate for proportions near zero.
    """

    count: int
    total: int
    share: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, total: int) -> "Rate":
        if not total:
            return cls(0, 0, 0.0, 0.0, 1.0)
        z2 = Z_95**2
        centre = (count + z2 / 2) / (total + z2)
        half = Z_95 * math.sqrt(count * (total - count) / total + z2 / 4) / (total + z2)
        return cls(count, total, count / total, max(0.0, centre - half), min(1.0, centre + half))


@dataclass(frozen=True)
class Checkpoint:
    deals: int
    unclearable: Rate  # of all boards grown
    best_leaves_cards: Rate  # of the boards that can be cleared


@dataclass(frozen=True)
class Experiment:
    checkpoints: list[Checkpoint]  # the last one is the result
    all_subsets_seconds: float  # processor time to check one board
    tutte_seconds: float


def check_deals(deals: int) -> None:
    if not MIN_DEALS <= deals <= MAX_DEALS:
        raise (TooLarge if deals > MAX_DEALS else InputError)(
            N_("Ask for %(low)s to %(high)s deals."),
            field="deals",
            low=MIN_DEALS,
            high=f"{MAX_DEALS:,}",
        )


def run_experiment(
    source: Roster | CustomGraph,
    deals: int,
    seed: int,
    progress: Callable[[float], None],
    size: int = DEFAULT_SIZE,
) -> Experiment:
    """Deal `deals` random boards, and measure how often their cards cannot all be paired.

    Each board has `size` cards from `source`. A deal starts with one card, and keeps
    adding a random card that pairs with an earlier one. `progress` is called with the
    fraction of the work done so far.

    The result reports:

    - How often a board has no perfect matching.
    - How often a board that has one still scores best by leaving some cards unpaired.
    - How long two tests for a perfect matching take on one board. One checks Tutte's
      condition on every subset of the cards, and the other uses the Tutte matrix.
    """
    check_deals(deals)
    graph = source if isinstance(source, CustomGraph) else RosterGraph(source)
    rng = random.Random(seed)
    unclearable = leaving = 0
    checkpoints = []
    timed: Matrix = []
    for done in range(1, deals + 1):
        study = Study(graph, grow_plainly(graph, size, rng)[0])
        if study.blockage:
            unclearable += 1
        else:
            leaving += bool(study.left_by(study.best))
            timed = study.weights
        if done == deals or done % max(MIN_DEALS, deals // CHECKPOINTS) == 0:
            rates = Rate.of(unclearable, done), Rate.of(leaving, done - unclearable)
            checkpoints.append(Checkpoint(done, *rates))
        progress(done / (deals + DEALS_PER_TIMING))
    # A board that passes is the usual case, and the one where every subset must be tried.
    timed = timed or study.weights
    return Experiment(checkpoints, _seconds(check_all_subsets, timed), _seconds(tutte, timed))


def _seconds(check: Callable[[Matrix], object], weights: Matrix) -> float:
    check([[0]])  # imports are no part of the cost
    start, runs = time.process_time(), 0
    while (spent := time.process_time() - start) < LEAST_TIMED_SECONDS:
        check(weights)
        runs += 1
    return spent / runs
