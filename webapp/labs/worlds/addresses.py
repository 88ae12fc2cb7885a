"""The grid as query parameters. The editor's fields have the same names, so its form is a link."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from urllib.parse import urlencode

from flask import request, url_for

from webapp.core.errors import InputError
from webapp.game.roster import Part
from webapp.labs.worlds import presets
from webapp.labs.worlds.grid import MAX_NAME, Grid, Line
from webapp.web.context import current_site
from webapp.web.i18n import _, local_name

_FACT = re.compile(r"fact-([0-9]{1,3})-([0-9]{1,3})")


@dataclass(frozen=True)
class Label:
    text: str
    part: Part | None  # the sub or special that it names


@dataclass(frozen=True)
class LabelledGrid:
    """A grid, with what every section of the page needs in order to show it and link to it."""

    grid: Grid
    hands: list[Label]
    ranks: list[Label]

    @classmethod
    def of(cls, grid: Grid) -> "LabelledGrid":
        subs, specials = presets.parts_named(current_site(), grid)

        def label(line: Line, part: Part | None, fallback: str) -> Label:
            return Label(local_name(part) if part else line.name or fallback, part)

        hands = [
            label(line, subs[i], _("Hand %(number)s", number=i + 1))
            for i, line in enumerate(grid.hands)
        ]
        ranks = [
            label(line, specials[j], _("Rank %(number)s", number=j + 1))
            for j, line in enumerate(grid.ranks)
        ]
        return cls(grid, hands, ranks)

    @property
    def fields(self) -> list[tuple[str, str]]:
        return fields_of(self.grid)

    @property
    def is_wide(self) -> bool:
        return len(self.ranks) > 5 or any(hand.part for hand in self.hands)

    def url(self, endpoint: str = "show", **more: object) -> str:
        return url_of(self.grid, endpoint, **more)


def url_of(grid: Grid, endpoint: str = "show", **more: object) -> str:
    return f"{url_for(f'worlds.{endpoint}')}?{urlencode([*fields_of(grid), *more.items()])}"


def fields_of(grid: Grid) -> list[tuple[str, str]]:
    fields = []
    for name, cards, lines in (("hand", "size", grid.hands), ("rank", "total", grid.ranks)):
        if any(line.name for line in lines):
            fields += [(name, line.name) for line in lines]
        fields += [(cards, line.cards) for line in lines]
    fields += [(f"fact-{i + 1}-{j + 1}", fact) for (i, j), fact in sorted(grid.facts.items())]
    return fields + [pair for pair in (("stock", grid.stock), ("roster", grid.roster)) if pair[1]]


def requested_grid() -> Grid:
    """The grid in the address, else the preset that it names, else the tiny one."""
    if "size" not in request.args and "total" not in request.args:
        known = presets.fixed_presets(_)
        name = request.args.get("preset", "tiny")
        if name not in known:
            raise InputError("There is no preset “%(name)s”.", name=name[:MAX_NAME])
        return known[name]
    hands, ranks = _lines("hand", "size"), _lines("rank", "total")
    facts = {}
    for name, text in request.args.items():
        if (match := _FACT.fullmatch(name)) and _tidy(text):
            hand, rank = int(match[1]) - 1, int(match[2]) - 1
            if not (0 <= hand < len(hands) and 0 <= rank < len(ranks)):
                raise InputError("The address has a fact outside the grid: %(name)s.", name=name)
            facts[hand, rank] = _tidy(text)
    return Grid(hands, ranks, facts, request.args.get("stock", ""), request.args.get("roster", ""))


def _lines(names: str, cards: str) -> tuple[Line, ...]:
    pairs = zip_longest(request.args.getlist(names), request.args.getlist(cards), fillvalue="")
    return tuple(Line(_tidy(name), _tidy(size)) for name, size in pairs)


def _tidy(text: str) -> str:
    return " ".join(text.split())[:MAX_NAME]
