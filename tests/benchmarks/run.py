"""How far model players get in the Run, and what dealing it costs.

python -m tests.benchmarks.run [ROSTER]
"""

import random
import statistics
import sys
import time
from itertools import count, pairwise

from tests.benchmarks.ladder import print_deal_times
from tests.support.face_up_players import planned_pairs, points_of, random_pairs
from tests.support.rosters import seed_graph
from webapp.play.ladder.graded import luck_of
from webapp.play.run.service import deal_board, difficulty_of
from webapp.play.run.store import LIVES

RUNS = 201  # of each player
BOARDS = 10  # dealt for each number, and shared by the runs
LAST_DEALT = 45  # later numbers use this one's boards, as the dealer finds none much harder
LOOKAHEADS = None, 0, 1, 2, 3  # None plays at random


def deal_all(graph):
    """Return the boards by number, and the CPU time of each deal."""
    boards, seconds, rng = {}, [], random.Random(0)
    for number in range(1, LAST_DEALT + 1):
        for _ in range(BOARDS):
            started = time.process_time()
            boards.setdefault(number, []).append(deal_board(graph, number, rng).board)
            seconds.append(time.process_time() - started)
    return boards, seconds


def play_runs(boards, lookahead):
    """Return the number of boards solved in each run."""
    rng, known, results = random.Random(1), {}, []

    def solves(board):
        if lookahead is None:
            return points_of(board.weights, random_pairs(board.weights, rng)) == board.target
        if id(board) not in known:
            pairs = planned_pairs(board.weights, lookahead, rng)
            known[id(board)] = points_of(board.weights, pairs) == board.target
        return known[id(board)]

    for _ in range(RUNS):
        solved = 0
        for number in count(1):
            solved += solves(rng.choice(boards[min(number, LAST_DEALT)]))
            if number - solved == LIVES or number == 10 * LAST_DEALT:
                break
        results.append(solved)
    return results


def main(roster="splatoon2"):
    boards, seconds = deal_all(seed_graph(roster))
    print("board  cards  idea          median luck  stand-ins")
    for number in 1, *range(3, LAST_DEALT + 1, 3):
        wanted, dealt = difficulty_of(number), boards[number]
        luck = statistics.median(luck_of(board.weights, board.pairs) for board in dealt)
        stand_ins = sum(board.stand_in for board in dealt)
        print(f"{number:5} {wanted.cards:6}  {wanted.idea:13} {luck:11.3%} {stand_ins:7}/{BOARDS}")
    print("player               quartiles of boards solved")
    medians = []
    for lookahead in LOOKAHEADS:
        quartiles = statistics.quantiles(play_runs(boards, lookahead), n=4)
        medians.append(quartiles[1])
        name = "random" if lookahead is None else f"{lookahead} swaps ahead"
        print(f"{name:20}", *(f"{value:5.0f}" for value in quartiles))
    rises = all(a < b for a, b in pairwise(medians[1:]))
    print(f"random play's median                  {medians[0]:6.0f}   target at most 1")
    print(f"median rises with each swap           {rises!s:>6}   target True")
    print_deal_times(max(seconds), deal_board, range(1, LAST_DEALT, 6))


if __name__ == "__main__":
    main(*sys.argv[1:])
