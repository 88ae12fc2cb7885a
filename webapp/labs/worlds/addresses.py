"""The page as an address: the grid, and the *state* of every section below it.

The whole page is one form, whose fields have the names of the parameters. It posts to an address
that holds the state, and what it sends takes the place of what that address holds.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from urllib.parse import urlencode

from flask import request, url_for
from werkzeug.datastructures import MultiDict

from webapp.core.errors import InputError, TooLarge
from webapp.game.roster import Part
from webapp.labs.worlds import packing, presets
from webapp.labs.worlds.grid import MAX_NAME, Grid, Line
from webapp.web.context import current_site
from webapp.web.i18n import _, local_name

State = dict[str, str]

STATE = (
    *("who", "what", "k", "law", "cell", "page", "deal", "exact", "survey"),
    *("walk", "seed", "step", "go", "again"),
    *("with-facts", "comparison"),
    *("method", "count", "file-seed", "export"),
    "game",
)
READABLE_LENGTH = 1_200  # a grid that needs more is packed
MAX_LENGTH = 3_000  # nginx allows an answer's headers 4 KB in all


@dataclass(frozen=True)
class LineLabel:
    text: str
    part: Part | None  # the sub or special that it names


@dataclass(frozen=True)
class LabelledGrid:
    """A grid, with what every section of the page needs in order to show it and link to it."""

    grid: Grid
    hands: list[LineLabel]
    ranks: list[LineLabel]
    state: State = field(default_factory=dict)

    @classmethod
    def of(cls, grid: Grid, state: State | None = None) -> "LabelledGrid":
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
        return cls(grid, hands, ranks, state or {})

    @property
    def is_wide(self) -> bool:
        return len(self.ranks) > 5 or any(hand.part for hand in self.hands)

    def url(self, endpoint: str = "show", **changes: object) -> str:
        """All that is on screen, but for the `changes`. None takes a parameter out."""
        return url_of(self.grid, endpoint, **self.state | changes)

    def action(self, endpoint: str) -> str:
        """Where the page's form goes. It brings the grid along itself."""
        return _url(endpoint, [], self.state)


def url_of(grid: Grid, endpoint: str = "show", **state: object) -> str:
    fields = fields_of(grid)
    if len(urlencode(fields)) > READABLE_LENGTH:
        fields = [("grid", packing.pack(fields))]
    return _url(endpoint, fields, state)


def checked_url(grid: Grid, state: State) -> str:
    """The page's address, if a header can carry it."""
    if len(address := url_of(grid, **state)) > MAX_LENGTH:
        raise TooLarge("This grid does not fit in an address. Shorten its names or its facts.")
    return address


def _url(endpoint: str, fields: packing.Fields, state: Mapping[str, object]) -> str:
    held = [(name, value) for name, value in state.items() if value is not None]
    return f"{url_for(f'worlds.{endpoint}')}?{urlencode([*fields, *held])}"


def fields_of(grid: Grid) -> packing.Fields:
    fields = []
    for name, cards, lines in (("hand", "size", grid.hands), ("rank", "total", grid.ranks)):
        if any(line.name for line in lines):
            fields += [(name, line.name) for line in lines]
        fields += [(cards, line.cards) for line in lines]
    fields += [(f"fact-{i + 1}-{j + 1}", fact) for (i, j), fact in sorted(grid.facts.items())]
    return fields + [pair for pair in (("stock", grid.stock), ("roster", grid.roster)) if pair[1]]


def requested_state() -> State:
    sent = {name: request.form.get(name, request.args.get(name, "")) for name in STATE}
    if "size" in request.form or "with-facts" in request.form:  # a clear tick box sends nothing
        sent["with-facts"] = str(int("with-facts" in request.form))
    return {name: _tidy(text) for name, text in sent.items() if _tidy(text)}


def requested_grid() -> Grid:
    """The grid that was posted, else that in the address, else its preset, else the tiny one."""
    sent: MultiDict[str, str] = request.form if "size" in request.form else request.args
    if "grid" in sent:
        sent = MultiDict(packing.unpack(sent["grid"]))
    if "size" not in sent and "total" not in sent:
        known = presets.fixed_presets(_)
        name = sent.get("preset", "tiny")
        if name not in known:
            raise InputError("There is no preset “%(name)s”.", name=name[:MAX_NAME])
        return known[name]
    hands, ranks = _lines(sent, "hand", "size"), _lines(sent, "rank", "total")
    facts = {}
    for name, text in sent.items():
        if (match := packing.FACT.fullmatch(name)) and _tidy(text):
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
