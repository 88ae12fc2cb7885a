"""What every view needs to know about the request in hand."""

import secrets

from flask import current_app, request, session

from webapp.site.installation import Site
from webapp.site.visitor import Visitor


def current_site() -> Site:
    site: Site = current_app.extensions["inkmatch"]
    return site


def current_visitor() -> Visitor:
    """The first response gives the browser a signed cookie that names its player."""
    if "player" not in session:
        session["player"] = secrets.token_hex(16)
        session.permanent = True
    return Visitor(session["player"], client_address(), current_app.extensions["is_admin"])


def client_address() -> str:
    return request.remote_addr or ""


def is_htmx() -> bool:
    """Whether a fragment is wanted. Going Back always needs the whole page."""
    headers = request.headers
    return "HX-Request" in headers and "HX-History-Restore-Request" not in headers
