import math
import random
from itertools import combinations

import networkx as nx
import pytest

from webapp.game.deal import deal
from webapp.game.graph import RosterGraph
from webapp.store.seed_files import read_seed
from webapp.web.graph_layout import in_order, lay_out, wrap

CARD_RADIUS = 18


@pytest.mark.parametrize("size", range(1, 25))
def test_no_card_overlaps_another_or_leaves_the_picture(size):
    layout = in_order(list(range(size)))
    assert all(math.dist(p, q) > 3 * CARD_RADIUS for p, q in combinations(layout.points, 2))
    assert all(CARD_RADIUS < y < layout.height - CARD_RADIUS for _, y in layout.points)


def test_a_scrambled_chain_is_drawn_with_shorter_edges_than_in_its_own_order():
    order = random.Random(1).sample(range(12), 12)
    weights = nx.to_numpy_array(nx.path_graph(12), nodelist=order).tolist()

    def length(layout):
        pairs = combinations(range(12), 2)
        return sum(math.dist(layout.points[a], layout.points[b]) for a, b in pairs if weights[a][b])

    assert length(lay_out(weights)) < 0.8 * length(in_order(list(range(12))))


def test_the_tags_of_a_best_matching_stay_clear_of_the_cards():
    graph, rng = RosterGraph(read_seed("splatoon2")), random.Random(1)
    for _ in range(40):
        board = deal(graph, 12, rng)
        layout = lay_out(board.weights)
        for *_, tag in layout.tags([("best", "", board.pairs)]):
            assert min(math.dist(tag, card) for card in layout.points) > CARD_RADIUS + 8


@pytest.mark.parametrize("roster", ["splatoon1", "splatoon2", "splatoon3"])
def test_every_shipped_name_fits_its_label_whole(roster):
    for weapon in read_seed(roster).weapons:
        for name in weapon.name, weapon.name_ja:
            assert "".join("".join(wrap(name)).split()) == "".join(name.split())


@pytest.mark.parametrize("roster", ["splatoon1", "splatoon2", "splatoon3"])
def test_no_line_of_a_japanese_name_starts_with_a_small_kana_or_a_long_vowel(roster):
    lines = [line for weapon in read_seed(roster).weapons for line in wrap(weapon.name_ja)]
    assert [line for line in lines if line[0] in "ァィゥェォッャュョー・"] == []


def test_a_very_long_name_is_cut_short():
    assert wrap("x" * 200) == ["x" * 13, "x" * 13, "x" * 12 + "…"]
