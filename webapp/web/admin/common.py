"""What the admin's views share: the guard, one-time forms, and messages across a redirect."""

import hashlib
import secrets
from datetime import UTC, datetime
from typing import Any

from flask import Blueprint, make_response, redirect, render_template, request, session, url_for
from werkzeug.wrappers import Response

from webapp.core.errors import InputError
from webapp.formats.table import MAX_BYTES
from webapp.game.editing.classes import JAPANESE_CLASSES
from webapp.services.admin import access
from webapp.services.admin.edits import Editor
from webapp.services.admin.workspace import Workspace, fingerprint, open_workspace
from webapp.services.errors import Conflict, Forbidden
from webapp.web.context import current_site, is_htmx
from webapp.web.errors import status_of
from webapp.web.i18n import language

blueprint = Blueprint("admin", __name__, url_prefix="/admin")
blueprint.add_app_template_filter(fingerprint)

OPEN_TO_STRANGERS = {"admin.sign_in", "admin.set_up"}
ROSTER = "/rosters/<key>"


@blueprint.before_request
def require_sign_in() -> Response | None:
    if request.endpoint in OPEN_TO_STRANGERS or is_signed_in():
        return None
    if request.method in ("GET", "HEAD") and not is_htmx():
        wanted = None if request.endpoint == "admin.overview" else request.full_path.rstrip("?")
        return redirect(url_for("admin.sign_in", next=wanted), 303)
    raise Forbidden("You are signed out. Sign in again in another tab, then send this once more.")


def is_signed_in() -> bool:
    return "admin" in session and access.is_signed_in(current_site(), session["admin"])


@blueprint.context_processor
def limits() -> dict[str, int]:
    return {"MAX_UPLOAD_BYTES": MAX_BYTES}


@blueprint.app_template_global()
def new_once() -> str:
    return secrets.token_hex(8)


@blueprint.app_template_global()
def take_message() -> str:
    return str(session.pop("admin_message", ""))


@blueprint.app_template_filter()
def class_name(name: str) -> str:
    return JAPANESE_CLASSES.get(name, name) if language() == "ja" else name


@blueprint.app_template_filter()
def utc_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M UTC")


def once_token() -> str:
    """The same for a form sent twice, but not for one that was changed and sent again."""
    if not request.form.get("once"):
        return ""
    files = [file.filename for file in request.files.values()]
    sent = request.full_path, list(request.form.lists()), files
    return hashlib.sha256(repr(sent).encode()).hexdigest()


def typed(name: str) -> str:
    return request.form.get(name, "")


def editor(key: str) -> Editor:
    return Editor(current_site(), key, once_token(), typed("seen"))


def workspace_of(key: str) -> Workspace:
    return open_workspace(current_site(), key)


def render(template: str, error: InputError | None = None, **context: Any) -> Response:
    """With an error, the form that was sent shows it, and shows what was typed."""
    conflict = isinstance(error, Conflict)
    html = render_template(f"admin/{template}.html", error=error, conflict=conflict, **context)
    return make_response(html, status_of(error) if error else 200)


def done(message: str, endpoint: str, **values: Any) -> Response:
    return done_at(message, url_for(f"admin.{endpoint}", **values))


def done_at(message: str, address: str) -> Response:
    session["admin_message"] = message
    if is_htmx():
        return make_response("", 204, {"HX-Redirect": address})
    return redirect(address, 303)
