"""The three policies over the same simulated tournaments."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

from webapp.core.seating import POLICIES
from webapp.core.seating.simulation import Outcome, simulate


@dataclass(frozen=True)
class Trial:
    players: int = 90
    seats: int = 9
    tournaments: int = 30
    preset: str = "default"
    seed: int = 1


def run(trial: Trial, progress: Callable[[float], None]) -> dict[str, Any]:
    """For each measure, by policy: every tournament's value, the mean and its 95% margin."""
    outcomes: dict[str, list[Outcome]] = {policy: [] for policy in POLICIES}
    for index in range(trial.tournaments):
        for policy, played in outcomes.items():
            played.append(
                simulate(
                    policy,
                    trial.seed + index,
                    players=trial.players,
                    seats=trial.seats,
                    weights=trial.preset,
                )
            )
        progress((index + 1) / trial.tournaments)
    measures = {}
    for name in Outcome._fields:
        runs = [[getattr(outcome, name) for outcome in played] for played in outcomes.values()]
        measures[name] = {
            "runs": runs,
            "means": [fmean(values) for values in runs],
            "margins": [margin(values) for values in runs],
        }
    return {"trial": vars(trial), "policies": list(POLICIES), "measures": measures}


def margin(values: Sequence[float]) -> float:
    """Half of Student's 95% interval for the mean."""
    from scipy.special import stdtrit  # slow to import, and only a job's worker needs it

    return float(stdtrit(len(values) - 1, 0.975)) * stdev(values) / math.sqrt(len(values))
