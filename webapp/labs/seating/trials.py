"""Compares methods of balancing poker tables, which the code calls policies.

The same tournaments are simulated once with each method.
"""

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

        `policy` names the method of balancing the tables, such as "fair". `weights` is a key of
        `PRESETS`, such as "default", and sets how the cost of moving a player is calculated.
        `index` is added to the random seed, so that each value gives a different tournament.
        """
        room = {"players": self.players, "seats": self.seats, "servers": SERVERS}
        seed = self.seed + index
        # time_limit=0 turns off the integer-programming solver. It stops at a time limit, so its
        # results could differ between machines.
        return simulate(policy, seed, **room, weights=weights, busts=self.busts, time_limit=0)


def run(trial: Trial, progress: Callable[[float], None]) -> dict[str, Any]:
    """Simulate poker tournaments with each policy (method of balancing the tables).

    `trial` holds the settings. `progress` is called with the fraction of the work that is
    done. Return a dict with these keys:

    - "trial": the settings, as a dict.
    - "policies": the names of the policies.
    - "measures": the statistics, by name. For statistic `s` and the policy at index `i`,
      `measures[s]["runs"][i]` lists one value per tournament. `measures[s]["means"][i]` is
      their mean, and `measures[s]["margins"][i]` is its 95% margin of error.
    - "usual": a baseline for judging `trial.preset`, the chosen way to price a move. It has
      the format of "measures", and covers only the "fair" policy with the "default" preset.
      It is None if `trial.preset` is "default".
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
    """Return the 95% margin of error for the mean of `values`, by Student's t-distribution.

    The confidence interval is the mean plus or minus this margin.
    """
    from scipy.special import stdtrit  # slow to import, and only a job's worker needs it

    return float(stdtrit(len(values) - 1, 0.975)) * stdev(values) / math.sqrt(len(values))
