"""Where a post leads, and which page of a long list an address asks for."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Generic, NamedTuple, TypeVar

from babel import Locale
from flask import Response, url_for
from markupsafe import Markup

from webapp.core.errors import N_
from webapp.web.forms import go_to
from webapp.web.i18n import _

Item = TypeVar("Item")
_ENGLISH = Locale("en")
_PLACES = {"one": N_("%(n)sst"), "two": N_("%(n)snd"), "few": N_("%(n)srd"), "other": N_("%(n)sth")}


class Paged(NamedTuple, Generic[Item]):
    """`pages` holds every page's items, so that a pager can label them."""

    number: int
    pages: list[Sequence[Item]]

    @property
    def shown(self) -> Sequence[Item]:
        return self.pages[self.number - 1]


def paged(items: Sequence[Item], size: int, page: int | None, holding: int = 0) -> Paged[Item]:
    """The page asked for, or else the one `holding` an index. Past the end is the last page."""
    pages = [items[start : start + size] for start in range(0, len(items) or 1, size)]
    return Paged(max(1, min(page or holding // size + 1, len(pages))), pages)


def to_floor(key: str, table: int | None = None) -> Response:
    anchor = f"table-{table}" if table else None
    return go_to(url_for("desk.floor.show", key=key, table=table, _anchor=anchor))


def to_slips(key: str, step: int) -> Response:
    return go_to(url_for("desk.records.slips", key=key, step=step))


def ordinal(place: int) -> str:
    return _(_PLACES[_ENGLISH.ordinal_form(place)], n=place)


def moment(seconds: float) -> Markup:
    """In UTC; `tools.js` turns it into the reader's own time."""
    when = datetime.fromtimestamp(int(seconds), UTC)
    return Markup('<time datetime="{}">{:%Y-%m-%d %H:%M} UTC</time>').format(when.isoformat(), when)
