"""Compares the seating policies by simulating the same poker tournaments under each."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

from webapp.core.seating import POLICIES
from webapp.core.seating.simulation import Outcome, simulate
from webapp.labs.seating.room import SERVERS

_USUAL = "fair", "default"


@dataclass(frozen=True)
class Trial:
    players: int = 90
    seats: int = 9
    tournaments: int = 30
    preset: str = "default"
    seed: int = 1
    busts: int = 4  # after a single bust, the weights have almost nothing to choose

    def play(self, policy: str, weights: str, index: int) -> Outcome:
        """Simulate one poker tournament, and return statistics on how its players were moved.

        `policy` names the method of balancing the tables, and `weights` names a predefined set of
        weights for the cost of a move. `index` is added to the random seed, so that each value
        gives a different tournament. The integer-programming solver is skipped: it stops at a time
        limit, so its results could differ between machines.
        """
        room = {"players": self.players, "seats": self.seats, "servers": SERVERS}
        seed = self.seed + index
        return simulate(policy, seed, **room, weights=weights, busts=self.busts, time_limit=0)


def run(trial: Trial, progress: Callable[[float], None]) -> dict[str, Any]:
    """Simulate poker tournaments under each policy for choosing who moves, and return statistics.

    `trial` holds the simulation's settings. The result's "measures" has an item for each statistic,
    such as the number of moves. For each policy, the item gives the value in every tournament, the
    mean, and the mean's 95% margin of error.

    The "fair" policy minimises a weighted cost of the moves. If `trial` uses other weights than the
    default ones, the result's "usual" holds that policy's figures with the default weights, for
    comparison. Otherwise "usual" is None.
    """
    rivals = [(policy, trial.preset) for policy in POLICIES]
    outcomes: dict[tuple[str, str], list[Outcome]] = {rival: [] for rival in [*rivals, _USUAL]}
    for index in range(trial.tournaments):
        for rival, played in outcomes.items():
            played.append(trial.play(*rival, index))
        progress((index + 1) / trial.tournaments)
    return {
        "trial": vars(trial),
        "policies": list(POLICIES),
        "measures": _measures([outcomes[rival] for rival in rivals]),
        "usual": None if _USUAL in rivals else _measures([outcomes[_USUAL]]),
    }


def _measures(rivals: list[list[Outcome]]) -> dict[str, dict[str, Any]]:
    measures = {}
    for name in Outcome._fields:
        runs = [[getattr(outcome, name) for outcome in played] for played in rivals]
        measures[name] = {
            "runs": runs,
            "means": [fmean(values) for values in runs],
            "margins": [margin(values) for values in runs],
        }
    return measures


def margin(values: Sequence[float]) -> float:
    """Return half the width of Student's 95% confidence interval for the mean."""
    from scipy.special import stdtrit  # slow to import, and only a job's worker needs it

    return float(stdtrit(len(values) - 1, 0.975)) * stdev(values) / math.sqrt(len(values))
