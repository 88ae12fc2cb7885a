"""Reads and writes the worlds workbench's URLs, which hold the grid and the other settings.

Here "state" means every parameter that is not part of the grid. Each page is one form, whose fields
are named as the parameters are. It posts to a URL that holds the state, and a posted value
overrides the URL's.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from urllib.parse import urlencode

from flask import request, url_for
from werkzeug.datastructures import MultiDict

from webapp.core.errors import InputError, TooLarge
from webapp.game.roster import Part
from webapp.labs.forms import MAX_URL_LENGTH, deflate, inflate
from webapp.labs.worlds import presets
from webapp.labs.worlds.grid import MAX_NAME, Grid, Line
from webapp.web.context import current_site
from webapp.web.i18n import _, local_name

State = dict[str, str]
Fields = list[tuple[str, str]]

FACT = re.compile(r"fact-([0-9]{1,3})-([0-9]{1,3})")
STATE = (
    *("who", "what", "k", "law", "cell", "page", "deal", "exact", "survey"),
    *("walk", "seed", "step", "go", "again"),
    *("with-facts", "comparison"),
    *("method", "count", "file-seed", "export"),
    "game",
)
# The workbench's pages, each with the parameters that lead to it from /labs/worlds.
CHAPTERS = {
    "grid": (
        *("size", "hand", "total", "rank", "stock", "roster", "preset", "grid"),
        *("exact", "survey", "game"),
    ),
    "chances": ("who", "what", "k", "law", "cell"),
    "samples": ("page", "deal"),
    "steps": ("walk", "seed", "step", "go", "again"),
    "compare": ("with-facts", "comparison"),
    "download": ("method", "count", "file-seed", "export"),
}
READABLE_LENGTH = 1_200  # a grid that needs more is packed


@dataclass(frozen=True)
class LineLabel:
    text: str
    part: Part | None  # the sub or special that it names


@dataclass(frozen=True)
class GridLabels:
    """The headings of a matrix's rows and columns."""

    hands: list[LineLabel]
    ranks: list[LineLabel]

    @property
    def is_wide(self) -> bool:
        return len(self.ranks) > 5 or any(hand.part for hand in self.hands)


@dataclass(frozen=True)
class LabelledGrid(GridLabels):
    """A grid with its row and column headings, which also builds the links on its page.

    `chapter` is the current page, and `state` has the other URL parameters that links should keep.
    """

    grid: Grid
    chapter: str
    state: State

    @classmethod
    def of(cls, grid: Grid, chapter: str = "grid", state: State | None = None) -> "LabelledGrid":
        subs, specials = presets.parts_named(current_site(), grid)

        def label(line: Line, part: Part | None, fallback: str) -> LineLabel:
            return LineLabel(local_name(part) if part else line.name or fallback, part)

        hands = [
            label(line, subs[i], _("Hand %(number)s", number=i + 1))
            for i, line in enumerate(grid.hands)
        ]
        ranks = [
            label(line, specials[j], _("Rank %(number)s", number=j + 1))
            for j, line in enumerate(grid.ranks)
        ]
        return cls(hands, ranks, grid, chapter, state or {})

    def url(self, path: str = "", **changes: object) -> str:
        """Return the URL of this page or another, with some values changed. None removes one."""
        return url_of(self.grid, path or self.chapter, **self.state | changes)

    def action(self, path: str) -> str:
        """Return the URL that the page's form posts to. The form itself carries the grid."""
        return _url(path, [("chapter", self.chapter)], self.state)


def url_of(grid: Grid, path: str, **state: object) -> str:
    """Return the URL of a page or an action under /labs/worlds, packing the grid if it is long."""
    fields = fields_of(grid)
    if len(urlencode(fields)) > READABLE_LENGTH:
        fields = [("grid", pack(fields))]
    return _url(path, fields, state)


def checked_url(grid: Grid, chapter: str, state: State) -> str:
    """Return a page's URL, or raise `TooLarge` if it is too long for a header."""
    if len(url := url_of(grid, chapter, **state)) > MAX_URL_LENGTH:
        raise TooLarge("This grid does not fit in an address. Shorten its names or its facts.")
    return url


def _url(path: str, fields: Fields, state: Mapping[str, object]) -> str:
    held = [(name, value) for name, value in state.items() if value is not None]
    return f"{url_for('worlds.show')}/{path}?{urlencode([*fields, *held])}"


def chapter_asked_for(names: Collection[str]) -> str | None:
    """Return the last page in `CHAPTERS` that reads any of the URL parameters `names`, or None."""
    asked = [chapter for chapter, read in CHAPTERS.items() if any(name in names for name in read)]
    return asked[-1] if asked else None


def chapter_posted_from() -> str:
    """Return the name of the workbench page that sent this request's form, or else "grid"."""
    return chapter if (chapter := request.args.get("chapter", "")) in CHAPTERS else "grid"


def fields_of(grid: Grid) -> Fields:
    fields = []
    for name, cards, lines in (("hand", "size", grid.hands), ("rank", "total", grid.ranks)):
        if any(line.name for line in lines):
            fields += [(name, line.name) for line in lines]
        fields += [(cards, line.cards) for line in lines]
    fields += [(f"fact-{i + 1}-{j + 1}", fact) for (i, j), fact in sorted(grid.facts.items())]
    return fields + [pair for pair in (("stock", grid.stock), ("roster", grid.roster)) if pair[1]]


def requested_state() -> State:
    """Return the request's parameters other than the grid, preferring posted values."""
    sent = {name: request.form.get(name, request.args.get(name, "")) for name in STATE}
    if "size" in request.form or "with-facts" in request.form:  # a clear tick box sends nothing
        sent["with-facts"] = str(int("with-facts" in request.form))
    return {name: _tidy(text) for name, text in sent.items() if _tidy(text)}


def requested_grid() -> Grid:
    """Return the posted grid, or else the URL's grid or preset, or else the tiny preset."""
    sent: MultiDict[str, str] = request.form if "size" in request.form else request.args
    if "grid" in sent:
        sent = MultiDict(unpack(sent["grid"]))
    if "size" not in sent and "total" not in sent:
        known = presets.fixed_presets(_)
        name = sent.get("preset", "tiny")
        if name not in known:
            raise InputError("There is no preset “%(name)s”.", name=name[:MAX_NAME])
        return known[name]
    hands, ranks = _lines(sent, "hand", "size"), _lines(sent, "rank", "total")
    facts = {}
    for name, text in sent.items():
        if (match := FACT.fullmatch(name)) and _tidy(text):
            hand, rank = int(match[1]) - 1, int(match[2]) - 1
            if not (0 <= hand < len(hands) and 0 <= rank < len(ranks)):
                raise InputError("The address has a fact outside the grid: %(name)s.", name=name)
            facts[hand, rank] = _tidy(text)
    return Grid(hands, ranks, facts, sent.get("stock", ""), sent.get("roster", ""))


def _lines(sent: "MultiDict[str, str]", names: str, cards: str) -> tuple[Line, ...]:
    pairs = zip_longest(sent.getlist(names), sent.getlist(cards), fillvalue="")
    return tuple(Line(_tidy(name), _tidy(size)) for name, size in pairs)


def _tidy(text: str) -> str:
    return " ".join(text.split())[:MAX_NAME].rstrip()


def pack(fields: Fields) -> str:
    """Compress the URL parameters that describe the hands and ranks into one URL-safe string.

    Once inflated, it has a line for each parameter and each hand's facts, with tabs between values.
    """
    lines: dict[str, list[str]] = defaultdict(list)
    for name, value in fields:
        if fact := FACT.fullmatch(name):
            name = f"fact-{fact[1]}"
            lines[name] += [""] * (int(fact[2]) - 1 - len(lines[name]))
        lines[name].append(value)
    text = "\n".join("\t".join([name, *values]) for name, values in lines.items())
    return deflate(text)


def unpack(word: str) -> Fields:
    """Return the parameters that `pack` compressed, or raise `InputError` if the word is damaged.

    >>> unpack(pack([("size", "2"), ("size", ""), ("fact-1-3", "1+")]))
    [('size', '2'), ('size', ''), ('fact-1-3', '1+')]
    """
    if not (text := inflate(word)):
        raise InputError("The grid in this address is damaged. The link may have been cut short.")
    fields = []
    for name, *values in (line.split("\t") for line in text.split("\n")):
        if name.startswith("fact-"):
            fields += [(f"{name}-{rank}", fact) for rank, fact in enumerate(values, 1) if fact]
        else:
            fields += [(name, value) for value in values]
    return fields
