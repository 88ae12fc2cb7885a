"""The routes for playing the Daily and viewing its leaderboards.

One route also saves the nickname that a player enters on a leaderboard page.
"""

from dataclasses import asdict
from datetime import date

from babel.dates import format_skeleton
from flask import Blueprint, Response, request, url_for

from webapp.play.api.forms import Json, api_blueprint
from webapp.play.board.pages import or_no_board, render, render_page
from webapp.play.daily import service, standings
from webapp.play.nicknames import service as nicknames
from webapp.play.nicknames.forms import NicknameForm
from webapp.rosters.pages import use_words_on_offer
from webapp.web.context import current_site, current_visitor
from webapp.web.forms import answer, go_to
from webapp.web.i18n import explain, language

blueprint = Blueprint("daily", __name__)
api = api_blueprint("daily_api")

CALENDAR_DAYS = 28


@blueprint.app_template_filter()
def day_name(day: str, skeleton: str = "MMMd") -> str:
    return format_skeleton(skeleton, date.fromisoformat(day), locale=language())


@blueprint.app_errorhandler(service.FinishYoursFirst)
def lead_to_own_game(refusal: service.FinishYoursFirst) -> tuple[Json | str, int]:
    """Answer 403 to a visitor who asks to see a Daily's cards before finishing their own attempt.

    `refusal` is the error being handled. The error page links to the visitor's unfinished game. An
    API request gets JSON with that game's id instead.
    """
    game_id, message = refusal.values["game_id"], explain(refusal)
    if request.path.startswith("/api/"):
        return {"error": message, "game": game_id}, 403
    page = render_page("play/daily/finish_first.html", "daily", message=message, game_id=game_id)
    return page, 403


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
    board, current = standings.leaderboard(site, current_visitor(), day), service.today(site)
    before, after = service.shifted(board.day, -1), service.shifted(board.day, 1)
    attempt = service.open_attempt(site, current_visitor(), board.day)
    use_words_on_offer()
    return render_page(
        "play/daily/leaderboard.html",
        "daily",
        board=board,
        number=service.number_of(board.day),
        today=current,
        before=before if service.has_daily(site, before) else None,
        after=after if after <= current else None,
        calendar=[service.shifted(current, -back) for back in reversed(range(CALENDAR_DAYS))],
        form=form,
        open_attempt=attempt and attempt.id,
    )


@api.get("/leaderboard")
def leaderboard_json() -> Json:
    board = standings.leaderboard(current_site(), current_visitor(), request.args.get("day"))
    return {
        "day": board.day,
        "number": service.number_of(board.day),
        "swaps": board.swaps,
        "seconds_left": board.seconds_left,
        "players": board.players,
        "places": [asdict(place) for place in board.places],
    }
