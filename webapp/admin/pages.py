"""Helpers that the admin pages share.

They load a roster, render a form, redirect after a POST, and cut a long list into pages.
"""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any, TypeVar

import flask
from flask import Response, g, render_template, url_for

from webapp.admin.drafts.service import Workspace, open_workspace
from webapp.web.context import current_site
from webapp.web.forms import Form, go_to
from webapp.web.i18n import use_words

ROSTER = "/rosters/<key>"


def workspace_of(key: str) -> Workspace:
    """Load the roster whose key is `key`, both as published and as a draft.

    For the rest of this request, messages use that roster's own words for weapon, main, sub and
    special.
    """
    g.workspace = workspace = open_workspace(current_site(), key, g.get("workspace"))
    use_words(workspace.roster.words)
    return workspace


def page(template: str, form: Form, **context: Any) -> Callable[[], str]:
    """Return a function that renders `template` with `form` and `context`.

    Pass the returned function to `webapp.web.forms.answer`. `answer` calls it to show the
    form on a GET, and to show the form again after a POST that fails.
    """
    return lambda: render_template(template, form=form, **context)


def done(message: str, endpoint: str, **values: Any) -> Response:
    """Return a redirect to an admin page, which will show `message` once.

    `endpoint` is the page's Flask endpoint without its "admin." prefix. `values` are
    passed to `url_for` to build the URL.
    """
    return done_at(message, url_for(f"admin.{endpoint}", **values))


def done_at(message: str, url: str) -> Response:
    """Redirect to a URL, and show a message there."""
    flask.get_flashed_messages()  # unread ones would pile up in the cookie
    flask.flash(message)
    return go_to(url)


Item = TypeVar("Item")


def page_of(items: Sequence[Item], wanted: int, size: int) -> tuple[Sequence[Item], int, int]:
    """Cut `items` into pages of `size` items, and pick page number `wanted`, counted from 1.

    Return (the page's items, the page's number, the number of pages). If `wanted` is out of range,
    the nearest page is picked.

    >>> page_of("abcde", 9, 2), page_of("", 0, 2)
    (('e', 3, 3), ('', 1, 1))
    """
    pages = max(1, ceil(len(items) / size))
    number = min(max(1, wanted), pages)
    return items[(number - 1) * size : number * size], number, pages
