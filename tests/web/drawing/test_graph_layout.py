import random
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from flask import render_template_string

from tests.support.rosters import seed_graph
from webapp.game.deal import deal
from webapp.rosters.service import read_seed
from webapp.web.drawing.graph_layout import BEZIER, lay_out, wrap
from webapp.web.drawing.graph_spacing import DISC, NAME, TAG


def assert_readable(picture, layers=()):
    boxes = [(point, DISC) for point in picture.points]
    boxes += [(point, NAME) for point in picture.points + picture.name_offsets]
    boxes += [(spot, TAG) for *_, spot in picture.tags(layers)]
    corners = [(middle - size / 2, middle + size / 2) for middle, size in boxes]
    for low, high in corners:
        assert 0 <= low.real < high.real <= picture.size.real
        assert 0 <= low.imag < high.imag <= picture.size.imag
    for (a, b), (c, d) in combinations(corners, 2):
        assert b.real <= c.real or d.real <= a.real or b.imag <= c.imag or d.imag <= a.imag
    for edge in picture.edges:
        passed = np.delete(picture.points, edge)
        assert (abs((picture.curve(*edge) @ BEZIER)[:, None] - passed) > DISC.real / 2 + 3).all()


@pytest.mark.parametrize("size", [6, 8, 12, 16, 20, 24])
def test_on_dealt_boards_nothing_overlaps_and_no_edge_touches_a_card_that_it_passes(size):
    for seed in range(4):
        board = deal(seed_graph(), size, random.Random(seed))
        other = nx.maximal_matching(nx.from_numpy_array(np.array(board.weights)))
        assert_readable(lay_out(board.weights), [("best", "", board.pairs), ("taken", "", other)])


@pytest.mark.parametrize("density", [0, 0.2, 1])
@pytest.mark.parametrize("size", [0, 1, 2, 3, 7, 12])
def test_so_it_is_on_graphs_in_pieces_and_on_complete_ones(size, density):
    assert_readable(lay_out(nx.to_numpy_array(nx.gnp_random_graph(size, density, seed=1))))


def test_a_scrambled_chain_is_drawn_without_a_crossing():
    order = random.Random(1).sample(range(12), 12)
    picture = lay_out(nx.to_numpy_array(nx.path_graph(12), nodelist=order))
    for (a, b), (c, d) in combinations((picture.points[[*edge]] for edge in picture.edges), 2):
        sides = [
            ((r - p) / (q - p)).imag for p, q, r in ((a, b, c), (a, b, d), (c, d, a), (c, d, b))
        ]
        assert max(sides[0] * sides[1], sides[2] * sides[3]) > -1e-9


def test_a_two_sided_graph_stands_in_two_columns():
    picture = lay_out(nx.to_numpy_array(nx.complete_bipartite_graph(3, 5)), left=range(3))
    assert list(picture.points.real < picture.size.real / 2) == [True] * 3 + [False] * 5
    assert_readable(picture, [("best", "", [(0, 3), (1, 5), (2, 4)])])


def test_a_vertex_can_be_a_label_and_a_link(app):
    source = """{% from "shared/graph/drawing.html" import drawing %}
        {{ drawing("g", "", ["<b>Ann", "7"], [[0, 1], [1, 0]], links=[("/a", "Go"), none]) }}"""
    with app.test_request_context():
        app.preprocess_request()
        page = render_template_string(source)
    assert "&lt;b&gt;Ann" in page
    assert "<b>Ann" not in page
    assert page.count("<a ") == 1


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
