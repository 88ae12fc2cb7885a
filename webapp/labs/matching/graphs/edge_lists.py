"""An edge list as people type or paste it: two names a row, and perhaps a weight."""

import re
from collections.abc import Iterator, Sequence

from webapp.core.errors import InputError, TooLarge
from webapp.core.spelling import read_whole, skeleton, tidy
from webapp.labs.matching.graphs.plain import PlainGraph
from webapp.sheets.reading import read_table
from webapp.sheets.table import Row
from webapp.sheets.writing import write_table

MAX_VERTICES = 24  # of a board too; the worst dead end is exact up to here
MAX_NAME = 20
MAX_TEXT = 40_000  # every edge in both directions, under the longest names
WEIGHTS = range(1, 10_000)

_COMMENT = re.compile(r"^[ \t]*(#|//).*", re.MULTILINE)
# The last column of networkx.write_edgelist.
_ATTRIBUTES = re.compile(r"\{(?:'weight': ([^{},]*))?\}[ \t]*$", re.MULTILINE)
# As Python prints edges, or a textbook: [(0, 1), (1, 2)] or {a, b}, {b, c}.
_BRACKETED = re.compile(r"[({]([^][(){},\n]+(?:,[^][(){},\n]+){1,2})[)}]")
_LIST = re.compile(r"[\[{]?\s*@(?: *[,\n][,\s]*@)*[,\s]*[]}]?")
_STRAY = re.compile(r"^>|<$|->|[→←↔]|\[\w+=|^[({[][^])}]*$|^[^[({]*[])}]$")
_NAME = r"[^-–—,;:|\t]+?"
_DASHED = re.compile(rf"({_NAME}) ?(?:--?|–|—) ?({_NAME})(?:(?: ?[:,=] ?| )([-0-9.,]+))?;?")
_HEADINGS = (
    {"source", "from", "node1", "vertex1", "始点"},
    {"target", "to", "node2", "vertex2", "終点"},
    {"weight", "points", "cost", "重み"},
)


def read_edges(text: str) -> PlainGraph:
    """
    >>> read_edges("a b 3\\nb c").matrix == read_edges("b-c, a-b: 3").matrix
    True
    """
    if len(text) > MAX_TEXT:
        raise TooLarge("An edge list may have up to %(limit)s characters.", limit=f"{MAX_TEXT:,}")
    names: set[str] = set()
    edges: dict[frozenset[str], int] = {}
    for row in _rows(text):
        ends, weight = _edge(row)
        if len(names := names | ends) > MAX_VERTICES:
            raise TooLarge(
                "A graph here has at most %(limit)s vertices, and row %(row)s brings more.",
                limit=MAX_VERTICES,
                row=row.number,
            )
        if len(ends) == 2 and edges.setdefault(ends, weight) != weight:
            raise InputError("Row %(row)s repeats an edge with another weight.", row=row.number)
    if not edges:
        raise InputError("There is no edge here. Write two names on a line, such as “a b”.")
    return PlainGraph.of(names, edges)


def write_edges(graph: PlainGraph) -> str:
    names = graph.cards
    rows: list[Sequence[str | int]] = [
        (names[a], names[b], graph.matrix[a][b])[: 3 if graph.is_weighted else 2]
        for a, b in graph.edges
    ]
    lone = [name for name, row in zip(names, graph.matrix, strict=True) if not any(row)]
    if all(name.isalnum() for name in names):
        return "\n".join([*(" ".join(map(str, row)) for row in rows), *lone])
    return write_table([*rows, *((name, "") for name in lone)]).decode().rstrip("\n")


def _rows(text: str) -> Iterator[Row]:
    text = _ATTRIBUTES.sub(r"\1", _COMMENT.sub("", "\n".join(text.splitlines())))
    if not text.strip():
        return
    if written := _bracketed_rows(text) or _dashed_rows(text):
        yield from written
        return
    sheet = read_table(text, spaces=True)
    titles = [skeleton(cell) for cell in sheet.rows[0].cells]
    columns = [next((i for i, t in enumerate(titles) if t in known), None) for known in _HEADINGS]
    if None not in columns[:2] and (columns[2] is not None or len(titles) == 2):
        yield from (Row(row.number, tuple(map(row.cell, columns))) for row in sheet.rows[1:])
        return
    for row in sheet.rows[titles[2:] == ["weight"] :]:
        split_by_spaces = sheet.separator == " "
        if any("," in cell for cell in row.cells[:2]) if split_by_spaces else _is_unsplit(row):
            raise InputError(
                "Row %(row)s is not separated as the others are. Use spaces, commas or tabs, "
                "the same throughout.",
                row=row.number,
            )
        yield row


def _is_unsplit(row: Row) -> bool:
    return len(row.cells) == 1 and bool(re.search("[ ,;]", row.cells[0]))


def _bracketed_rows(text: str) -> list[Row]:
    """Only if commas or lines part them: "(0, 1) (0, 2)" is one edge of a grid."""
    if not _LIST.fullmatch(_BRACKETED.sub("@", text.strip())):
        return []
    return [
        Row(number, tuple(tidy(cell).strip("'\"") for cell in edge.split(",")))
        for number, line in enumerate(text.split("\n"), 1)
        for edge in _BRACKETED.findall(line)
    ]


def _dashed_rows(text: str) -> list[Row]:
    """a-b, b-c: only if all of the text is written so, since a name may have a hyphen."""
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        whole = [tidy(line)] if "\t" not in line and len(line) < 100 else []
        if not (whole and _DASHED.fullmatch(whole[0])):
            whole = [tidy(item) for item in re.split("[,;、]", line) if item.strip()]
        for item in whole:
            if "\t" in line or len(item) > 100:
                return []
            if found := _DASHED.fullmatch(item):
                rows.append(Row(number, found.groups("")))
            elif item == tidy(line) and item.isalnum():
                rows.append(Row(number, (item,)))
            else:
                return []
    # On several lines, "x-1,y-2" is more likely two names than two edges.
    lines = {row.number for row in rows}
    return [] if len(lines) > 1 and len(rows) == 2 * len(lines) else rows


def _edge(row: Row) -> tuple[frozenset[str], int]:
    """One name alone is a vertex without an edge."""
    first, second, typed = map(row.cell, range(3))
    if any(row.cells[3:]):
        raise InputError(
            "Row %(row)s has more than two names and a weight. If a name has spaces, "
            "separate with commas.",
            row=row.number,
        )
    if max(len(first), len(second)) > MAX_NAME:
        raise TooLarge(
            "Row %(row)s has a name of more than %(limit)s characters.",
            row=row.number,
            limit=MAX_NAME,
        )
    if stray := next(filter(_STRAY.search, (first, second)), None):
        raise InputError(
            "Row %(row)s: “%(text)s” is no name. Write an edge as “a b”, "
            "without arrows or brackets.",
            row=row.number,
            text=stray,
        )
    if typed and not (first and second):
        raise InputError("Row %(row)s has a weight, but not two names.", row=row.number)
    if first and first == second:
        raise InputError("Row %(row)s joins “%(name)s” to itself.", row=row.number, name=first)
    weight = read_whole(typed) if typed else 1
    if weight is None or weight not in WEIGHTS:
        raise InputError(
            "Row %(row)s: a weight is a whole number from 1 to %(most)s, not “%(text)s”. "
            "If a name has spaces, separate with commas.",
            row=row.number,
            most=f"{WEIGHTS[-1]:,}",
            text=typed[:MAX_NAME],
        )
    return frozenset(filter(None, (first, second))), weight
