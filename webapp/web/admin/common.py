"""What the admin's views share: the guard, template helpers, and the end of a post."""

import secrets
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any

import flask
from flask import Blueprint, Response, render_template, request, session, url_for

from webapp.formats.table import MAX_BYTES
from webapp.game.editing.classes import JAPANESE_CLASSES
from webapp.game.roster import Part, Weapon
from webapp.services.admin import access
from webapp.services.admin.workspace import Workspace, fingerprint, open_workspace
from webapp.services.errors import Forbidden
from webapp.web.context import current_site, is_htmx
from webapp.web.forms import Form, go_to
from webapp.web.i18n import language, local_name

blueprint = Blueprint("admin", __name__, url_prefix="/admin")
blueprint.add_app_template_filter(fingerprint)
blueprint.context_processor(lambda: {"MAX_UPLOAD_BYTES": MAX_BYTES})
blueprint.add_app_template_global(lambda: secrets.token_hex(8), "new_once")

OPEN_TO_STRANGERS = {"admin.sign_in", "admin.set_up"}
ROSTER = "/rosters/<key>"


@blueprint.before_request
def require_sign_in() -> Response | None:
    if request.endpoint in OPEN_TO_STRANGERS or is_signed_in():
        return None
    if request.method in ("GET", "HEAD") and not is_htmx():
        wanted = None if request.endpoint == "admin.overview" else request.full_path.rstrip("?")
        return go_to(url_for("admin.sign_in", next=wanted))
    raise Forbidden("You are signed out. Sign in again in another tab, then send this once more.")


def is_signed_in() -> bool:
    return "admin" in session and access.is_signed_in(current_site(), session["admin"])


@blueprint.app_template_filter()
def class_name(name: str) -> str:
    return JAPANESE_CLASSES.get(name, name) if language() == "ja" else name


@blueprint.app_template_filter()
def utc_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M UTC")


@blueprint.app_template_filter()
def named(items: Iterable[Part | Weapon]) -> list[tuple[str, str]]:
    return [(item.key, local_name(item)) for item in items]


def workspace_of(key: str) -> Workspace:
    return open_workspace(current_site(), key)


def page(template: str, form: Form, **context: Any) -> Callable[[], str]:
    """For `answer`, which draws it only if it is needed."""
    return lambda: render_template(f"admin/{template}.html", form=form, **context)


def done(message: str, endpoint: str, **values: Any) -> Response:
    return done_at(message, url_for(f"admin.{endpoint}", **values))


def done_at(message: str, address: str) -> Response:
    flask.get_flashed_messages()  # unread ones would pile up in the cookie
    flask.flash(message)
    return go_to(address)
