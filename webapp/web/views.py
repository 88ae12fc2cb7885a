"""Small routes that belong to no feature."""

from flask import Blueprint, Response, abort, make_response, redirect, request

from webapp.web.addresses import own_page
from webapp.web.i18n import LANGUAGES
from webapp.web.sessions import remember_language

blueprint = Blueprint("general", __name__)

# Any other address may deal a game, start a calculation or be someone's secret link.
_OPEN_TO_CRAWLERS = ("/$", "/labs$", "/desk$", "/static/")


@blueprint.get("/healthz")
def health() -> Response:
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/robots.txt")
def robots() -> Response:
    rules = [f"Allow: {request.script_root}{path}" for path in _OPEN_TO_CRAWLERS]
    lines = ["User-agent: *", *rules, f"Disallow: {request.script_root}/", ""]
    return Response("\n".join(lines), mimetype="text/plain")


@blueprint.get("/language/<code>")
def switch_language(code: str) -> Response:
    if code not in LANGUAGES:
        abort(404)
    # The referrer follows htmx's changes of address, which a link in the page would not.
    back = own_page(request.args.get("back", "")) or own_page(request.referrer or "")
    response = make_response(redirect(back or f"{request.script_root}/", 303))
    remember_language(response, code)
    return response
