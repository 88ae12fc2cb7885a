"""Does skill count? `python -m tests.benchmarks.skill [GAMES]`

Every player here uses only the cards that it remembers, and moves through the rules.
"""

import math
import random
import sys
import time
from itertools import pairwise
from statistics import fmean, stdev

import networkx as nx
import numpy as np

from tests.support.rosters import seed_graph
from tests.support.simulated_games import CARDS, boards_for, shares, wins
from webapp.game.deal import deal_with_opening
from webapp.game.players import (
    ORDINARY_PERSON,
    RANDOM_PERSON,
    Person,
    Style,
    simulate,
    simulate_person,
)
from webapp.game.rules import Mode, rules_of
from webapp.game.swaps import shortest_way
from webapp.play.versus.opponents import LEVELS

MEMORIES = (0, 1, 2, 4, 7, None)  # no memory is random play


def figure(values):
    return f"{fmean(values):5.1f} ± {1.96 * stdev(values) / math.sqrt(len(values)):.1f}"


def verdict(values, target):
    return f"{figure(values)}  target {target}: {'met' if fmean(values) >= target else 'MISSED'}"


def careful_play(plain, rng):
    opened = [deal_with_opening(seed_graph(), CARDS, rng) for _ in plain]
    print(
        f"\nClassic, careful play: per cent of the target, and games of {len(plain)} that reach it"
    )
    print(f"  {'memory':12}{'no opening':24}from an opening")
    for memory in 4, 7, None:
        cells = []
        for boards in plain, opened:
            games = [simulate(board, Style.CAREFUL, rng, memory) for board in boards]
            scores = [100 * game.score / game.board.target for game in games]
            cells.append(f"{figure(scores)} {scores.count(100):6}")
        print(f"  {memory or 'perfect':<11}{cells[0]:24}{cells[1]}")
    outcome = "met" if min(scores) == 100 else "MISSED"
    print(f"  perfect memory from an opening reaches the target in every game: {outcome}")


def swap_round(count, rng):
    rules = rules_of(Mode.CLASSIC, swaps=True)
    boards = [deal_with_opening(seed_graph(), CARDS, rng) for _ in range(count)]
    print(f"\nClassic with the swap round, {count} boards")
    print(f"  {'player':32}turns  swaps  target without a hint, %   par, %")
    for name, person, target in (
        ("random", RANDOM_PERSON, (0, 3)),
        ("2 cards, one swap ahead", Person(2, 1), None),
        ("4 cards, one swap ahead", ORDINARY_PERSON, (35, 65)),
        ("4 cards, two swaps ahead", Person(4, 2), None),
    ):
        games = [simulate_person(board, rules, person, rng) for board in boards]
        alone = [100 * (game.over_par is not None and not game.hints) for game in games]
        par = [100 * (game.over_par == 0) for game in games]
        turns, swaps = fmean(len(game.turns) for game in games), fmean(g.swaps for g in games)
        outcome = (
            ""
            if not target
            else f"  target {target[0]} to {target[1]}: "
            + ("met" if target[0] <= fmean(par) <= target[1] else "MISSED")
        )
        print(f"  {name:32}{turns:5.1f}  {swaps:5.1f}  {figure(alone):27}{figure(par)}{outcome}")


def cost_of_fewest_swaps(count, rng):
    rules = rules_of(Mode.CLASSIC, swaps=True)
    print("\nFinding the fewest swaps, in CPU time against one networkx matching of the board")
    for size in 12, 16, 20, 24:
        ours, theirs = [], []
        for _ in range(count):
            board = deal_with_opening(seed_graph(), size, rng)
            if not (state := simulate_person(board, rules, Person(4, 0), rng).swap_round):
                continue
            graph = nx.from_numpy_array(np.array(board.weights))
            began = time.process_time()
            shortest_way.__wrapped__(board.weights, state.start)
            middle = time.process_time()
            nx.max_weight_matching(graph)
            ours.append(middle - began), theirs.append(time.process_time() - middle)
        print(
            f"  {size} cards: {sum(ours) / sum(theirs):.1f} times, up to {1000 * max(ours):.0f} ms"
        )


def main(games=2000):
    rng = random.Random(7)
    print(f"Splatoon 2, {CARDS} cards; ± is a 95% interval.")
    swap_round(games // 2, rng)
    cost_of_fewest_swaps(games // 20, rng)
    print(f"\nVersus: per cent won of {games} games, sides swapped")
    boards = boards_for("versus", games // 2, rng)
    for below, level in pairwise(LEVELS):
        won = wins(boards, LEVELS[level], LEVELS[below], rng)
        print(f"  {level + ' against ' + below:24}{verdict(won, 55)}")
    print(f"  {'easy against random':24}{verdict(wins(boards, LEVELS['easy'], 0, rng), 55)}")
    print(f"  {'hard against random':24}{verdict(wins(boards, LEVELS['hard'], 0, rng), 85)}")

    print(f"\nSolo: per cent of the target, {games // 2} boards a mode")
    print(f"  {'memory':12}{'Classic':16}Tactics")
    dealt = {mode: boards_for(mode, games // 2, rng) for mode in ("classic", "tactics")}
    tactics = {}
    for memory in MEMORIES:
        classic, tactics[memory] = (shares(dealt[mode], mode, memory, rng) for mode in dealt)
        name = {0: "random", None: "perfect"}.get(memory, str(memory))
        print(f"  {name:11}{figure(classic):16}{figure(tactics[memory])}")
    lead = [best - blind for best, blind in zip(tactics[None], tactics[0], strict=True)]
    print(f"\nTactics: perfect memory's lead over random play {verdict(lead, 35)}")
    careful_play(dealt["classic"], rng)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
