import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from tests.support.rosters import roster_of, seed_graph
from webapp.game.appearance.looks import GLYPHS, mark_of
from webapp.game.deal import SIZES, NoBoard, board_of, can_deal, deal
from webapp.game.graph import RosterGraph
from webapp.game.roster import SLOTS
from webapp.game.scoring import shared_slots
from webapp.paths import STATIC

SEEDS = ["splatoon1", "splatoon2", "splatoon3"]


def random_graph(rng, count, variety):
    return RosterGraph(roster_of([rng.choices(range(variety), k=3) for _ in range(count)]))


@pytest.mark.parametrize(
    ("key", "weapons", "points"),
    [
        ("splatoon1", 91, [31, 35, 57, 60, 100]),
        ("splatoon2", 139, [37, 38, 62, 75, 99]),
        ("splatoon3", 173, [44, 39, 67, 91, 101]),
    ],
)
def test_the_shipped_rosters_score_as_designed(key, weapons, points):
    graph = seed_graph(key)
    kinds = ["special", "sub", "main", "sub+special", "main+sub+special"]
    assert len(graph.cards) == weapons
    assert [graph.scoring.kinds[kind].points for kind in kinds] == points


def test_counting_by_groups_agrees_with_visiting_every_pair():
    rng = random.Random(1)
    for _ in range(30):
        graph = random_graph(rng, rng.randint(0, 30), 4)
        visited = Counter("+".join(shared_slots(a, b)) for a, b in combinations(graph.cards, 2))
        assert all(kind.count == visited[key] for key, kind in graph.scoring.kinds.items())


def test_fixed_points_and_bonuses_apply_but_a_pair_never_scores_nothing():
    roster = roster_of(["ax1", "bx2", "cy3", "dy4"], fixed_points={"sub": 10})
    subs = roster.parts["sub"]
    subs = {"x": replace(subs["x"], bonus=5), "y": replace(subs["y"], bonus=-50)}
    graph = RosterGraph(replace(roster, parts={**roster.parts, "sub": subs}))
    assert graph.weights(graph.cards) == [[0, 15, 0, 0], [15, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]]


@pytest.mark.parametrize("key", SEEDS)
def test_every_deal_is_connected_clearable_and_rightly_scored(key):
    rng = random.Random(key)
    for size in [*SIZES, *[12] * 30]:
        board = deal(seed_graph(key), size, rng)
        graph = nx.from_numpy_array(np.array(board.weights))
        best, clear = nx.max_weight_matching(graph), nx.max_weight_matching(graph, True)
        assert len({card.weapon.key for card in board.cards}) == size
        assert nx.is_connected(graph)
        assert nx.is_perfect_matching(graph, clear)
        assert board.target == sum(board.weights[a][b] for a, b in best)
        assert board.target == sum(board.weights[a][b] for a, b in board.pairs)
        assert board.best_clear == sum(board.weights[a][b] for a, b in clear)


def test_neighbouring_positions_pair_no_more_often_than_others():
    rng = random.Random(2)
    boards = [deal(seed_graph(), 12, rng) for _ in range(400)]
    beside, apart = (sum(board.weights[0][b] > 0 for board in boards) for b in (1, 11))
    assert abs(beside - apart) < 45


def test_no_part_takes_over_a_board():
    rng = random.Random(3)
    for _ in range(200):
        cards = deal(seed_graph(), 12, rng).cards
        assert max(Counter(p for card in cards for p in enumerate(card.weapon.kit)).values()) <= 4


def test_cards_that_fail_tuttes_condition_are_never_dealt():
    claw = RosterGraph(roster_of(["ax1", "ay2", "bx3", "cz1"]))
    with pytest.raises(NoBoard, match="Tutte"):
        board_of(claw, range(4))


@pytest.mark.parametrize(
    ("kits", "cause"),
    [
        ([], "this roster has 0"),
        (["ax1", "ax2"], "this roster has 2"),
        ([(n // 2, n, n) for n in range(40)], "links at most 2"),
        (["ax1", "ay2", "bx3", "cz1", "dy4", "ew2"], "can all be paired"),
    ],
)
def test_a_roster_without_a_board_says_why(kits, cause):
    with pytest.raises(NoBoard, match=cause):
        deal(RosterGraph(roster_of(kits)), 6, random.Random(0))


def test_sparse_rosters_deal_exactly_when_brute_force_finds_a_board():
    rng, outcomes = random.Random(4), Counter()
    for _ in range(80):
        graph = random_graph(rng, 10, 16)
        whole = nx.from_numpy_array(np.array(graph.weights(graph.cards)))
        boards = (whole.subgraph(nodes) for nodes in combinations(whole, 8))
        exists = any(
            nx.is_connected(board) and len(nx.max_weight_matching(board, True)) == 4
            for board in boards
        )
        assert can_deal(graph, 8) == exists
        if exists:
            assert len(deal(graph, 8, rng).cards) == 8
        outcomes[exists] += 1
    assert min(outcomes[True], outcomes[False]) > 10


@pytest.mark.parametrize("key", [*SEEDS, None])
def test_no_two_parts_of_a_slot_share_a_mark_or_a_colour(key):
    roster = seed_graph(key).roster if key else roster_of([(n, n, n) for n in range(1500)])
    for slot in SLOTS:
        parts = roster.parts[slot].values()
        assert len({mark_of(part) for part in parts}) == len(parts)
        assert len({part.colour for part in parts}) == len(parts)
        if key and slot != "main":
            assert all(part.glyph for part in parts)


def test_the_sprite_holds_every_glyph():
    [sprite] = STATIC.glob("vendor/game-icons-*/glyphs.svg")
    assert [name for name in GLYPHS if f'id="{name}"' not in sprite.read_text()] == []
