"""A player's statistics, as a page and as JSON."""

from flask import Blueprint

from webapp.game.rules import SWAP_MODES
from webapp.play.api.forms import Json, api_blueprint
from webapp.play.board.pages import render_page
from webapp.play.daily import service as daily
from webapp.play.games.feature import Feature
from webapp.play.ladder.levels import Chapter
from webapp.play.statistics.service import PAR_WINDOW, RECENT_GAMES, statistics_of
from webapp.rosters.pages import use_words_on_offer
from webapp.web.context import current_site, current_visitor

blueprint = Blueprint("statistics", __name__)
api = api_blueprint("statistics_api")
statistics = Feature(blueprint, api, slots="play/statistics/slots.html")

CHART_DAYS = 30


@blueprint.get("/statistics")
def show() -> str:
    site, visitor = current_site(), current_visitor()
    use_words_on_offer()
    return render_page(
        "play/statistics/page.html",
        "",
        figures=statistics_of(site, visitor),
        daily_awaits=daily.awaits(site, visitor),
        chapters=list(Chapter),
        swap_modes=SWAP_MODES,
        par_window=PAR_WINDOW,
        charted=CHART_DAYS,
        recent=RECENT_GAMES,
    )


@api.get("/statistics")
def show_json() -> Json:
    figures = statistics_of(current_site(), current_visitor())
    return {
        "streak": figures.streak,
        "best_streak": figures.best_streak,
        "days": figures.days,
        "shares": {mode: summary.shares for mode, summary in figures.modes.items()},
        "versus": {
            opponent: {outcome: counts[outcome] for outcome in ("won", "drawn", "lost")}
            for opponent, counts in figures.versus.items()
        },
        "par_stars": figures.swap_games.stars,
        "ladder_stars": figures.ladder.total,
        "best_run": figures.runs.best,
        "missed_ideas": figures.mistakes.by_idea,
    }
