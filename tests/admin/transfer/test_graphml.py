from dataclasses import replace
from io import BytesIO
from itertools import combinations

import networkx as nx

from tests.support.rosters import seed_graph
from webapp.admin.transfer.graphml import write_graphml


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
