"""The Daily, its leaderboards and nicknames."""

from datetime import date

from babel.dates import format_skeleton
from flask import Blueprint, Response, render_template, url_for

from webapp.play.board.pages import or_no_board, render
from webapp.play.daily import service, standings
from webapp.play.daily.squares import Square, squares_of
from webapp.play.games.service import load_own, today
from webapp.play.nicknames import service as nicknames
from webapp.play.nicknames.forms import NicknameForm
from webapp.rosters.pages import use_words_on_offer
from webapp.web.context import current_site, current_visitor
from webapp.web.forms import answer, go_to
from webapp.web.i18n import language

blueprint = Blueprint("daily", __name__)

CALENDAR_DAYS = 28
PLACES_IN_RESULT = 5


@blueprint.app_template_filter()
def day_name(day: str, skeleton: str = "MMMd") -> str:
    return format_skeleton(skeleton, date.fromisoformat(day), locale=language())


@blueprint.app_template_global()
def daily_awaits() -> bool:
    return service.awaits(current_site(), current_visitor())


@blueprint.app_template_global()
def daily_standing(day: str) -> standings.Leaderboard:
    return standings.leaderboard(current_site(), current_visitor(), day, PLACES_IN_RESULT)


@blueprint.app_template_global()
def daily_changes_in(day: str) -> int:
    return service.seconds_to_change(current_site(), day)


@blueprint.app_template_global()
def daily_squares(game_id: str) -> list[Square]:
    return squares_of(load_own(current_site(), current_visitor(), game_id).game)


@blueprint.get("/daily")
def play() -> Response:
    return or_no_board("daily", lambda: render(service.resume(current_site(), current_visitor())))


@blueprint.get("/daily/leaderboard")
@blueprint.get("/daily/<day>")
def leaderboard(day: str | None = None) -> str:
    return _leaderboard(day, NicknameForm.as_stored())


@blueprint.post("/daily/<day>/nickname")
def set_nickname(day: str) -> Response:
    service.check_day(current_site(), day)
    form = NicknameForm.posted()

    def save() -> Response:
        nicknames.choose(current_site(), current_visitor(), form.nickname.data)
        return go_to(url_for(".leaderboard", day=day, saved=1))

    return answer(form, lambda: _leaderboard(day, form), save)


def _leaderboard(day: str | None, form: NicknameForm) -> str:
    site = current_site()
    board, current = standings.leaderboard(site, current_visitor(), day), today(site)
    before, after = service.shifted(board.day, -1), service.shifted(board.day, 1)
    attempt = service.open_attempt(site, current_visitor(), board.day)
    use_words_on_offer()
    return render_template(
        "play/daily/leaderboard.html",
        board=board,
        today=current,
        before=before if service.has_daily(site, before) else None,
        after=after if after <= current else None,
        calendar=[service.shifted(current, -back) for back in reversed(range(CALENDAR_DAYS))],
        form=form,
        open_attempt=attempt and attempt.id,
        mode="daily",
    )
