"""The JSON API, version 1. `docs/api.md` describes it."""

import json
from typing import TypeVar

from flask import Blueprint, request, url_for

from webapp.core.errors import InputError
from webapp.game.rules import Mode, Move, read_action, read_mode
from webapp.play import service as play
from webapp.play.api import pages
from webapp.play.api.pages import Json
from webapp.play.board.forms import NewsQuery
from webapp.play.challenges import service as challenges
from webapp.play.daily import standings
from webapp.play.games import service as games
from webapp.play.games.service import ShownGame
from webapp.play.ladder import service as ladder
from webapp.play.ladder.levels import Level, level_of
from webapp.play.my_games import service as my_games
from webapp.play.my_games.forms import ShelfQuery
from webapp.play.nicknames import service as nicknames
from webapp.play.review import service as reviews
from webapp.play.statistics.service import statistics_of
from webapp.play.versus import service as versus
from webapp.site.errors import Forbidden
from webapp.site.installation import Site
from webapp.site.visitor import Visitor
from webapp.web.context import current_site, current_visitor
from webapp.web.security import csrf
from webapp.web.serving import polls

Created = tuple[Json, int, dict[str, str]]
Value = TypeVar("Value", bool, int, str)

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")
csrf.exempt(blueprint)


@blueprint.before_request
def refuse_other_sites() -> None:
    """Browsers say where a request comes from; scripts say nothing and need no token."""
    if fetch_site := request.headers.get("Sec-Fetch-Site"):
        foreign = fetch_site not in ("same-origin", "none")
    else:
        foreign = bool(request.origin) and str(request.origin).partition("://")[2] != request.host
    if foreign:
        raise Forbidden("Requests from other sites are refused.")


@blueprint.post("/games")
def create() -> Created:
    body = _body()
    if (number := _optional(body, "level", int)) is not None:
        level = level_of(number)
        _check_fits(body, level)
        return _created(ladder.start(*_caller(), level, _optional(body, "roster", str)))
    mode = _optional(body, "mode", str)
    roster, cards = _optional(body, "roster", str), _optional(body, "cards", int)
    opponent, day = _optional(body, "opponent", str), _optional(body, "day", str)
    chosen = Mode.CLASSIC if mode is None else read_mode(mode)
    opening, names = (bool(_optional(body, name, bool)) for name in ("opening", "names_only"))
    return _created(play.start(*_caller(), chosen, roster, cards, opponent, day, opening, names))


@blueprint.get("/levels")
def levels() -> Json:
    return pages.levels(ladder.progress_of(*_caller()))


@blueprint.get("/games")
def list_games() -> Json:
    query = ShelfQuery.from_query().checked()
    return pages.game_list(my_games.list_games(*_caller(), **query.data), query.shelf.data)


@blueprint.get("/games/<game_id>")
@polls.skipped_if(versus.has_no_news)
def show(game_id: str) -> Json | tuple[str, int]:
    seen = NewsQuery.from_query().checked()
    if seen.after.data is None:
        return pages.game(games.show(*_caller(), game_id))
    shown = versus.poll(*_caller(), game_id, seen.after.data, seen.stage.data)
    return pages.game(shown) if shown else ("", 204)


@blueprint.post("/games/<game_id>/moves")
def move(game_id: str) -> Json:
    body = _body()
    made = Move(read_action(_optional(body, "action", str) or ""), _optional(body, "position", int))
    return pages.game(play.move(*_caller(), game_id, made, _optional(body, "version", int)))


@blueprint.get("/games/<game_id>/review")
def review(game_id: str) -> Json:
    return pages.review(reviews.show_solo(*_caller(), game_id).review)


@blueprint.post("/games/<game_id>/join")
def join(game_id: str) -> Json:
    _body()
    return pages.game(versus.join(*_caller(), game_id))


@blueprint.post("/games/<game_id>/cancel")
def cancel(game_id: str) -> tuple[str, int]:
    _body()
    versus.cancel(*_caller(), game_id)
    return "", 204


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> Created:
    _body()
    return _created(versus.rematch(*_caller(), game_id))


@blueprint.post("/games/<game_id>/challenge")
def create_challenge(game_id: str) -> Created:
    _body()
    challenge_id = challenges.create(*_caller(), game_id)
    address = url_for(".show_challenge", challenge_id=challenge_id)
    return show_challenge(challenge_id), 201, {"Location": address}


@blueprint.get("/challenges/<challenge_id>")
def show_challenge(challenge_id: str) -> Json:
    return pages.challenge(challenges.show(*_caller(), challenge_id))


@blueprint.post("/challenges/<challenge_id>/games")
def accept_challenge(challenge_id: str) -> Created:
    _body()
    return _created(challenges.accept(*_caller(), challenge_id))


@blueprint.get("/leaderboard")
def leaderboard() -> Json:
    return pages.leaderboard(standings.leaderboard(*_caller(), request.args.get("day")))


@blueprint.get("/statistics")
def statistics() -> Json:
    return pages.statistics(statistics_of(*_caller()))


@blueprint.put("/nickname")
def set_nickname() -> Json:
    return {"nickname": nicknames.choose(*_caller(), _optional(_body(), "nickname", str) or "")}


def _check_fits(body: Json, level: Level) -> None:
    mode, names_only = level.rules.mode, level.rules.names_only
    settled = {"mode": mode, "cards": level.cards, "opening": mode == Mode.CLASSIC}
    for name, value in (
        settled | {"names_only": names_only, "opponent": None, "day": None}
    ).items():
        if body.get(name) not in (None, value):
            raise InputError("A level settles “%(name)s” itself. Leave it out.", name=name)


def _caller() -> tuple[Site, Visitor]:
    return current_site(), current_visitor()


def _created(shown: ShownGame) -> Created:
    return pages.game(shown), 201, {"Location": url_for(".show", game_id=shown.id)}


def _body() -> Json:
    if request.mimetype and not request.is_json:
        raise InputError("Send the request as application/json.")
    try:
        body = json.loads(request.get_data() or b"{}")
    except (ValueError, RecursionError):
        raise InputError("The request's body is not valid JSON.") from None
    if not isinstance(body, dict):
        raise InputError("The request's body must be a JSON object.")
    return body


def _optional(body: Json, name: str, kind: type[Value]) -> Value | None:
    value = body.get(name)
    if value is None or type(value) is kind:
        return value
    if kind is bool:
        raise InputError("“%(name)s” must be true or false.", name=name)
    if kind is int:
        raise InputError("“%(name)s” must be a whole number.", name=name)
    raise InputError("“%(name)s” must be a string.", name=name)
