"""The board page. Each form works as a plain post; htmx gets the table alone."""

from flask import Blueprint, Response

from webapp.game.rules import IllegalMove, Mode, Move
from webapp.play import service
from webapp.play.board.forms import MoveForm, NewGameForm, NewsQuery
from webapp.play.board.pages import or_no_board, redirect_to, render
from webapp.play.daily import service as daily
from webapp.play.games import service as games
from webapp.play.versus import service as versus
from webapp.play.versus.pages import render_and_note, versions_seen
from webapp.site.errors import Conflict
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.i18n import explain

blueprint = Blueprint("play", __name__)


@blueprint.get("/")
def home() -> Response:
    return solo(Mode.CLASSIC)


@blueprint.get("/<any(tactics, puzzle, relaxed):mode>")
def solo(mode: str) -> Response:
    return or_no_board(
        mode, lambda: render(service.resume(current_site(), current_visitor(), Mode(mode)))
    )


@blueprint.post("/games")
def create() -> Response:
    wish = NewGameForm.posted().checked().data

    def start() -> Response:
        opening = wish["mode"] == Mode.CLASSIC
        shown = service.start(current_site(), current_visitor(), **wish, opening=opening)
        return redirect_to(shown)

    kept = {"roster_key": wish["roster"], "cards": wish["cards"], "opponent": wish["opponent"]}
    return or_no_board(wish["mode"], start, **kept, names_only=wish["names_only"])


@blueprint.get("/games/<game_id>")
def show(game_id: str) -> Response:
    """`after` steps through the other player's flips where there is no JavaScript to poll."""
    after = NewsQuery.from_query().checked().after.data
    site, visitor = current_site(), current_visitor()
    if after is None:
        return render_and_note(versus.resume(site, visitor, game_id, versions_seen().get(game_id)))
    return render_and_note(games.show(site, visitor, game_id, after + 1))


@blueprint.post("/games/<game_id>/moves")
def move(game_id: str) -> Response:
    site, visitor = current_site(), current_visitor()
    form = MoveForm.posted().checked()
    made, version = Move(form.action.data, form.position.data), form.version.data
    try:
        if form.ranked.data:
            daily.check_still_ranked(site, visitor, game_id)
        shown = service.move(site, visitor, game_id, made, version, with_reply=False)
    except (Conflict, IllegalMove) as refusal:
        current = games.show(site, visitor, game_id, None if version is None else version + 1)
        response = render_and_note(current, explain(refusal), 409)
        if isinstance(refusal, Conflict):
            response.headers["Inkmatch-Stale"] = "true"
        return response
    # A pointer is not stored, so a redirect would lose it.
    return render_and_note(shown) if is_htmx() or shown.pointer else redirect_to(shown)
