"""What the desk's views share: reading a form, and answering it."""

import re
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from flask import Response, make_response, redirect, request, url_for

from webapp.core.errors import InputError
from webapp.core.tournament.checks import AlreadyDone
from webapp.core.tournament.state import Seat
from webapp.web.context import whole_number
from webapp.web.errors import status_of

Item = TypeVar("Item")

FORM = ["GET", "POST"]


class Paged(NamedTuple, Generic[Item]):
    """`pages` holds every page's items, so that a pager can label them."""

    number: int
    pages: list[Sequence[Item]]

    @property
    def shown(self) -> Sequence[Item]:
        return self.pages[self.number - 1]


def paged(items: Sequence[Item], size: int, holding: int | None = None) -> Paged[Item]:
    """The page asked for, or else the one `holding` an index. Past the end is the last page."""
    pages = [items[start : start + size] for start in range(0, len(items) or 1, size)]
    wanted = whole_number("page") or (holding or 0) // size + 1
    return Paged(max(1, min(wanted, len(pages))), pages)


def answer(page: Callable[[InputError | None], str], submit: Callable[[], str]) -> Response:
    """Show a page. On a post, go where `submit` says, or show the page with its refusal."""
    if request.method != "POST":
        return make_response(page(None))
    try:
        return make_response(redirect(submit(), 303))
    except InputError as error:
        return make_response(page(error), status(error))


def status(error: InputError) -> int:
    return 409 if isinstance(error, AlreadyDone) else status_of(error)


def number(name: str) -> int:
    given = whole_number(name)
    if given is None:
        raise incomplete()
    return given


def chosen_seat() -> Seat | None:
    """The field `seat`, written as table-seat. Blank asks for a draw."""
    text = request.form.get("seat", "")
    if text and not re.fullmatch(r"[0-9]{1,6}-[0-9]{1,2}", text):
        raise incomplete()
    table, _, seat = text.partition("-")
    return (int(table), int(seat)) if text else None


def required_seat() -> Seat:
    if seat := chosen_seat():
        return seat
    raise InputError("Choose a seat.", field="seat")


def incomplete() -> InputError:
    return InputError("The form is incomplete. Reload the page and try again.")


def floor_url(key: str, table: int | None = None) -> str:
    anchor = f"table-{table}" if table else None
    return url_for("desk.floor.show", key=key, table=table, _anchor=anchor)


def slips_url(key: str, step: int) -> str:
    return url_for("desk.records.slips", key=key, step=step)
