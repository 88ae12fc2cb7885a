"""Choosing an opponent, and what a game for two needs beyond its moves."""

from flask import Blueprint, Response, render_template

from webapp.core.errors import N_
from webapp.services import versus
from webapp.services.errors import Conflict
from webapp.services.tables import show
from webapp.web.board_page import deal_choices, redirect_to, render
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import Number
from webapp.web.i18n import explain
from webapp.web.play_forms import NewsQuery

blueprint = Blueprint("versus", __name__)


class PollQuery(NewsQuery):
    after = Number(N_("Move number"), required=True)


@blueprint.get("/versus")
def choose() -> str:
    unfinished = versus.unfinished(current_site(), current_visitor())
    return render_template("modes/versus.html", unfinished=unfinished, **deal_choices("versus"))


@blueprint.get("/games/<game_id>/poll")
def poll(game_id: str) -> Response:
    seen = PollQuery.from_query().checked()
    table = versus.poll(current_site(), current_visitor(), game_id, **seen.data)
    return render(table) if table else Response(status=204)


@blueprint.post("/games/<game_id>/join")
def join(game_id: str) -> Response:
    site, visitor = current_site(), current_visitor()
    try:
        return redirect_to(versus.join(site, visitor, game_id))
    except Conflict as refusal:
        return render(show(site, visitor, game_id), explain(refusal), 409)


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> Response:
    return redirect_to(versus.rematch(current_site(), current_visitor(), game_id))
