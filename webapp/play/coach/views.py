"""The routes that switch on and show the Odds coach, a panel on a game's page.

The coach tells the player their chance of turning up a pair.
"""

from flask import Blueprint, redirect, render_template, url_for
from werkzeug.wrappers import Response as Redirect

from webapp.play.coach import service
from webapp.rosters.pages import use_words_of
from webapp.web.context import current_site, current_visitor, is_htmx

blueprint = Blueprint("coach", __name__)


@blueprint.get("/games/<game_id>/odds")
def show(game_id: str) -> str:
    if advice := service.advise(current_site(), current_visitor(), game_id):
        use_words_of(advice.revision_id)
    return render_template("play/coach/advice.html", game_id=game_id, advice=advice)


@blueprint.post("/games/<game_id>/odds")
def switch_on(game_id: str) -> str | Redirect:
    service.switch_on(current_site(), current_visitor(), game_id)
    return show(game_id) if is_htmx() else redirect(url_for("play.show", game_id=game_id), 303)
