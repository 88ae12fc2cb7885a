"""The solver and the levels' boards, against every way that a table can be played."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations

import networkx as nx
import pytest

from tests.support.rosters import roster_of, seed_graph
from webapp.game.deal import NoBoard, deal
from webapp.game.graph import RosterGraph
from webapp.game.ideas import Idea, grade, solve
from webapp.game.rules import Mode
from webapp.play.coach.odds import could_be_dealt
from webapp.play.ladder.deal import deal_level
from webapp.play.ladder.graded import luck_of
from webapp.play.ladder.levels import LEVELS


def graph_of(weights, table):
    graph = nx.Graph()
    graph.add_nodes_from(table)
    graph.add_weighted_edges_from(
        (a, b, weights[a][b]) for a, b in combinations(table, 2) if weights[a][b]
    )
    return graph


def random_play_wins(board):
    @cache
    def chance(table, wanted):
        pairs = [(a, b) for a, b in combinations(table, 2) if board.weights[a][b]]
        if not pairs:
            return Fraction(wanted == 0)
        after = (chance(table - {a, b}, wanted - board.weights[a][b]) for a, b in pairs)
        return sum(after) / len(pairs)

    return chance(frozenset(range(len(board.cards))), board.target)


def test_every_step_is_in_a_best_matching_and_its_reason_is_true():
    rng, met = random.Random(1), set()
    boards = [deal(seed_graph(), rng.choice((6, 8, 10)), rng) for _ in range(150)]
    for board in (board for board in boards if 2 * len(board.pairs) == len(board.cards)):
        weights, table = board.weights, set(range(len(board.cards)))
        steps = list(solve(weights, board.pairs))
        assert sum(weights[step.pair[0]][step.pair[1]] for step in steps) == board.target
        for step in steps:
            graph, (a, b) = graph_of(weights, table), step.pair
            met.add(step.idea)
            if step.idea == Idea.ONE_PARTNER:
                assert list(graph[a]) == [b]
            elif step.idea == Idea.WORTH_BOTH:
                apart = [max(weights[x][y] for y in table - {a, b}) for x in (a, b)]
                assert weights[a][b] == step.points >= step.rival_points == sum(apart)
            elif step.idea == Idea.SWAP:
                ours, theirs = (
                    sum(graph.edges[pair]["weight"] for pair in pairs)
                    for pairs in (step.traded, step.rivals)
                )
                assert ours == step.points >= step.rival_points == theirs
                assert sorted(sum(step.traded, ())) == sorted(sum(step.rivals, ()))
            else:
                [rival] = step.rivals
                rest = nx.connected_components(graph.subgraph(table - set(rival)))
                assert len(step.cut_off) % 2 and set(step.cut_off) in list(rest)
                highest = max(points for *_, points in graph.edges(data="weight"))
                assert step.idea != Idea.TRAP or graph.edges[rival]["weight"] == highest
            table -= {a, b}
    assert met == set(Idea)


@pytest.mark.parametrize("roster", ["splatoon1", "splatoon2", "splatoon3"])
def test_face_up_boards_need_their_idea_and_leave_as_much_to_luck_as_the_level_allows(roster):
    levels = [level for level in LEVELS if level.idea]
    boards = [deal_level(seed_graph(roster), level, random.Random(2)).board for level in levels]
    assert sum(board.stand_in for board in boards) <= 1
    for level, board in zip(levels, boards, strict=True):
        if not board.stand_in:
            luck = float(random_play_wins(board))
            assert luck == pytest.approx(luck_of(board.weights, board.pairs))
            assert level.luck[0] / 1.201 <= luck <= level.luck[1] * 1.201
            assert grade(list(solve(board.weights, board.pairs))) == level.idea
    assert random_play_wins(boards[-1]) <= 0.05


def test_face_down_boards_keep_what_their_mode_promises_the_coach():
    for level in (level for level in LEVELS if not level.idea):
        game = deal_level(seed_graph(), level, random.Random(3))
        assert game.rules == level.rules and not game.board.stand_in
        assert could_be_dealt(game.rules.boards, game.board.weights)
        assert bool(game.board.opening) == (game.rules.mode != Mode.TACTICS)


def test_a_poor_roster_gets_the_nearest_board_and_is_told():
    alike = RosterGraph(roster_of((number, "x", number) for number in range(8)))
    for level in LEVELS[::3]:
        game = deal_level(alike, level, random.Random(4))
        assert game.board.stand_in and len(game.board.cards) == min(level.cards, 8)
        assert game.rules.face_up == level.rules.face_up
        assert could_be_dealt(game.rules.boards, game.board.weights) or game.rules.face_up


class Counting(random.Random):
    used = 0

    def random(self):
        self.used += 1
        return super().random()


@pytest.mark.parametrize("level", [LEVELS[23], LEVELS[30], LEVELS[35]])
def test_a_narrow_roster_is_given_up_on_after_little_work(level, monkeypatch):
    """Random numbers stand for time, those of any fixed search too."""
    kits = [(n, "x", n // 2) for n in range(60)] + [(n, n, n + 99) for n in range(12)]
    graph, rng = RosterGraph(roster_of(kits)), Counting(6)
    monkeypatch.setattr(random, "Random", lambda seed: rng)
    deal_level(graph, level, rng)
    assert rng.used < 75_000


@pytest.mark.parametrize("level", [LEVELS[0], LEVELS[-1]])
def test_a_roster_with_no_board_at_all_is_refused(level):
    with pytest.raises(NoBoard, match="this roster has 4"):
        deal_level(RosterGraph(roster_of(["ax1", "bx2", "cx3", "dx4"])), level, random.Random(5))
