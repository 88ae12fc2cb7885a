"""The routes that list a player's games, on the "My games" page and in the JSON API.

One more route saves that page's form for choosing a nickname.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from babel.dates import format_timedelta
from flask import Blueprint, Response, url_for

from webapp.core.errors import N_
from webapp.play.api.forms import Json, api_blueprint, json_body, optional
from webapp.play.api.pages import game_json
from webapp.play.board.pages import page_slot, render_page
from webapp.play.challenges import service as challenges
from webapp.play.games import service as games
from webapp.play.games.feature import Feature, ShownGame
from webapp.play.ladder.levels import Level, level_of, stars_of
from webapp.play.my_games.service import GameList, ListedGame, friend_in, list_games
from webapp.play.my_games.store import Shelf, SortedBy
from webapp.play.nicknames import service as nicknames
from webapp.play.nicknames.forms import NicknameForm
from webapp.play.versus.duel import Duel, duel_of
from webapp.rosters.pages import use_words_on_offer
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import Choice, Text
from webapp.web.forms import Form, answer, go_to
from webapp.web.i18n import _, language

blueprint = Blueprint("my_games", __name__)
api = api_blueprint("my_games_api")
my_games = Feature(blueprint, api)

FIRST_FEW = 5  # games of each shelf, on the page that shows all shelves


class ShelfQuery(Form):
    shelf = Choice(N_("List of games"), Shelf)
    before = Text(N_("Place in the list"), default=None)


@dataclass(frozen=True)
class GameRow:
    """The data shown for one game in a list on the My games page."""

    shown: ShownGame
    moved_at: float
    day: str | None
    level: Level | None
    stars: int | None  # of a finished level, or a finished game with the swap round
    duel: Duel | None
    friend: str | None  # their nickname
    challenge: challenges.Challenge | None  # only on the shelf of challenges


@blueprint.app_template_filter()
def time_ago(moment: float) -> str:
    """Say how long ago a time was, as in "3 hours ago", in the page's language."""
    since = timedelta(seconds=moment - current_site().now())
    if since > -timedelta(minutes=1):
        return _("Just now")
    return format_timedelta(since, threshold=1, add_direction=True, locale=language())


@blueprint.get("/games")
def show() -> str:
    query = ShelfQuery.from_query().checked()
    if not (shelf := query.shelf.data):
        return _overview(NicknameForm.as_stored())
    listed = list_games(current_site(), current_visitor(), **query.data, order=SortedBy.LAST_MOVE)
    return _page({shelf: listed}, NicknameForm.as_stored(), only=shelf)


@blueprint.post("/nickname")
def set_nickname() -> Response:
    form = NicknameForm.posted()

    def save() -> Response:
        nicknames.choose(current_site(), current_visitor(), form.nickname.data)
        return go_to(url_for(".show", saved=1, _anchor="nickname"))

    return answer(form, lambda: _overview(form), save)


def _overview(form: NicknameForm) -> str:
    """Render the "My games" page, showing the first few games in each of its lists.

    One such list is the player's unfinished games. `form` is the page's form for changing
    the player's nickname.
    """
    site, visitor = current_site(), current_visitor()
    shelves = {
        shelf: list_games(site, visitor, shelf, limit=FIRST_FEW, order=SortedBy.LAST_MOVE)
        for shelf in Shelf
    }
    return _page(shelves, form)


def _page(shelves: dict[Shelf, GameList], form: NicknameForm, only: Shelf | None = None) -> str:
    site = current_site()
    use_words_on_offer()
    return render_page(
        "play/my_games/page.html",
        "",
        shelves=shelves,
        rows={shelf: [_row(game, shelf) for game in shelves[shelf].games] for shelf in shelves},
        only=only,
        form=form,
        newcomer=games.is_newcomer(site, current_visitor()),
        kept_days=site.settings.abandoned_days,
        notices=page_slot("my_games_notice"),
        more=page_slot("my_games"),
        aside=page_slot("my_games_aside"),
    )


def _row(listed: ListedGame, shelf: Shelf) -> GameRow:
    site, visitor, stored = current_site(), current_visitor(), listed.stored
    challenge_id = stored.challenge_id if shelf == Shelf.CHALLENGES else None
    shown = games.show(site, visitor, stored)
    return GameRow(
        shown=shown,
        moved_at=stored.updated_at,
        day=stored.day,
        level=level_of(stored.level) if stored.level else None,
        stars=stars_of(stored.game, stored.assisted) if stored.level else shown.stars,
        duel=duel_of(stored, visitor, site.now()) if stored.opponent else None,
        friend=friend_in(site, visitor, stored),
        challenge=challenges.show(site, visitor, challenge_id) if challenge_id else None,
    )


@api.get("/games")
def list_json() -> Json:
    query = ShelfQuery.from_query().checked()
    listed = list_games(current_site(), current_visitor(), **query.data)
    older = url_for(".list_json", shelf=query.shelf.data, before=listed.older, _external=True)
    return {"games": list(map(_summary, listed.games)), "next": listed.older and older}


@api.put("/nickname")
def set_nickname_json() -> Json:
    text = optional(json_body(), "nickname", str) or ""
    return {"nickname": nicknames.choose(current_site(), current_visitor(), text)}


def _summary(listed: ListedGame) -> Json:
    """Return the JSON for one game in the API's list of a player's games.

    It is the game's usual JSON without the "cards" and "pairs" fields, and with "created_at" added.
    """
    summary = game_json(listed.stored)
    del summary["cards"], summary["pairs"]
    return summary | {"created_at": datetime.fromtimestamp(listed.time, UTC).isoformat()}
