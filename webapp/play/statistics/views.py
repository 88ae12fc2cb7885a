"""A player's statistics."""

from flask import Blueprint, render_template

from webapp.play.statistics.service import RECENT_GAMES, statistics_of
from webapp.rosters.pages import use_words_on_offer
from webapp.web.context import current_site, current_visitor

blueprint = Blueprint("statistics", __name__)

CHART_DAYS = 30


@blueprint.get("/statistics")
def show() -> str:
    figures = statistics_of(current_site(), current_visitor())
    shown = {"figures": figures, "charted": CHART_DAYS, "recent": RECENT_GAMES}
    use_words_on_offer()
    return render_template("play/statistics/page.html", mode="statistics", **shown)
