"""The Odds coach's forecasts over simulated games, and how well they match the truth."""

import random
import time

import numpy as np

from webapp.game.deal import deal_with_opening
from webapp.game.mode_deals import deal_for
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
