"""How well the Odds coach is calibrated: `python -m tests.benchmarks.odds [--games 30]`.

The computer with perfect memory plays. After each first flip, the coach's chance is set against
the share of the unseen cards that really pair with it. The calibration error is the mean gap
between the two, over ten bins of the chance. The Brier score is for turning one unseen card;
"blind" is the score of always quoting that mode's average. "opening" is Classic from an opening.
"""

import argparse

import numpy as np

from tests.support.forecasts import brier, by_bin, calibration_error, forecasts
from tests.support.rosters import seed_graph


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="per mode and roster")
    games = parser.parse_args().games
    print(f"{games} games of 12 cards in each row")
    print("mode     roster     forecasts   said   true  calibration error  Brier  blind  median ms")
    for mode in ("classic", "opening", "tactics", "relaxed"):
        for roster in ("splatoon1", "splatoon2", "splatoon3"):
            said, truth, seconds = forecasts(seed_graph(roster), mode, games)
            print(
                f"{mode:8} {roster:10} {len(said):9} {said.mean():6.1%} {truth.mean():6.1%}"
                f" {100 * calibration_error(said, truth):11.1f} points"
                f" {brier(said, truth):6.3f} {brier(truth.mean(), truth):6.3f}"
                f" {1000 * np.median(seconds):10.1f}"
            )
            if (mode, roster) == ("classic", "splatoon2"):
                reliability = by_bin(said, truth)
    print("\nclassic, splatoon2, by bin\n  said   true  forecasts")
    for said, truth, count in reliability:
        print(f"{said:6.1%} {truth:6.1%} {count:10}")


if __name__ == "__main__":
    main()
