"""How often model players win each level, and what dealing it costs.

python -m tests.benchmarks.ladder [ROSTER]

The ordinary player remembers four cards, looks one swap ahead, and takes a hint when stuck. Face
up, they plan their pairs in the same way. If the plan falls short, they undo it and follow hints.
"""

import random
import statistics
import sys
import time
from itertools import pairwise

from tests.support.face_up_players import planned_pairs, points_of, random_pairs
from tests.support.rosters import roster_of, seed_graph
from webapp.game.graph import RosterGraph
from webapp.game.players import ORDINARY_PERSON, simulate_person
from webapp.game.rules import Action, Move, play
from webapp.game.view import Conditions, view_of
from webapp.play.ladder.deal import deal_level
from webapp.play.ladder.levels import LEVELS, MAIN_LINE, stars_of

BOARDS = 60  # of each level
ORDINARY_GAMES, RANDOM_GAMES = 3, 30  # on each board
NARROW = {  # kits of rosters that lack many levels' boards
    "one sub": [(n, "x", n // 2) for n in range(40)],
    "one sub, and strays": [(n, "x" if n < 60 else n, n // 2 if n < 60 else n) for n in range(72)],
    "two subs and two specials": [(n, n % 2, n // 2 % 2) for n in range(3000)],
    "a chain": [(n // 2, (n + 1) // 2, n) for n in range(60)],
}


def ordinary_stars(game, rng):
    """Play a level as the ordinary player, and return the stars."""
    board = game.board
    if game.rules.swaps:
        game = simulate_person(board, game.rules, ORDINARY_PERSON, rng)
        return stars_of(game, assisted=game.hints > 0)
    plan = planned_pairs(board.weights, ORDINARY_PERSON.lookahead, rng)
    stuck = points_of(board.weights, plan) < board.target
    while not game.over:
        if stuck:
            game = play(game, Move(Action.HINT))
            plan = [view_of(game, Conditions(teaching=True)).hint.pair.positions]
        for card in plan.pop():
            game = play(game, Move(Action.FLIP, card))
    return stars_of(game, assisted=stuck)


def measure(graph, level):
    """Return the ordinary player's stars, random play's wins, deal times and stand-ins."""
    rng, stars, wins, seconds, stand_ins = random.Random(level.number), [], [], [], 0
    for _ in range(BOARDS):
        started = time.process_time()
        game = deal_level(graph, level, rng)
        seconds.append(time.process_time() - started)
        weights, target = game.board.weights, game.board.target
        stand_ins += game.board.stand_in
        if level in MAIN_LINE:
            stars += [ordinary_stars(game, rng) for _ in range(ORDINARY_GAMES)]
        if level.idea:
            scores = (points_of(weights, random_pairs(weights, rng)) for _ in range(RANDOM_GAMES))
            wins += [score == target for score in scores]
    return stars, wins, seconds, stand_ins


def print_deal_times(slowest, deal, wanted):
    """Print the slowest deal so far, and the slowest `deal` of each of `wanted` on narrow rosters.

    Each deal gets a graph of its own, so that nothing is cached.
    """
    print(f"slowest deal, CPU                     {slowest:6.3f} s target at most 0.25")
    for name, kits in NARROW.items():
        roster, seconds = roster_of(kits), []
        for seed, each in enumerate(wanted, 1):
            graph, started = RosterGraph(roster), time.process_time()
            deal(graph, each, random.Random(seed))
            seconds.append(time.process_time() - started)
        print(f"  with {name:30} {max(seconds):6.3f} s")


def main(roster="splatoon2"):
    graph, slowest, two_stars, luck = seed_graph(roster), 0, {}, {}
    print("level chapter        two stars  three stars  random wins  mean deal  stand-ins")
    for level in LEVELS:
        stars, wins, seconds, stand_ins = measure(graph, level)
        slowest = max(slowest, *seconds)
        rates = [[count >= 2 for count in stars], [count == 3 for count in stars], wins]
        two, three, won = (f"{statistics.fmean(rate):.0%}" if rate else "" for rate in rates)
        print(
            f"{level.number:5} {level.chapter:14} {two:>9} {three:>12} {won:>12}"
            f" {1000 * statistics.fmean(seconds):7.0f} ms {stand_ins:10}"
        )
        if stars:
            two_stars[level.number] = statistics.fmean(rates[0])
        if wins:
            luck.setdefault(level.chapter, []).append(statistics.fmean(wins))
    hardest = min(two_stars, key=two_stars.get)
    falls = all(a > b for a, b in pairwise(map(statistics.fmean, luck.values())))
    least = two_stars[hardest]
    print(f"two stars on the hardest level, {hardest:2}    {least:6.0%}   target at least 33%")
    print(f"random wins, easiest level of the swap {max(luck['swap']):5.1%}   target at most 5%")
    print(f"random wins fall by face-up chapter   {falls!s:>6}")
    print_deal_times(slowest, deal_level, LEVELS)


if __name__ == "__main__":
    main(*sys.argv[1:])
