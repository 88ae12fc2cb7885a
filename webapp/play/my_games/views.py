"""The page that leads back to every game, and holds the nickname."""

from datetime import timedelta

from babel.dates import format_timedelta
from flask import Blueprint, Response, render_template, url_for

from webapp.play.games.service import is_newcomer
from webapp.play.my_games.forms import ShelfQuery
from webapp.play.my_games.service import GameList, list_games
from webapp.play.my_games.store import Shelf
from webapp.play.nicknames import service as nicknames
from webapp.play.nicknames.forms import NicknameForm
from webapp.rosters.pages import use_words_on_offer
from webapp.web.context import current_site, current_visitor
from webapp.web.forms import answer, go_to
from webapp.web.i18n import _, language

blueprint = Blueprint("my_games", __name__)

FIRST_FEW = 5  # of each shelf, on the page that shows them all


@blueprint.app_template_filter()
def time_ago(moment: float) -> str:
    since = timedelta(seconds=moment - current_site().now())
    if since > -timedelta(minutes=1):
        return _("Just now")
    return format_timedelta(since, threshold=1, add_direction=True, locale=language())


@blueprint.get("/games")
def show() -> str:
    query = ShelfQuery.from_query().checked()
    if not (shelf := query.shelf.data):
        return _overview(NicknameForm.as_stored())
    listed = list_games(current_site(), current_visitor(), **query.data)
    return _page({shelf: listed}, NicknameForm.as_stored(), only=shelf)


@blueprint.post("/nickname")
def set_nickname() -> Response:
    form = NicknameForm.posted()

    def save() -> Response:
        nicknames.choose(current_site(), current_visitor(), form.nickname.data)
        return go_to(url_for(".show", saved=1, _anchor="nickname"))

    return answer(form, lambda: _overview(form), save)


def _overview(form: NicknameForm) -> str:
    site, visitor = current_site(), current_visitor()
    return _page({each: list_games(site, visitor, each, limit=FIRST_FEW) for each in Shelf}, form)


def _page(shelves: dict[Shelf, GameList], form: NicknameForm, only: Shelf | None = None) -> str:
    site = current_site()
    use_words_on_offer()
    return render_template(
        "play/my_games/page.html",
        shelves=shelves,
        only=only,
        form=form,
        newcomer=is_newcomer(site, current_visitor()),
        kept_days=site.settings.abandoned_days,
        mode="my_games",
    )
