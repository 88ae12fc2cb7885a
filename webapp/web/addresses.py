"""Addresses that can be opened again, as the one that a form posts to often cannot."""

from urllib.parse import urljoin, urlsplit

from flask import current_app, request


def own_page(address: str) -> str | None:
    """The address, if it is a page of this site."""
    try:
        whole = urljoin(request.url, address)
    except ValueError:
        return None
    is_ours = address and whole.startswith(request.root_url) and whole.isprintable()
    is_page = is_ours and _is_page(urlsplit(whole).path.removeprefix(request.script_root))
    return whole if is_page else None


def page_behind_post() -> str | None:
    """For the answer to a form: the page that the form is on."""
    if request.method != "POST":
        return None
    return own_page(request.referrer or "") or nearest_page()


def nearest_page() -> str:
    """This request's address, less as much of its end as keeps it from being a page."""
    path = request.path
    while path and not _is_page(path):
        path = path.rpartition("/")[0]
    return request.url if path == request.path else request.root_url + path.lstrip("/")


def _is_page(path: str) -> bool:
    return current_app.url_map.bind("").test(path, "GET")
