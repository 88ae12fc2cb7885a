"""The Daily, its leaderboards, nicknames, and a player's statistics."""

from datetime import date

from babel.dates import format_skeleton
from flask import Blueprint, Response, make_response, redirect, render_template, request, url_for

from webapp.core.errors import InputError
from webapp.services import daily, nicknames, standings
from webapp.services.tables import today
from webapp.web.board_page import deal_choices, or_no_board, render
from webapp.web.context import current_site, current_visitor
from webapp.web.errors import status_of
from webapp.web.i18n import language

blueprint = Blueprint("daily", __name__)

CALENDAR_DAYS = 28
CHART_DAYS = 30


@blueprint.app_template_filter()
def day_name(day: str, skeleton: str = "MMMd") -> str:
    return format_skeleton(skeleton, date.fromisoformat(day), locale=language())


@blueprint.get("/daily")
def play() -> Response:
    return or_no_board("daily", lambda: render(daily.resume(current_site(), current_visitor())))


@blueprint.get("/daily/leaderboard")
@blueprint.get("/daily/<day>")
def leaderboard(day: str | None = None) -> str:
    return _leaderboard(day)


@blueprint.post("/daily/<day>/nickname")
def set_nickname(day: str) -> Response:
    daily.check_day(current_site(), day)
    try:
        nicknames.choose(current_site(), current_visitor(), request.form.get("nickname", ""))
    except InputError as error:
        return make_response(_leaderboard(day, error), status_of(error))
    return make_response(redirect(url_for(".leaderboard", day=day, saved=1), 303))


@blueprint.get("/statistics")
def statistics() -> str:
    figures = standings.statistics(current_site(), current_visitor())
    return render_template(
        "modes/statistics.html",
        figures=figures,
        charted=CHART_DAYS,
        recent=standings.RECENT_GAMES,
        **deal_choices("statistics"),
    )


def _leaderboard(day: str | None, error: InputError | None = None) -> str:
    site, visitor = current_site(), current_visitor()
    board, current = standings.leaderboard(site, visitor, day), today(site)
    before, after = daily.shifted(board.day, -1), daily.shifted(board.day, 1)
    return render_template(
        "modes/leaderboard.html",
        board=board,
        today=current,
        before=before if daily.has_daily(site, before) else None,
        after=after if after <= current else None,
        calendar=[daily.shifted(current, -back) for back in reversed(range(CALENDAR_DAYS))],
        nickname=request.form.get("nickname") if error else nicknames.get(site, visitor),
        longest=nicknames.LONGEST,
        error=error,
        **deal_choices("daily"),
    )
