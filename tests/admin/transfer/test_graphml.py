import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import networkx as nx

from tests.support.rosters import seed_graph
from webapp.admin.transfer.lists.export import write_graphml


def test_networkx_reads_every_weapon_and_every_pair_with_its_points():
    graph = seed_graph()
    first, *others = graph.roster.weapons
    roster = replace(graph.roster, weapons=(replace(first, name='<"A" & イ>'), *others))
    read = nx.read_graphml(BytesIO(write_graphml(roster)))
    assert list(read) == [card.weapon.key for card in graph.cards]
    assert read.nodes[first.key]["name"] == '<"A" & イ>'
    assert {frozenset(ends): weight for *ends, weight in read.edges(data="weight")} == {
        frozenset((a.weapon.key, b.weapon.key)): points
        for a, b in combinations(graph.cards, 2)
        if (points := graph.scoring.points(a, b))
    }


def test_the_pages_links_give_the_published_graph_and_the_drafts(admin):
    admin.form("/scores", "kind-2").send(points="77")
    links = re.findall(r'href="([^"]+)">GraphML', admin.get("/files").text)
    files = list(map(admin.get, links))
    names = [file.headers["Content-Disposition"].partition("filename=")[2] for file in files]
    assert names == ["splatoon2.graphml", "splatoon2-draft.graphml"]
    graphs = [nx.read_graphml(BytesIO(file.data)) for file in files]
    assert [len(graph) for graph in graphs] == [139, 139]
    assert [77 in {points for *_, points in it.edges(data="weight")} for it in graphs] == [
        False,
        True,
    ]
