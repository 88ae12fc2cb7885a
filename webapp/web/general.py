"""Small routes that belong to no feature."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, current_app, make_response, redirect, request

from webapp.web.i18n import LANGUAGE_COOKIE, LANGUAGES
from webapp.web.security import COOKIE_LIFETIME

blueprint = Blueprint("general", __name__)


@blueprint.get("/healthz")
def health() -> Response:
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/language/<code>")
def switch_language(code: str) -> Response:
    if code not in LANGUAGES:
        abort(404)
    response = make_response(redirect(_page_before(), 303))
    response.set_cookie(
        LANGUAGE_COOKIE, code, COOKIE_LIFETIME, secure=request.is_secure, samesite="Lax"
    )
    return response


def _page_before() -> str:
    """The referrer follows htmx's changes of address, which a link in the page would not."""
    referrer = request.referrer or ""
    if referrer.startswith(request.root_url):
        path = urlsplit(referrer).path.removeprefix(request.script_root)
        if current_app.url_map.bind("").test(path, "GET"):
            return referrer
    return request.script_root + "/"
