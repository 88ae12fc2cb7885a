"""Routes that belong to no feature: the health check, robots.txt and the language switch."""

from flask import Blueprint, Response, abort, make_response, redirect, request

from webapp.web.context import own_page
from webapp.web.i18n import LANGUAGES
from webapp.web.sessions import remember_language

blueprint = Blueprint("general", __name__)

# Any other URL may deal a game, start a calculation or be someone's secret link.
_OPEN_TO_CRAWLERS = ("/$", "/labs$", "/desk$", "/static/")
# These programs index nothing. They fetch a link that someone has posted, to draw its preview.
_PREVIEWERS = (
    *("Twitterbot", "LinkedInBot", "facebookexternalhit", "Facebot", "WhatsApp", "TelegramBot"),
    *("Slackbot", "Slackbot-LinkExpanding", "Discordbot", "Mastodon", "redditbot", "Iframely"),
)
_SHARED_LINKS = ("/daily", "/challenges/", "/games/", "/party/", "/ladder", "/run")


@blueprint.get("/healthz")
def health() -> Response:
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/robots.txt")
def robots() -> Response:
    def group(agents: tuple[str, ...], paths: tuple[str, ...]) -> list[str]:
        allowed = [f"Allow: {request.script_root}{path}" for path in paths]
        named = [f"User-agent: {agent}" for agent in agents]
        return [*named, *allowed, f"Disallow: {request.script_root}/", ""]

    lines = group(("*",), _OPEN_TO_CRAWLERS) + group(_PREVIEWERS, _OPEN_TO_CRAWLERS + _SHARED_LINKS)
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
