"""The big screen: who sits where, under a link that can change nothing."""

from flask import Blueprint, Response, render_template

from webapp.desk.forms import DeskQuery
from webapp.desk.service import reading
from webapp.web.context import current_site, is_htmx

blueprint = Blueprint("screen", __name__, url_prefix="/screen")


@blueprint.get("/<key>")
def show(key: str) -> str:
    screen = reading.screen(current_site(), key)
    tournament = screen.tournament
    query = DeskQuery.from_query().q.data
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
