"""What views and templates need to know about the current request: site, visitor and page."""

import secrets

from flask import current_app, request, session

from webapp.site.installation import Site
from webapp.site.visitor import Visitor


def current_site() -> Site:
    site: Site = current_app.extensions["inkmatch"]
    return site


def current_visitor() -> Visitor:
    """Return who sent this request. A new visitor gets a player id, which their cookie keeps."""
    if "player" not in session:
        session["player"] = secrets.token_hex(16)
        session.permanent = True
    return Visitor(session["player"], client_address(), current_app.extensions["is_admin"])


def client_address() -> str:
    return request.remote_addr or ""


def is_htmx() -> bool:
    """Return whether htmx asks for a fragment. For the Back button it needs a whole page."""
    headers = request.headers
    return "HX-Request" in headers and "HX-History-Restore-Request" not in headers
