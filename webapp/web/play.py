"""The board page. Each form works as a plain post; htmx gets the board alone."""

from flask import Blueprint, Response, make_response, redirect, render_template, request, url_for
from werkzeug.wrappers import Response as Redirect

from webapp.game.deal import OFFERED_SIZES
from webapp.game.rules import IllegalMove, Move
from webapp.services import games, rosters
from webapp.services.errors import Conflict
from webapp.services.games import Table
from webapp.web.context import current_site, current_visitor, is_htmx, whole_number
from webapp.web.i18n import explain

blueprint = Blueprint("play", __name__)


@blueprint.get("/")
def home() -> str:
    return _page(games.resume(current_site(), current_visitor()))


@blueprint.post("/games")
def create() -> Redirect:
    mode, roster = request.form.get("mode", "classic"), request.form.get("roster")
    table = games.start(current_site(), current_visitor(), mode, roster, whole_number("cards"))
    return redirect(url_for(".show", game_id=table.id), 303)


@blueprint.get("/games/<game_id>")
def show(game_id: str) -> str:
    return _render(games.show(current_site(), current_visitor(), game_id))


@blueprint.post("/games/<game_id>/moves")
def move(game_id: str) -> Response | Redirect:
    site, visitor = current_site(), current_visitor()
    made = Move(request.form.get("action", "flip"), whole_number("position"))
    try:
        table = games.move(site, visitor, game_id, made, whole_number("version"))
    except (Conflict, IllegalMove) as refusal:
        current = games.show(site, visitor, game_id)
        response = make_response(_render(current, explain(refusal)), 409)
        if isinstance(refusal, Conflict):
            response.headers["Inkmatch-Stale"] = "true"
        return response
    if not is_htmx():
        return redirect(url_for(".show", game_id=game_id), 303)
    response = make_response(_render(table))
    if table.view.over:  # reloading `/` would deal anew and lose the result
        response.headers["HX-Replace-Url"] = url_for(".show", game_id=game_id)
    return response


def _render(table: Table, refusal: str = "") -> str:
    if is_htmx():
        return render_template("game/table.html", table=table, view=table.view, refusal=refusal)
    return _page(table, refusal)


def _page(table: Table, refusal: str = "") -> str:
    site = current_site()
    return render_template(
        "game/page.html",
        table=table,
        view=table.view,
        refusal=refusal,
        rosters=rosters.offered(site),
        sizes=OFFERED_SIZES,
        graph=site.graph(table.revision_id),
    )
