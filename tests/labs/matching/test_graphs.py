"""Edge lists as people write them, and the classics against networkx."""

import random

import networkx as nx
import numpy as np
import pytest

from tests.support.cases import FILES
from webapp.core.errors import InputError
from webapp.core.matching import best_matching
from webapp.labs.matching import urls
from webapp.labs.matching.graphs.classics import CLASSICS
from webapp.labs.matching.graphs.edge_lists import Doubt, read_edges, write_edges

PATH = nx.Graph([("a", "b", {"weight": 3}), ("b", "c"), ("c", "d", {"weight": 12})])


def classic(key):
    return nx.Graph(np.array(CLASSICS[key].graph.matrix))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff a  b 3\r\n\r\nc b\r\nd c 12\r\nb a 3\r\n",
        "a,b,3\nb,c\nc,d,12",
        "a, b, 3\nb, c,\nc, d, 12.0",
        "a;b;3\nb;c;1\nc;d;12",
        "From\tTo\tWeight\na\tb\t3\nb\tc\t\nc\td\t12",
        "Source,Target,Type,Weight\na,b,Undirected,3\nb,c,Undirected,1\nc,d,Undirected,12",
        "u v weight\na b 3\nb c 1\nc d 12",
        "| from | to | weight |\n|---|---|---|\n| a | b | 3 |\n| b | c | 1 |\n| c | d | 12 |",
        "# a path, weighted\na b 3\nb c\nc d 12",
        "a-b 3\nb - c\nc--d: 12",
        "a-b:3, b-c, c-d:12",
        "a-b (3)\nb-c\nc-d(12)",
        "Roads,,\n\nfrom,to,km\na,b,3\nb,c,1\nc,d,12",
        ",u,v,w\n0,a,b,3\n1,b,c,1\n2,c,d,12",
        ",source,target,weight\n0,a,b,3\n1,b,c,1\n2,c,d,12",
        "  source target weight\n0 a b 3\n1 b c 1\n2 c d 12",
        "ａ\u3000ｂ\u3000３\nb c\nc d １２",
        "\n".join(nx.generate_edgelist(PATH)),
        str(PATH.edges(data="weight", default=1)),
        "(a,b,3)\n(b,c)\n(c,d,12)",
        "{{a, b, 3}, {b, c}, {c, d, 12}}",
    ],
)
def test_a_list_reads_the_same_however_it_is_written(text):
    graph = read_edges(text)
    assert graph.cards == ("a", "b", "c", "d")
    assert np.array_equal(graph.matrix, nx.to_numpy_array(PATH))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("v10 v2 1\nv1", ("v1", "v2", "v10")),
        ("New York, Boston\nBoston, El Paso", ("Boston", "El Paso", "New York")),
        ("f(x) g(x)", ("f(x)", "g(x)")),
        ("A a", ("A", "a")),
        ("x-1,y-1\nx-1,y-2", ("x-1", "y-1", "y-2")),
        ("x-1 y-1\nx-1 y-2", ("x-1", "y-1", "y-2")),
    ],
)
def test_names_stay_whole_and_survive_being_written_out(text, names):
    graph = read_edges(text)
    assert graph.cards == names
    assert read_edges(write_edges(graph)) == graph


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# nothing", "no edge"),
        ("a b\nb b", "Row 2 joins “b” to itself"),
        ("a b 2\n\nb a 3", "Row 3 repeats an edge"),
        ("a b 0.5", "whole number from 1 to 9,999, not “0.5”"),
        ("a-b -2", "not “-2”"),
        ("New York Boston", "separate with commas"),
        ("0 1 0 1\n1 0 1 0", "Row 1 has more than two names"),
        ("a,b\nb,c\nc d", "Row 3 is not separated"),
        ("a b\nb c\nc,d", "Row 3 is not separated"),
        ("a " + "b" * 21, "more than 20 characters"),
        ("\n".join(f"0 {n}" for n in range(1, 999)), "24 vertices, and row 24"),
        ("a b\n" * 20_000, "up to 40,000 characters"),
        ("a -> b\nb -> c", "Row 1: “> b” is no name"),
        ("a → b", "Row 1: “→” is no name"),
        ("a -- b [weight=3]\nb -- c", "Row 1: .* is no name"),
        ("(a,b)\nb,c", "Row 1: “.a” is no name"),
    ],
    ids=range(16),
)
def test_a_bad_list_is_refused_with_its_row_and_cause(text, words):
    with pytest.raises(InputError, match=words):
        read_edges(text)


def test_a_packed_graph_comes_back_whole_or_not_at_all():
    rng = random.Random(1)
    graph = read_edges(
        "\n".join(f"{a} {b} {rng.randint(1, 99)}" for a in range(24) for b in range(a))
    )
    word = urls.parameters_of(graph)["packed"]
    assert urls.unpack(word) == graph
    for damaged in word[:-9], "イカ", urls.deflate("a\na\n1"), urls.deflate("a\nb\n1 1"):
        with pytest.raises(InputError, match="damaged"):
            urls.unpack(damaged)


def test_the_classics_are_what_they_are_called():
    assert nx.is_isomorphic(classic("petersen"), nx.petersen_graph())
    assert nx.is_isomorphic(classic("utilities"), nx.complete_bipartite_graph(3, 3))
    board = nx.grid_2d_graph(4, 4)
    board.remove_nodes_from([(0, 0), (3, 3)])
    assert nx.is_isomorphic(classic("chessboard"), board)
    cubic = classic("cubic")
    assert [degree for _, degree in cubic.degree] == [3] * 16
    assert len(nx.max_weight_matching(cubic)) == 7
    assert [len(cycle) for cycle in nx.cycle_basis(classic("blossom"))] == [5]
    trap = classic("trap")
    heaviest = max(trap.edges, key=lambda edge: trap.edges[edge]["weight"])
    assert set(heaviest) not in map(set, nx.max_weight_matching(trap))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ((FILES / "edges-count-line.txt").read_text(), "Row 1, “6 7”, looks like the numbers"),
        ("4 3\n1 2\n2 3\n3 4", "looks like the numbers"),
        ("4\n0 1\n1 2\n2 3", "looks like the numbers"),
        ((FILES / "edges-unknown-titles.csv").read_text(), "Row 1, “HouseA HouseB”, may be titles"),
        ("u v\na b\nc d", "may be titles"),
        ("s t\na b\nb c", "Row 1, “s t”, may be titles"),
        ("i,j,w\na,b,3\nb,c,1", "Row 1, “i j w”, may be titles"),
        ("a b\n1 2\n2 3", "may be titles"),
        ("town,other,km\nAsh,Elm,3", "may be titles"),
        ((FILES / "edges-adjacency.txt").read_text(), "Row 1, “1: 2 3”, looks like an adjacency"),
        ("a: b, c\nb: a\nc: a", "adjacency"),
        ("1 2 3\n2 4\n3 4", "Row 1, “1 2 3”, looks like an adjacency"),
        ("a b c\nb d\nc d", "adjacency"),
        ("1 2 3\n2 1 4\n3 1 4\n4 2 3", "adjacency"),
        ("\n".join(nx.generate_adjlist(nx.cycle_graph(range(1, 5)))), "adjacency"),
        ("from,to,year,km\na,b,1999,3", "which column holds the weights"),
    ],
    ids=range(16),
)
def test_a_row_that_may_not_be_an_edge_is_refused_by_name(text, words):
    for from_url in False, True:
        with pytest.raises(InputError, match=words):
            read_edges(text, from_url=from_url)


@pytest.mark.parametrize(
    ("text", "vertices", "edges", "best"),
    [
        ((FILES / "edges-distance.csv").read_text(), 4, 3, 100),
        ((FILES / "edges-count-line.txt").read_text().partition("\n")[2], 6, 7, 13),
        ("from to weight\n4 3\n1 2\n2 3\n3 4", 4, 3, 2),
        ("Ann Bob 1\nCy Di\nDi Ed", 5, 3, 2),
        ("start end\nend a\na b", 4, 3, 2),
        ("src,dst\na,b\nc,d", 4, 2, 2),
    ],
)
def test_titles_or_a_weight_settle_the_question(text, vertices, edges, best):
    graph = read_edges(text)
    found = len(graph.cards), len(graph.edges), best_matching(graph.matrix).weight
    assert found == (vertices, edges, best)
    assert read_edges(write_edges(graph)) == graph


@pytest.mark.parametrize(
    ("text", "words", "vertices"),
    [
        ("a b\nc d\nd e", "Row 1, “a b”, may be titles", 5),
        ("v10 v2\nv1", "may be titles", 3),
        ("1 4 5\n2 4 6\n3 5 6", "adjacency", 5),
        ("from,to\nAsh,Elm\nElm,ASH", "Row 3, “Elm ASH”, has a name that is spelt", 3),
        ("Ash Elm\nElm Ash.", "Row 2, .* has a name that is spelt", 3),
        ("a b 3\nb c 4\nTotal 7", "Row 3, “Total 7”, looks like a total", 5),
    ],
)
def test_a_doubtful_list_is_read_as_edges_only_once_that_is_confirmed(text, words, vertices):
    with pytest.raises(Doubt, match=words):
        read_edges(text)
    graph = read_edges(text, sure=True)
    assert len(graph.cards) == vertices
    (name, word), *_ = urls.parameters_of(graph).items()
    assert (read_edges(word) if name == "edges" else urls.unpack(word)) == graph


def test_a_shared_link_opens_though_its_first_edge_looks_like_titles():
    graph = read_edges("Ann Bob\nCy Di\nDi Ed", from_url=True)
    assert write_edges(graph) == "from to weight\nAnn Bob\nCy Di\nDi Ed"
