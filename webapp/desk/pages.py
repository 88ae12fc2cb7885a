"""Helpers for the desk's views: paging, redirects, and formatting of times and finishing places."""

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
    """A list cut into pages, with the `number` of the page being shown, counted from 1.

    It keeps the items of every page, so that the link to each page can be labelled by its contents.
    """

    number: int
    pages: list[Sequence[Item]]

    @property
    def shown(self) -> Sequence[Item]:
        return self.pages[self.number - 1]


def paged(items: Sequence[Item], size: int, page: int | None, holding: int = 0) -> Paged[Item]:
    """Cut `items` into pages of `size` items, and select page number `page`, counted from 1.

    If `page` is None, select the page that contains `items[holding]`. A page number past the end
    selects the last page.
    """
    pages = [items[start : start + size] for start in range(0, len(items) or 1, size)]
    return Paged(max(1, min(page or holding // size + 1, len(pages))), pages)


def to_floor(key: str, table: int | None = None) -> Response:
    """Redirect to the directors' page of poker tables, scrolled to `table` if one is given.

    `key` is the secret in the directors' link, which identifies the tournament.
    """
    anchor = f"table-{table}" if table else None
    return go_to(url_for("desk.floor.show", key=key, table=table, _anchor=anchor))


def to_slips(key: str, step: int) -> Response:
    """Redirect to the printable slips that tell players their new seats.

    `step` is the number of the action, in the tournament's history, that gave them those
    seats. `key` is the tournament's secret, as it appears in the directors' URL.
    """
    return go_to(url_for("desk.records.slips", key=key, step=step))


def ordinal(place: int) -> str:
    """Write a finishing place, such as "2nd", in the reader's language."""
    return _(_PLACES[_ENGLISH.ordinal_form(place)], n=place)


def moment(seconds: float) -> Markup:
    """Write a Unix time as a <time> element in UTC, which `tools.js` turns into local time."""
    when = datetime.fromtimestamp(int(seconds), UTC)
    return Markup('<time datetime="{}">{:%Y-%m-%d %H:%M} UTC</time>').format(when.isoformat(), when)
