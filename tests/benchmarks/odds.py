"""How well the Odds coach is calibrated: `python -m tests.benchmarks.odds [--games 30]`.

The computer with perfect memory plays. After each first flip, the coach's chance is set against
the share of the unseen cards that really pair with it. The calibration error is the mean gap
between the two, over ten bins of the chance. The Brier score is for turning one unseen card;
"blind" is the score of always quoting that mode's average. "opening" is Classic from an opening.
"""

import argparse
import random
import time

import numpy as np

from tests.support.rosters import seed_graph
from webapp.game.mode_deals import deal_for
from webapp.game.opening import deal_with_opening
from webapp.game.rules import MODES, Game, play
from webapp.game.view import view_of
from webapp.play.coach.odds import clues_of, pair_chance
from webapp.play.versus.opponents import Computer

BINS = 10


def new_game(graph, mode, cards, rng):
    if mode == "opening":
        return Game(deal_with_opening(graph, cards, rng), MODES["classic"])
    return Game(deal_for(MODES[mode].boards, graph, cards, rng), MODES[mode])


def forecasts(graph, mode, games, cards=12):
    """For every first flip: the coach's chance, the true share, and the seconds that it took."""
    rng, found = random.Random(1), []
    for _ in range(games):
        game = new_game(graph, mode, cards, rng)
        player, unseen = Computer(None, graph.scoring, rng), set(range(cards)) - game.seen
        player.watch(view_of(game))
        while not game.over and unseen:
            move = player.choose(view_of(game))
            game = play(game, move)
            player.watch(view_of(game))
            unseen.discard(move.position)
            start = time.process_time()
            chance = pair_chance(clues_of(game), graph)
            if chance is not None:
                truth = np.mean([game.board.weights[game.first][other] > 0 for other in unseen])
                found.append((chance, truth, time.process_time() - start))
    return np.array(found).T


def by_bin(said, truth):
    bins = np.minimum((said * BINS).astype(int), BINS - 1)
    return [
        (said[bins == index].mean(), truth[bins == index].mean(), (bins == index).sum())
        for index in np.unique(bins)
    ]


def calibration_error(said, truth):
    return sum(abs(mean - real) * n for mean, real, n in by_bin(said, truth)) / len(said)


def brier(said, truth):
    return np.mean(truth * (1 - said) ** 2 + (1 - truth) * said**2)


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
