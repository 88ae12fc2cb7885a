"""What the admin's views share: the roster in hand, and the end of a post."""

from collections.abc import Callable
from typing import Any

import flask
from flask import Response, g, render_template, url_for

from webapp.admin.drafts.service import Workspace, open_workspace
from webapp.web.context import current_site
from webapp.web.forms import Form, go_to
from webapp.web.i18n import use_words

ROSTER = "/rosters/<key>"


def workspace_of(key: str) -> Workspace:
    """Open a roster's draft, and word this request's messages in that roster's words."""
    g.workspace = workspace = open_workspace(current_site(), key, g.get("workspace"))
    use_words(workspace.roster.words)
    return workspace


def page(template: str, form: Form, **context: Any) -> Callable[[], str]:
    """For `answer`, which draws it only if it is needed."""
    return lambda: render_template(template, form=form, **context)


def done(message: str, endpoint: str, **values: Any) -> Response:
    return done_at(message, url_for(f"admin.{endpoint}", **values))


def done_at(message: str, address: str) -> Response:
    flask.get_flashed_messages()  # unread ones would pile up in the cookie
    flask.flash(message)
    return go_to(address)
