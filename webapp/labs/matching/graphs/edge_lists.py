"""Reads and writes edge lists as people type them: two names a row, and perhaps a weight."""

import re
from collections.abc import Sequence
from contextlib import suppress

from webapp.core.errors import N_, InputError, TooLarge
from webapp.core.spelling import read_whole, skeleton, tidy
from webapp.labs.matching.graphs.custom import CustomGraph
from webapp.sheets.headers import by_names
from webapp.sheets.reading import read_table
from webapp.sheets.table import Row
from webapp.sheets.trimming import below_titles, counts_up, is_total, is_word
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
_DASHED = re.compile(
    rf"({_NAME}) ?(?:--?|–|—) ?({_NAME})(?:(?: ?[:,=] ?| ?(?=\(\d+\))| )\(?([-0-9.,]+)\)?)?;?"
)
_by_title = by_names(
    {
        "source": ["source", "src", "from", "start", "origin", "node1", "vertex1", "始点"],
        "target": ["target", "dst", "dest", "destination", "to", "end", "node2", "vertex2", "終点"],
        "weight": ["weight", "points", "cost", "distance", "length", "score", "重み", "距離"],
    }
)
_COUNTS = N_(
    "Row %(row)s, “%(text)s”, looks like the numbers of vertices and edges. If it is, delete it."
)
_TITLES = N_(
    "Row %(row)s, “%(text)s”, may be titles, since no other row has these names. If so, delete it."
)
_ADJACENCY = N_(
    "Row %(row)s, “%(text)s”, looks like an adjacency list: a vertex, then its neighbours. "
    "If it is, write one edge on each line, as “a b”."
)
_RESPELT = N_("Row %(row)s, “%(text)s”, has a name that is spelt another way too. Is one a slip?")
_TOTAL = N_("Row %(row)s, “%(text)s”, looks like a total. If it is, delete it.")


class Doubt(InputError):
    """An error raised when a row of a typed edge list may be something else, such as a heading.

    Its message is a question, which asks the visitor whether the row is really an edge.
    """

    is_question = True


def read_edges(text: str, *, sure: bool = False, from_url: bool = False) -> CustomGraph:
    r"""Parse a typed edge list into a graph, or raise `InputError` for a faulty row.

    Raise `Doubt` if a row may not be meant as an edge, such as a row of column titles. The
    caller can then ask the visitor about it. Pass `sure=True` to skip this check once the
    visitor has confirmed the list.

    Pass `from_url=True` if the text came from a link. The check is then skipped if the text
    is exactly in the format that this site writes into its own links.

    >>> read_edges("a b 3\nb c").matrix == read_edges("b-c, a-b: 3").matrix
    True
    """
    if len(text) > MAX_TEXT:
        raise TooLarge("An edge list may have up to %(limit)s characters.", limit=f"{MAX_TEXT:,}")
    rows, may_mislead = _rows(text)
    if not sure and (doubt := (may_mislead and _other_form(rows)) or _odd_name(rows)):
        with suppress(InputError):
            if from_url and _write(graph := _graph(rows), titled=False) == text:
                return graph
        row, template = doubt
        raise Doubt(template, row=row.number, text=" ".join(row.filled)[:40])
    return _graph(rows)


def write_edges(graph: CustomGraph) -> str:
    """Return a graph as text with one edge a line: two vertex names, and the weight if any.

    Some lists would be misread by `read_edges`, which might take the first edge for column
    titles, for example. Such a list gets a first line of real titles: "from", "to" and
    "weight".
    """
    text = _write(graph, titled=False)
    try:
        return text if read_edges(text) == graph else _write(graph, titled=True)
    except InputError:
        return _write(graph, titled=True)


def _graph(rows: Sequence[Row]) -> CustomGraph:
    names: set[str] = set()
    edges: dict[frozenset[str], int] = {}
    for row in rows:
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
    return CustomGraph.of(names, edges)


def _write(graph: CustomGraph, *, titled: bool) -> str:
    names = graph.cards
    rows: list[Sequence[str | int]] = [
        (names[a], names[b], graph.matrix[a][b])[: 3 if graph.is_weighted else 2]
        for a, b in graph.edges
    ]
    if titled:
        rows.insert(0, ("from", "to", "weight"))
    lone = [name for name, row in zip(names, graph.matrix, strict=True) if not any(row)]
    if all(name.isalnum() for name in names):
        return "\n".join([*(" ".join(map(str, row)) for row in rows), *lone])
    return write_table([*rows, *((name, "") for name in lone)]).decode().rstrip("\n")


def _rows(text: str) -> tuple[list[Row], bool]:
    """Split the text of a graph's edge list into rows, and return (rows, unsure).

    `unsure` is True if the text is a plain table with no recognised column titles, so that a row
    might be something other than an edge, such as a heading. It is False if the text is blank, has
    such titles, or writes its edges in a form such as "(a, b)" or "a-b".
    """
    text = _ATTRIBUTES.sub(r"\1", _COMMENT.sub("", "\n".join(text.splitlines())))
    written = _bracketed_rows(text) or _dashed_rows(text)
    if written or not text.strip():
        return written, False
    sheet = read_table(text, spaces=True)
    if (titled := _by_titles(below_titles(sheet.rows))) is not None:
        return titled, False
    for row in sheet.rows:
        ends, is_spaced = row.cell(0) + row.cell(1), sheet.separator == " "
        mixed = "," in ends if is_spaced else len(row.cells) == 1 and re.search("[ ,;]", ends)
        if mixed and ":" not in ends:
            raise InputError(
                "Row %(row)s is not separated as the others are. Use spaces, commas or tabs, "
                "the same throughout.",
                row=row.number,
            )
    return list(sheet.rows), True


def _by_titles(rows: Sequence[Row]) -> list[Row] | None:
    """Read a table of graph edges by its column titles, such as "source", "target" and "weight".

    Return the rows below the titles, each rearranged to begin with the names of the edge's two
    vertices and then its weight. Return None unless the first row is certain to hold titles. Raise
    `InputError` if it is unclear which column holds the weights.
    """
    titles = [skeleton(cell) for cell in rows[0].cells]
    body = [row for row in rows if row.cells != rows[0].cells]
    recur = any(cell in row.cells for row in body for cell in rows[0].filled)
    # pandas writes an index first, under a blank title that spaces cannot show.
    indexed = bool(body) and all(row.cell(0).isdigit() and row.end > 2 for row in body)
    is_short = all(row.end == len(titles) + 1 for row in body) and is_word(titles[0])
    if indexed and is_short and counts_up([row.cell(0) for row in body]):
        titles.insert(0, "")
    source, target, weight = map(_by_title(titles).get, ("source", "target", "weight"))
    if source is None or target is None or (weight is None and (recur or target < source)):
        source = int(indexed and not titles[0])
        target = source + 1
        if not source and weight != 2:
            return None
    if weight is None:  # any other column of numbers could be the weights
        others = (c for c, title in enumerate(titles) if title and c not in (source, target))
        numeric = [c for c in others if any(row.cell(c)[:1].isdigit() for row in body)]
        if len(numeric) > 1 or (numeric and titles[numeric[0]] in ("id", "no", "index", "label")):
            raise InputError(
                "Row %(row)s: which column holds the weights? Title it “weight”, "
                "or delete the columns that are not needed.",
                row=rows[0].number,
            )
        weight = numeric[0] if numeric else len(titles)
    columns = source, target, weight
    return [Row(r.number, (*map(r.cell, columns), *r.cells[len(titles) + 1 :])) for r in body]


def _other_form(rows: Sequence[Row]) -> tuple[Row, str] | None:
    """Look in a typed edge list for a row that may be something other than an edge.

    Return the row with a question to ask the visitor about it, or None if there is no such
    row. Three things are looked for:

    - a first row such as "5 7", which may count the graph's vertices and edges;
    - a row such as "a: b c", which may list all the neighbours of one vertex;
    - a first row that may hold column titles.
    """
    first, *rest = rows
    names = {name for row in rest for name in row.cells[:2] if name}
    is_apart = bool(names) and names.isdisjoint(first.cells[:2])
    if rest and len(first.filled) < 3 and all(map(str.isdecimal, first.filled)):
        fits = first.filled[-1] == str(len(rest))
        if fits or is_apart or all(row.cell(2) for row in rest):
            return first, _COUNTS
    # In an adjacency list, each row starts with another vertex and names none twice.
    may_list = len({row.cell(0) for row in rows}) == len(rows) > 1
    may_list &= all(len(set(row.filled)) == len(row.filled) for row in rows)
    for row in rows:
        head, second, third = map(row.cell, range(3))
        has_colon = (":" in head and ":" not in second) or second.endswith(":")
        if has_colon or (may_list and (third in names or (head.isdigit() and third.isdigit()))):
            return row, _ADJACENCY
    has_weight = read_whole(first.cell(2)) and first.cells != ("0", "1", "2")  # as pandas has them
    if is_apart and first.cell(1) and not (has_weight or any(map(_STRAY.search, first.cells))):
        return first, _TITLES
    return None


def _odd_name(rows: Sequence[Row]) -> tuple[Row, str] | None:
    """Look in a typed edge list for a row whose vertex name is probably a mistake.

    Return the row and a question to ask the visitor about it, or None if there is no such
    row. Two mistakes are looked for:

    - One name is spelt in two ways that differ only in case or in trailing full stops, such
      as "Ann" and "ann.". One-letter names are exempt, so "A" and "a" may be two vertices.
    - The last row begins with a word such as "Total".
    """
    spellings: dict[str, str] = {}
    for row in rows:
        for name in row.cells[:2]:
            if len(name) > 1 and spellings.setdefault(name.casefold().rstrip("."), name) != name:
                return row, _RESPELT
    return (rows[-1], _TOTAL) if rows and is_total(rows[-1].cell(0)) else None


def _bracketed_rows(text: str) -> list[Row]:
    """Parse edges written as "(a, b), (b, c)" into one row each. Return [] for any other text.

    Commas or line breaks must separate the edges. The text "(0, 1) (0, 2)" gives [], since
    it probably means a single edge from the point (0, 1) to the point (0, 2).
    """
    if not _LIST.fullmatch(_BRACKETED.sub("@", text.strip())):
        return []
    return [
        Row(number, tuple(tidy(cell).strip("'\"") for cell in edge.split(",")))
        for number, line in enumerate(text.split("\n"), 1)
        for edge in _BRACKETED.findall(line)
    ]


def _dashed_rows(text: str) -> list[Row]:
    """Parse edges written as "a-b, b-c" into one row each. Return [] for any other text.

    Every edge must be written in this way, since otherwise a hyphen may just be part of a vertex's
    name.
    """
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
    """Parse one row of a typed edge list, and return its set of vertex names and its weight.

    A row holds two names and an optional weight, which defaults to 1. A row with only one name
    stands for a vertex without an edge. Raise `InputError` if the row is malformed.
    """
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
