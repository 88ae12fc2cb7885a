"""Choosing an opponent, and what a game for two needs beyond its moves."""

from flask import Blueprint, Response, render_template, request

from webapp.core.errors import InputError
from webapp.services import versus
from webapp.services.errors import Conflict
from webapp.services.games import show
from webapp.web.board_page import deal_choices, redirect_to, render
from webapp.web.context import current_site, current_visitor, whole_number
from webapp.web.i18n import explain

blueprint = Blueprint("versus", __name__)


@blueprint.get("/versus")
def choose() -> str:
    unfinished = versus.unfinished(current_site(), current_visitor())
    return render_template("modes/versus.html", unfinished=unfinished, **deal_choices("versus"))


@blueprint.get("/games/<game_id>/poll")
def poll(game_id: str) -> Response:
    if (after := whole_number("after")) is None:
        raise InputError("“%(name)s” must be a whole number.", name="after")
    stage = request.args.get("stage")
    table = versus.poll(current_site(), current_visitor(), game_id, after, stage)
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
