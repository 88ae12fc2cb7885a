"""Small routes that belong to no feature."""

from flask import Blueprint, Response, abort, make_response, redirect, request

from webapp.web.addresses import own_page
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
    # The referrer follows htmx's changes of address, which a link in the page would not.
    back = own_page(request.args.get("back", "")) or own_page(request.referrer or "")
    response = make_response(redirect(back or f"{request.script_root}/", 303))
    response.set_cookie(
        LANGUAGE_COOKIE, code, COOKIE_LIFETIME, secure=request.is_secure, samesite="Lax"
    )
    return response
