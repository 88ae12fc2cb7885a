"""The map of the ladder, its levels' addresses, and what the board asks about a level."""

from itertools import groupby

from flask import Blueprint, Response, render_template

from webapp.core.errors import N_, InputError
from webapp.game.pointers import Pointer
from webapp.play.board.pages import or_no_board, redirect_to, render
from webapp.play.games.service import ShownGame, load_own
from webapp.play.ladder import service
from webapp.play.ladder.guide import Guide, guide_for
from webapp.play.ladder.levels import LEVELS, PASS_SHARE, Level, level_of, stars_for
from webapp.rosters import service as rosters
from webapp.rosters.pages import use_words_on_offer
from webapp.site.errors import NotFound
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import Text
from webapp.web.forms import Form

blueprint = Blueprint("ladder", __name__)
blueprint.add_app_template_global(level_of, "ladder_level")
blueprint.add_app_template_global(stars_for, "ladder_stars")


class RosterForm(Form):
    roster = Text(N_("Roster"), default=None)


@blueprint.app_template_global()
def ladder_pass_share() -> int:
    return PASS_SHARE


@blueprint.app_template_global()
def ladder_progress() -> service.Progress:
    return service.progress_of(current_site(), current_visitor())


@blueprint.app_template_global()
def ladder_roster(key: str) -> str | None:
    """For the next address: None for the default roster, and for one that is no longer offered."""
    others = (head.key for head in rosters.offered(current_site()) if not head.is_default)
    return key if key in others else None


@blueprint.app_template_global()
def ladder_guide(shown: ShownGame, level: Level) -> Guide | Pointer | None:
    """Whatever points at a card to tap."""
    if not level.guided:
        return shown.pointer
    game = load_own(current_site(), current_visitor(), shown.id).game
    return guide_for(level, game) if game.version == shown.view.version else None


@blueprint.get("/ladder")
def show() -> str:
    site, key = current_site(), RosterForm.from_query().checked().roster.data
    use_words_on_offer(key)
    return render_template(
        "play/ladder/page.html",
        mode="ladder",
        chapters=[(chapter, list(levels)) for chapter, levels in groupby(LEVELS, _chapter)],
        progress=ladder_progress(),
        rosters=rosters.offered(site),
        roster_key=key and ladder_roster(rosters.choose(site, key).key),
    )


@blueprint.get("/ladder/<int:number>")
def play(number: int) -> Response:
    level, roster = _level(number), RosterForm.from_query().checked().roster.data
    return or_no_board(
        "ladder",
        lambda: render(service.resume(current_site(), current_visitor(), level, roster)),
    )


@blueprint.post("/ladder/<int:number>")
def deal(number: int) -> Response:
    level, roster = _level(number), RosterForm.posted().checked().roster.data
    return or_no_board(
        "ladder",
        lambda: redirect_to(service.start(current_site(), current_visitor(), level, roster)),
    )


def _chapter(level: Level) -> str:
    return level.chapter


def _level(number: int) -> Level:
    try:
        return level_of(number)
    except InputError:
        raise NotFound(
            "The ladder has levels 1 to %(last)s, not %(number)s.", last=len(LEVELS), number=number
        ) from None
