"""What views and templates need to know about the current request: site, visitor and page."""

import secrets
from urllib.parse import urljoin, urlsplit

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
    return Visitor(session["player"], client_ip_address(), current_app.extensions["is_admin"])


def client_ip_address() -> str:
    return request.remote_addr or ""


def is_htmx() -> bool:
    """Return whether htmx asks for a fragment. For the Back button it needs a whole page."""
    headers = request.headers
    return "HX-Request" in headers and "HX-History-Restore-Request" not in headers


def own_page(url: str) -> str | None:
    """Return `url` made absolute if it is a page of this site, and otherwise None."""
    try:
        whole = urljoin(request.url, url)
    except ValueError:
        return None
    is_ours = url and whole.startswith(request.root_url) and whole.isprintable()
    is_page = is_ours and _is_page(urlsplit(whole).path.removeprefix(request.script_root))
    return whole if is_page else None


def page_behind_post() -> str | None:
    """Return the URL of the page whose form sent this POST, or None for other requests."""
    if request.method != "POST":
        return None
    return own_page(request.referrer or "") or nearest_page()


def nearest_page() -> str:
    """Return this request's URL, dropping segments from its end until it answers a GET."""
    path = request.path
    while path and not _is_page(path):
        path = path.rpartition("/")[0]
    return request.url if path == request.path else request.root_url + path.lstrip("/")


def _is_page(path: str) -> bool:
    return current_app.url_map.bind("").test(path, "GET")
