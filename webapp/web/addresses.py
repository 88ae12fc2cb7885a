"""Addresses that can be opened again, as the one that a form posts to often cannot."""

from urllib.parse import urljoin, urlsplit

from flask import current_app, request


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
