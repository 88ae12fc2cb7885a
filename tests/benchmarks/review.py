"""What a review costs, in networkx matchings of the same board."""

import random
import statistics
import time
from itertools import combinations

import networkx as nx

from tests.support.finished_games import played_at_random
from tests.support.rosters import seed_graph
from webapp.game.deal import deal
from webapp.play.review.analysis import review

GAMES = 300
REPEATS = 3
TARGET = 5


def as_networkx(weights):
    graph = nx.Graph()
    pairs = combinations(range(len(weights)), 2)
    graph.add_weighted_edges_from((a, b, weights[a][b]) for a, b in pairs if weights[a][b])
    return graph


def seconds(function, argument):
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        function(argument)
        times.append(time.perf_counter() - start)
    return min(times)


def main():
    roster, rng = seed_graph(), random.Random(1)
    ours, theirs = [], []
    for _ in range(GAMES):
        game = played_at_random(deal(roster, 12, rng), rng)
        ours.append(seconds(review, game))
        theirs.append(seconds(nx.max_weight_matching, as_networkx(game.board.weights)))
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    print(f"{GAMES} Classic games of 12 cards, flipped at random")
    print(f"review                  {statistics.mean(ours) * 1e6:7.0f} µs")
    print(f"one networkx matching   {statistics.mean(theirs) * 1e6:7.0f} µs")
    for name, ratio in ("on average", sum(ours) / sum(theirs)), ("for the worst game", max(ratios)):
        verdict = "met" if ratio <= TARGET else "MISSED"
        print(f"ratio {name:18}{ratio:7.2f}    target: at most {TARGET}, {verdict}")


if __name__ == "__main__":
    main()
