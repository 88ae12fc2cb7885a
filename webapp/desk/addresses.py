"""Where a post leads, and which page of a long list an address asks for."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from flask import Response, url_for

from webapp.web.forms import go_to

Item = TypeVar("Item")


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
