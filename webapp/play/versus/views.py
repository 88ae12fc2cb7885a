"""Choosing an opponent, and what a game for two needs beyond its moves."""

from contextlib import suppress

from flask import Blueprint, Response, render_template, url_for

from webapp.core.errors import N_
from webapp.play.board.forms import NewsQuery
from webapp.play.board.pages import deal_choices, redirect_to
from webapp.play.games.service import ShownGame, show
from webapp.play.versus import service
from webapp.play.versus.pages import render_and_note
from webapp.rosters.pages import use_words_on_offer
from webapp.site.errors import Conflict, NotFound
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import Number
from webapp.web.forms import go_to
from webapp.web.i18n import explain
from webapp.web.serving import polls

blueprint = Blueprint("versus", __name__)


class PollQuery(NewsQuery):
    after = Number(N_("Move number"), required=True)


@blueprint.app_template_global()
def rematch_of(shown: ShownGame) -> ShownGame | None:
    return service.rematch_of(current_site(), current_visitor(), shown)


@blueprint.get("/versus")
def choose() -> str:
    unfinished = service.unfinished(current_site(), current_visitor())
    use_words_on_offer()
    return render_template("play/versus/page.html", unfinished=unfinished, **deal_choices("versus"))


@blueprint.get("/games/<game_id>/poll")
@polls.skipped_if(service.has_no_news)
def poll(game_id: str) -> Response:
    seen = PollQuery.from_query().checked()
    shown = service.poll(current_site(), current_visitor(), game_id, **seen.data)
    return render_and_note(shown) if shown else Response(status=204)


@blueprint.post("/games/<game_id>/join")
def join(game_id: str) -> Response:
    site, visitor = current_site(), current_visitor()
    try:
        return redirect_to(service.join(site, visitor, game_id))
    except Conflict as refusal:
        return render_and_note(show(site, visitor, game_id), explain(refusal), 409)


@blueprint.post("/games/<game_id>/cancel")
def cancel(game_id: str) -> Response:
    site, visitor = current_site(), current_visitor()
    try:
        with suppress(NotFound):  # sent twice, or by both players
            service.cancel(site, visitor, game_id)
    except Conflict as refusal:
        return render_and_note(show(site, visitor, game_id), explain(refusal), 409)
    return go_to(url_for("my_games.show", cancelled=1))


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> Response:
    return redirect_to(service.rematch(current_site(), current_visitor(), game_id))
