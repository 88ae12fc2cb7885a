"""Does skill count? `python -m tests.benchmarks.skill [GAMES]`

Every player here uses only the cards that it remembers, and moves through the rules.
"""

import math
import random
import sys
from itertools import pairwise
from statistics import fmean, stdev

from tests.support.rosters import seed_graph
from tests.support.simulated_games import CARDS, boards_for, shares, wins
from webapp.game.opening import deal_with_opening
from webapp.game.players import Style, simulate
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


def main(games=2000):
    rng = random.Random(7)
    print(f"Splatoon 2, {CARDS} cards; ± is a 95% interval.")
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
