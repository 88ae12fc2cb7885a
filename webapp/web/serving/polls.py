"""Answers a poll that has no news before Flask opens the request.

Most requests of a linked game are such polls. Their answer is the same for everyone, so the cookie
and the form, which cost more than the query, are never read. Any other request goes to its view.
"""

from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import parse_qsl

from flask import Flask

from webapp.db.failures import Unavailable
from webapp.site.installation import Site
from webapp.web.security import HEADERS, REFUSAL, View, route_of

_NO_NEWS = [*HEADERS.items(), ("Cache-Control", "no-store")]


def skipped_if(has_no_news: Callable[..., bool]) -> Callable[[View], View]:
    """Answer 204 if `has_no_news(site, query, **route_values)`. Put it below the route decorator.

    The view must come to the same answer by itself.
    """

    def mark(view: View) -> View:
        view.has_no_news = has_no_news  # type: ignore[attr-defined]
        return view

    return mark


def install(app: Flask, site: Site) -> None:
    whole_app = app.wsgi_app

    def answer(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        try:
            if _is_plain(environ) and _has_no_news(app, site, environ):
                start_response("204 No Content", list(_NO_NEWS))
                return []
        except Unavailable as outage:
            environ[REFUSAL] = outage
        return whole_app(environ, start_response)

    if not site.settings.log_requests:
        app.wsgi_app = answer  # type: ignore[method-assign]


def _is_plain(environ: dict[str, Any]) -> bool:
    """Whether it is a GET with a query that no guard would refuse."""
    return bool(
        environ["REQUEST_METHOD"] == "GET"
        and environ.get("QUERY_STRING")
        and environ["PATH_INFO"].isprintable()
        and environ.get("HTTP_SEC_FETCH_SITE", "same-origin") == "same-origin"
        and "HTTP_ORIGIN" not in environ
        and REFUSAL not in environ
    )


def _has_no_news(app: Flask, site: Site, environ: dict[str, Any]) -> bool:
    view, values = route_of(app, environ)
    if not (has_no_news := getattr(view, "has_no_news", None)):
        return False
    pairs = parse_qsl(environ["QUERY_STRING"], keep_blank_values=True)
    return len(query := dict(pairs)) == len(pairs) and bool(has_no_news(site, query, **values))
