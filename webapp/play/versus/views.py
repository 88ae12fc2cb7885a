"""Choosing an opponent, and what a game for two needs beyond its moves."""

from flask import Blueprint, Response, render_template

from webapp.core.errors import N_
from webapp.play.board.forms import NewsQuery
from webapp.play.board.pages import deal_choices, redirect_to, render
from webapp.play.games.service import show
from webapp.play.versus import service
from webapp.site.errors import Conflict
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import Number
from webapp.web.i18n import explain

blueprint = Blueprint("versus", __name__)


class PollQuery(NewsQuery):
    after = Number(N_("Move number"), required=True)


@blueprint.get("/versus")
def choose() -> str:
    unfinished = service.unfinished(current_site(), current_visitor())
    return render_template("play/versus/page.html", unfinished=unfinished, **deal_choices("versus"))


@blueprint.get("/games/<game_id>/poll")
def poll(game_id: str) -> Response:
    seen = PollQuery.from_query().checked()
    shown = service.poll(current_site(), current_visitor(), game_id, **seen.data)
    return render(shown) if shown else Response(status=204)


@blueprint.post("/games/<game_id>/join")
def join(game_id: str) -> Response:
    site, visitor = current_site(), current_visitor()
    try:
        return redirect_to(service.join(site, visitor, game_id))
    except Conflict as refusal:
        return render(show(site, visitor, game_id), explain(refusal), 409)


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> Response:
    return redirect_to(service.rematch(current_site(), current_visitor(), game_id))
