"""The ladder's routes: the page of all levels, a URL for each level, and the list as JSON."""

from flask import Blueprint, Response

from webapp.core.errors import N_, InputError
from webapp.play.api.forms import Json, api_blueprint
from webapp.play.board.pages import (
    choose_roster,
    or_no_board,
    page_slot,
    redirect_to,
    render,
    render_page,
)
from webapp.play.ladder import service
from webapp.play.ladder.levels import LEVELS, PASS_SHARE, Chapter, Level, level_of
from webapp.rosters import service as rosters
from webapp.rosters.pages import use_words_on_offer
from webapp.site.errors import NotFound
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import Text
from webapp.web.forms import Form

blueprint = Blueprint("ladder", __name__)
blueprint.add_app_template_global(lambda: PASS_SHARE, "ladder_pass_share")
api = api_blueprint("ladder_api")


class RosterForm(Form):
    roster = Text(N_("Roster"), default=None)


@blueprint.get("/ladder")
def show() -> str:
    site = current_site()
    key = choose_roster(RosterForm.from_query().checked().roster.data)
    use_words_on_offer(key)
    return render_page(
        "play/ladder/page.html",
        "ladder",
        chapters=list(Chapter),
        progress=service.progress_of(site, current_visitor()),
        rosters=rosters.offered(site),
        roster_key=key and rosters.choose(site, key).key,
        offers=page_slot("ladder_offer"),
    )


@blueprint.get("/ladder/<int:number>")
def play(number: int) -> Response:
    level, roster = _level(number), choose_roster(RosterForm.from_query().checked().roster.data)
    return or_no_board(
        "ladder",
        lambda: render(service.resume(current_site(), current_visitor(), level, roster)),
    )


@blueprint.post("/ladder/<int:number>")
def deal(number: int) -> Response:
    level, roster = _level(number), choose_roster(RosterForm.posted().checked().roster.data)
    return or_no_board(
        "ladder",
        lambda: redirect_to(service.start(current_site(), current_visitor(), level, roster)),
    )


@api.get("/levels")
def levels_json() -> Json:
    stars = service.progress_of(current_site(), current_visitor()).stars
    levels = [
        {
            "number": level.number,
            "chapter": level.chapter,
            "mode": level.rules.mode,
            "cards": level.cards,
            "names_only": level.rules.names_only,
            "swaps": level.rules.swaps,
            "side": level.chapter.is_side,
            "stars": stars[level.number],
        }
        for level in LEVELS
    ]
    return {"levels": levels}


def _level(number: int) -> Level:
    """Return the level that a URL names, or raise `NotFound`."""
    try:
        return level_of(number)
    except InputError:
        raise NotFound(
            "The ladder has levels 1 to %(last)s, not %(number)s.", last=len(LEVELS), number=number
        ) from None
