"""The ladder's grading and the cost of dealing it: python -m tests.benchmarks.ladder [ROSTER]"""

import random
import statistics
import sys
import time
from itertools import groupby, pairwise

from tests.support.rosters import roster_of, seed_graph
from webapp.game.graph import RosterGraph
from webapp.game.players import Style, simulate
from webapp.play.ladder.deal import deal_level
from webapp.play.ladder.levels import LEVELS

BOARDS, GAMES = 30, 30  # of each level; on each board
NARROW = {  # kits of rosters that lack many levels' boards
    "one sub": [(n, "x", n // 2) for n in range(40)],
    "one sub, and strays": [(n, "x" if n < 60 else n, n // 2 if n < 60 else n) for n in range(72)],
    "two subs and two specials": [(n, n % 2, n // 2 % 2) for n in range(3000)],
    "a chain": [(n // 2, (n + 1) // 2, n) for n in range(60)],
}


def measure(graph, level):
    """The share of random games won, each deal's CPU time, and how many were stand-ins."""
    rng, wins, seconds, stand_ins = random.Random(level.number), 0, [], 0
    for _ in range(BOARDS):
        started = time.process_time()
        game = deal_level(graph, level, rng)
        seconds.append(time.process_time() - started)
        stand_ins += game.board.stand_in
        for _ in range(GAMES):
            played = simulate(game.board, Style.RANDOM, rng, mode=game.rules.mode)
            wins += played.score == game.board.target
    return wins / (BOARDS * GAMES), seconds, stand_ins


def slowest_first_deal(kits):
    """Each level on a graph of its own, so that nothing is cached."""
    roster, seconds = roster_of(kits), []
    for level in LEVELS:
        graph, started = RosterGraph(roster), time.process_time()
        deal_level(graph, level, random.Random(level.number))
        seconds.append(time.process_time() - started)
    return max(seconds)


def main(roster="splatoon2"):
    graph, slowest, rates = seed_graph(roster), 0, {True: [], False: []}
    print("chapter         random wins   by level                     mean deal   stand-ins")
    for chapter, levels in groupby(LEVELS, lambda level: level.chapter):
        levels = list(levels)
        wins, seconds, stand_ins = zip(*(measure(graph, level) for level in levels), strict=True)
        seconds = [each for level in seconds for each in level]
        slowest = max(slowest, *seconds)
        rates[levels[0].rules.face_up].append(statistics.fmean(wins))
        if levels[0].rules.face_up:
            last_face_up = max(wins)
        by_level = " ".join(f"{100 * rate:5.1f}" for rate in wins)
        print(
            f"{chapter:15} {statistics.fmean(wins):10.1%}   {by_level:29}"
            f"{1000 * statistics.fmean(seconds):6.0f} ms {sum(stand_ins):11}"
        )
    print(f"last face-up chapter, easiest level   {last_face_up:6.1%}   target at most 5%")
    for face_up, run in rates.items():
        falls = all(a > b for a, b in pairwise(run))
        print(f"falls by chapter, face {'up  ' if face_up else 'down'}           {falls!s:>6}")
    print(f"slowest deal, CPU                     {slowest:6.3f} s target at most 0.25")
    for name, kits in NARROW.items():
        print(f"  with {name:30} {slowest_first_deal(kits):6.3f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
