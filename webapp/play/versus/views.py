"""The page for choosing an opponent, and routes to join, cancel or rematch a game for two."""

from contextlib import suppress

from flask import Blueprint, Response, current_app, make_response, request, url_for
from flask.typing import ResponseReturnValue

from webapp.play.api.forms import Created, Json, api_blueprint, json_body
from webapp.play.api.pages import created, game_json
from webapp.play.board.pages import deal_choices, page_slot, redirect_to, render, render_page
from webapp.play.games import service as games
from webapp.play.versus import service
from webapp.play.versus.duel import duel_of
from webapp.rosters.pages import use_words_on_offer
from webapp.site.errors import Conflict, NotFound
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.forms import go_to
from webapp.web.i18n import explain

blueprint = Blueprint("versus", __name__)
api = api_blueprint("versus_api")


@blueprint.get("/versus")
def choose() -> str:
    site, visitor = current_site(), current_visitor()
    unfinished = [
        (games.show(site, visitor, stored), duel_of(stored, visitor, site.now()))
        for stored in service.unfinished(site, visitor)
    ]
    use_words_on_offer()
    context = deal_choices("versus") | {"offer": page_slot("versus_offer")}
    return render_page("play/versus/page.html", "versus", unfinished=unfinished, **context)


@blueprint.post("/games/<game_id>/join")
def join(game_id: str) -> Response:
    try:
        return redirect_to(service.join(current_site(), current_visitor(), game_id))
    except Conflict as refusal:
        return _refused(game_id, refusal)


@blueprint.post("/games/<game_id>/cancel")
def cancel(game_id: str) -> Response:
    try:
        with suppress(NotFound):  # It was sent twice, or by both players.
            service.cancel(current_site(), current_visitor(), game_id)
    except Conflict as refusal:
        return _refused(game_id, refusal)
    cancellation = service.cancellation(current_site(), game_id)
    if cancellation and cancellation.previous_id:
        return go_to(url_for("play.show", game_id=cancellation.previous_id))
    return go_to(url_for("my_games.show", cancelled=1))


@blueprint.app_errorhandler(games.NoSuchGame)
def explain_missing_game(error: games.NoSuchGame) -> ResponseReturnValue:
    """Respond to a request for a game that does not exist.

    If it was a two-player game that has been cancelled, show or redirect to a page that
    says so. Otherwise respond with the usual 404. The JSON API always gets the 404.
    """
    game_id = (request.view_args or {}).get("game_id")
    is_page = game_id and not request.path.startswith("/api/")
    if not (is_page and (cancellation := service.cancellation(current_site(), str(game_id)))):
        return current_app.handle_user_exception(NotFound(error.template))
    if cancellation.previous_id or request.method == "POST" or is_htmx():
        return go_to(url_for("play.show", game_id=cancellation.previous_id or game_id))
    page = render_page("play/versus/called_off.html", "versus", cancellation=cancellation)
    return make_response(page, 410)


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> Response:
    return redirect_to(service.rematch(current_site(), current_visitor(), game_id))


def _refused(game_id: str, refusal: Conflict) -> Response:
    return render(games.load(current_site(), game_id), refusal=explain(refusal), status=409)


@api.post("/games/<game_id>/join")
def join_json(game_id: str) -> Json:
    json_body()
    return game_json(service.join(current_site(), current_visitor(), game_id))


@api.post("/games/<game_id>/cancel")
def cancel_json(game_id: str) -> tuple[str, int]:
    json_body()
    service.cancel(current_site(), current_visitor(), game_id)
    return "", 204


@api.post("/games/<game_id>/rematch")
def rematch_json(game_id: str) -> Created:
    json_body()
    return created(service.rematch(current_site(), current_visitor(), game_id))
