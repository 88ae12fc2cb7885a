"""A roster's weighted graph as GraphML: a node for each weapon in play, an edge for each pair."""

from io import BytesIO
from xml.sax.saxutils import escape, quoteattr

from webapp.game.graph import RosterGraph
from webapp.game.roster import Card, Roster

GRAPHML, GRAPHML_TYPE = "graphml", "application/graphml+xml; charset=utf-8"
_NODE_DATA = "name", "name_ja", "class", "main", "sub", "special"


def write_graphml(roster: Roster) -> bytes:
    """Written line by line: networkx would hold a large roster's million edges twice in memory."""
    graph, file = RosterGraph(roster), BytesIO()
    ids = [quoteattr(card.weapon.key) for card in graph.cards]

    def write(line: str) -> None:
        file.write(f"{line}\n".encode())

    write('<?xml version="1.0" encoding="UTF-8"?>')
    write('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">')
    for name in _NODE_DATA:
        write(f'<key id="{name}" for="node" attr.name="{name}" attr.type="string"/>')
    write('<key id="weight" for="edge" attr.name="weight" attr.type="int"/>')
    write('<graph edgedefault="undirected">')
    for node_id, card in zip(ids, graph.cards, strict=True):
        write(f"<node id={node_id}>{_data_of(card)}</node>")
    for a, card in enumerate(graph.cards):
        for b in sorted(other for other in graph.neighbours(a) if other > a):
            data = f'<data key="weight">{graph.scoring.points(card, graph.cards[b])}</data>'
            write(f"<edge source={ids[a]} target={ids[b]}>{data}</edge>")
    write("</graph></graphml>")
    return file.getvalue()


def _data_of(card: Card) -> str:
    weapon, parts = card.weapon, (part.name for part in card.parts.values())
    values = zip(
        _NODE_DATA, (weapon.name, weapon.name_ja, weapon.weapon_class, *parts), strict=True
    )
    return "".join(f'<data key="{key}">{escape(value)}</data>' for key, value in values if value)
