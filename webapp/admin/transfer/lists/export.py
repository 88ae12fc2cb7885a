"""Exports a roster as a spreadsheet, as JSON, or as a GraphML graph.

The spreadsheet has the same columns as the files that the built-in rosters are loaded from.
"""

from collections.abc import Mapping
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from webapp.admin.transfer.lists.columns import SEED_HEADER
from webapp.admin.transfer.lists.document import write_document
from webapp.game.graph import RosterGraph
from webapp.game.roster import Card, Roster
from webapp.sheets.table import Format
from webapp.sheets.writing import MEDIA_TYPES, write_table

FORMATS = tuple(MEDIA_TYPES)
GRAPHML, GRAPHML_TYPE = "graphml", "application/graphml+xml; charset=utf-8"
_NODE_DATA = "name", "name_ja", "class", "main", "sub", "special"


def write_roster(
    roster: Roster,
    format: Format,
    pictures: Mapping[str, bytes] | None = None,
    *,
    bom: bool = False,
) -> bytes:
    """Return the bytes of a file that exports a roster in the given format.

    A JSON file holds the whole roster and `pictures`, which maps each picture's hash to
    its bytes. A CSV, TSV or Excel file has one row for each weapon, and leaves out retired
    weapons (those no longer dealt). `bom` starts a CSV or TSV file with a byte order mark.
    """
    if format == Format.JSON:
        weapons: list[dict[str, Any]] = [
            _cells(roster.card(weapon)) | ({"retired": True} if weapon.retired else {})
            for weapon in roster.weapons
        ]
        return write_document(roster, weapons, pictures or {})
    return write_table([SEED_HEADER, *map(_row, roster.cards.values())], format, bom=bom)


def _row(card: Card) -> tuple[str, ...]:
    weapon = card.weapon
    parts = (name for part in card.parts.values() for name in (part.name, part.name_ja))
    return weapon.key, weapon.name, weapon.name_ja, weapon.weapon_class, *parts, weapon.reskin_of


def _cells(card: Card) -> dict[str, Any]:
    return dict(zip(SEED_HEADER, _row(card), strict=True))


def write_graphml(roster: Roster) -> bytes:
    """Return a roster's graph as the bytes of a GraphML file.

    Each weapon is a node. An edge joins two weapons that share a part, and its weight is
    the points for that pair. Retired weapons (those no longer dealt) are left out.
    """
    # Written line by line, because networkx would hold a million edges twice in memory.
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
    cells = ((key, text) for key, text in _cells(card).items() if text and key in _NODE_DATA)
    return "".join(f'<data key="{key}">{escape(text)}</data>' for key, text in cells)
