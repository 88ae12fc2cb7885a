"""The big screen: who sits where, under a link that can change nothing."""

from flask import Blueprint, Response, render_template, request

from webapp.core.spelling import tidy
from webapp.core.tournament.state import MAX_NAME
from webapp.services.desk import reading
from webapp.web.context import current_site, is_htmx

blueprint = Blueprint("screen", __name__, url_prefix="/screen")


@blueprint.get("/<key>")
def show(key: str) -> str:
    screen = reading.screen(current_site(), key)
    tournament = screen.tournament
    query = tidy(request.args.get("q", ""))[: MAX_NAME * 2]
    entries = tournament.search(query) if query else tournament.players
    return render_template(
        "desk/screen_live.html" if is_htmx() else "desk/screen.html",
        key=key,
        screen=screen,
        query=query,
        entries=tournament.in_order(e for e in entries if query or not tournament.players[e].out),
        moved={slip.entry for slip in screen.moves},
    )


@blueprint.get("/<key>/version")
def version(key: str) -> Response:
    return Response(str(reading.version(current_site(), key, "screen_key")), mimetype="text/plain")
