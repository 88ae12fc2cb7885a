"""Reads and builds the URLs of the worlds lab's workbench.

A URL holds the grid and the page's settings, such as the random seed. In this module,
a dict of those settings is called `state`.

Each workbench page is a single form, whose fields have the same names as the URL
parameters. The form posts to a URL that repeats the current settings, so that they are
not lost. If a setting is both in the form and in the URL, the form's value is used.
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
    """The headings of a grid in the worlds lab: one for each hand (row) and each rank (column)."""

    hands: list[LineLabel]
    ranks: list[LineLabel]

    @property
    def is_wide(self) -> bool:
        return len(self.ranks) > 5 or any(hand.part for hand in self.hands)


@dataclass(frozen=True)
class LabelledGrid(GridLabels):
    """The worlds lab's grid as a page shows it, with a heading for each hand and rank.

    Its methods build the URLs for that page's links and form. `chapter` names the page. `state`
    holds the other URL parameters that those URLs should keep, such as the random seed.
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
        """Return a link that keeps the current grid and URL parameters, apart from `changes`.

        `path` names the workbench page or action to link to, and defaults to the current page.
        `changes` sets URL parameters, and a value of None removes one.
        """
        return url_of(self.grid, path or self.chapter, **self.state | changes)

    def action(self, path: str) -> str:
        """Return the URL for a form on this page to post to.

        `path` is the last part of the route, such as "edit" for /labs/worlds/edit. The query
        holds the name of this page and its settings, such as the random seed. It does not
        hold the grid, which is sent in the form's own fields.
        """
        return _url(path, [("chapter", self.chapter)], self.state)


def url_of(grid: Grid, path: str, **state: object) -> str:
    """Return the URL of /labs/worlds/`path`, with `grid` in its query parameters.

    `state` gives the other query parameters. A small grid is written out as readable
    parameters. A large one is compressed into a single parameter called "grid".
    """
    fields = fields_of(grid)
    if len(urlencode(fields)) > READABLE_LENGTH:
        fields = [("grid", pack(fields))]
    return _url(path, fields, state)


def checked_url(grid: Grid, chapter: str, state: State) -> str:
    """Return the URL of the workbench page `chapter`, showing this grid of hands by ranks.

    `state` holds the other URL parameters. Raise `TooLarge` if the URL is too long to send in an
    HTTP response header.
    """
    if len(url := url_of(grid, chapter, **state)) > MAX_URL_LENGTH:
        raise TooLarge("This grid does not fit in an address. Shorten its names or its facts.")
    return url


def _url(path: str, fields: Fields, state: Mapping[str, object]) -> str:
    held = [(name, value) for name, value in state.items() if value is not None]
    return f"{url_for('worlds.show')}/{path}?{urlencode([*fields, *held])}"


def chapter_asked_for(names: Collection[str]) -> str | None:
    """Work out which workbench page a URL is meant for, from the `names` of its parameters.

    Each page has parameters of its own. If those of several pages are present, return the name of
    the page that comes last in the workbench. If none are, return None.
    """
    asked = [chapter for chapter, read in CHAPTERS.items() if any(name in names for name in read)]
    return asked[-1] if asked else None


def chapter_posted_from() -> str:
    """Return the name of the workbench page that sent this request's form.

    It is read from the URL's `chapter` parameter. If that names no page, return "grid", the page on
    which the hands and ranks are entered.
    """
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
    """Return the worlds workbench's settings from the current request, by parameter name.

    The parameters that describe the grid of hands and ranks are left out, and so are blank ones. A
    value in the posted form overrides one in the URL.
    """
    sent = {name: request.form.get(name, request.args.get(name, "")) for name in STATE}
    if "size" in request.form or "with-facts" in request.form:  # a clear tick box sends nothing
        sent["with-facts"] = str(int("with-facts" in request.form))
    return {name: _tidy(text) for name, text in sent.items() if _tidy(text)}


def requested_grid() -> Grid:
    """Return the grid of hands by ranks that the request describes.

    It is read from the posted form if that holds a grid, and otherwise from the URL. The URL may
    spell the grid out or name a built-in example. If it does neither, the example called "tiny" is
    used.
    """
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
    """Compress a grid's URL parameters into one URL-safe string.

    `fields` holds the parameters as (name, value) pairs. `unpack` reads them back.
    """
    # Each line holds a name and then its values, separated by tabs. All the `fact-HAND-RANK`
    # parameters of one hand share a line.
    lines: dict[str, list[str]] = defaultdict(list)
    for name, value in fields:
        if fact := FACT.fullmatch(name):
            name = f"fact-{fact[1]}"
            lines[name] += [""] * (int(fact[2]) - 1 - len(lines[name]))
        lines[name].append(value)
    text = "\n".join("\t".join([name, *values]) for name, values in lines.items())
    return deflate(text)


def unpack(word: str) -> Fields:
    """Decompress a URL-safe string into the (name, value) URL parameters that it stands for.

    `word` is a string made by this module's `pack`. Raise `InputError` if it is damaged.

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
