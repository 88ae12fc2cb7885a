"""The board page. Each form works as a plain post; htmx gets the table alone."""

from flask import Blueprint, Response, request

from webapp.game.rules import IllegalMove, Move
from webapp.services import games
from webapp.services.errors import Conflict
from webapp.web.board_page import or_no_board, redirect_to, render
from webapp.web.context import current_site, current_visitor, is_htmx, whole_number
from webapp.web.i18n import explain

blueprint = Blueprint("play", __name__)


@blueprint.get("/")
def home() -> Response:
    return solo("classic")


@blueprint.get("/<any(tactics, puzzle, relaxed):mode>")
def solo(mode: str) -> Response:
    return or_no_board(mode, lambda: render(games.resume(current_site(), current_visitor(), mode)))


@blueprint.post("/games")
def create() -> Response:
    form, cards = request.form, whole_number("cards")
    mode, roster, opponent = form.get("mode", "classic"), form.get("roster"), form.get("opponent")

    def start() -> Response:
        site, visitor = current_site(), current_visitor()
        table = games.start(site, visitor, mode, roster, cards, opponent, form.get("day"))
        return redirect_to(table)

    return or_no_board(mode, start, roster_key=roster, cards=cards, opponent=opponent)


@blueprint.get("/games/<game_id>")
def show(game_id: str) -> Response:
    """`after` steps through the other player's flips where there is no JavaScript to poll."""
    after = whole_number("after")
    version = None if after is None else after + 1
    return render(games.show(current_site(), current_visitor(), game_id, version))


@blueprint.post("/games/<game_id>/moves")
def move(game_id: str) -> Response:
    site, visitor = current_site(), current_visitor()
    made = Move(request.form.get("action", "flip"), whole_number("position"))
    version = whole_number("version")
    try:
        table = games.move(site, visitor, game_id, made, version, with_reply=False)
    except (Conflict, IllegalMove) as refusal:
        current = games.show(site, visitor, game_id, None if version is None else version + 1)
        response = render(current, explain(refusal), 409)
        if isinstance(refusal, Conflict):
            response.headers["Inkmatch-Stale"] = "true"
        return response
    return render(table) if is_htmx() else redirect_to(table)
