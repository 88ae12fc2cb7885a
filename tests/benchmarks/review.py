"""What a review costs, in networkx matchings of the same board."""

import operator
import statistics
import time
from itertools import combinations

import networkx as nx

from tests.support.finished_games import random_games, random_swap_games
from webapp.game import reach, swaps
from webapp.game.rules import MAX_MOVES, Move, replay, rewound
from webapp.play.review.analysis import review
from webapp.play.review.lesson import lesson_of
from webapp.play.review.par import review_par

GAMES = 300
REPEATS = 3
TARGET = 10


def as_networkx(weights):
    graph = nx.Graph()
    pairs = combinations(range(len(weights)), 2)
    graph.add_weighted_edges_from((a, b, weights[a][b]) for a, b in pairs if weights[a][b])
    return graph


def seconds(function, argument):
    times = []
    for _ in range(REPEATS):
        reach._solve.cache_clear()
        swaps.shortest_way.cache_clear()
        start = time.process_time()
        function(argument)
        times.append(time.process_time() - start)
    return min(times)


def whole_review(game):
    """Every verdict and loss, Tutte's witness, and the advice on the costliest turn."""
    if step := review(game).costliest:
        lesson_of(game, step)


def longest_game(size):
    """A game of the most moves allowed: half of them slips, and half swaps to and fro."""
    game = next(game for game in random_swap_games(9, size) if (game.fewest_swaps or 0) > 1)
    flips, (a, _, b, *_) = rewound(game, len(game.turns)).moves, game.swap_round.start
    slips = [Move("flip", card) for card in game.board.opening] * (MAX_MOVES // 4)
    to_and_fro = [Move("swap", a, other=b)] * (MAX_MOVES - len(slips) - len(flips))
    return replay(game.board, game.rules, [*slips, *flips, *to_and_fro, Move("finish")])


def main():
    print(f"{GAMES} games of 12 cards a mode, flipped at random, with nothing cached")
    for mode in "classic", "tactics":
        ours, theirs = [], []
        for game in random_games(mode, GAMES, size=12):
            ours.append(seconds(whole_review, game))
            theirs.append(seconds(nx.max_weight_matching, as_networkx(game.board.weights)))
        mean, worst = sum(ours) / sum(theirs), max(map(operator.truediv, ours, theirs))
        outcome = "met" if worst <= TARGET else "MISSED"
        print(
            f"{mode:8} {statistics.mean(ours) * 1e6:5.0f} µs: {mean:.2f} networkx matchings, "
            f"at worst {worst:.2f}; target at most {TARGET}, {outcome}"
        )
    for size in 12, 16, 24:
        game = longest_game(size)
        loading = seconds(lambda game: replay(game.board, game.rules, game.moves), game)
        reviewing = seconds(review_par, game)
        print(
            f"{MAX_MOVES} moves with the swap round, {size} cards: {reviewing * 1e3:.0f} ms, "
            f"{reviewing / loading:.1f} times loading the game"
        )


if __name__ == "__main__":
    main()
