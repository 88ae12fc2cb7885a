"""The JSON API, version 1. `docs/api.md` describes it."""

import json
from typing import Any, TypeVar

from flask import Blueprint, request, url_for

from webapp.core.errors import InputError
from webapp.game.rules import Move
from webapp.game.view import CardView
from webapp.services import games
from webapp.services.errors import Forbidden
from webapp.services.games import Table
from webapp.web.context import current_site, current_visitor
from webapp.web.security import csrf

Json = dict[str, Any]
Value = TypeVar("Value", int, str)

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
def create() -> tuple[Json, int, dict[str, str]]:
    body = _body()
    mode = _optional(body, "mode", str)
    roster, cards = _optional(body, "roster", str), _optional(body, "cards", int)
    visitor = current_visitor()
    table = games.start(current_site(), visitor, "classic" if mode is None else mode, roster, cards)
    return _view(table), 201, {"Location": url_for(".show", game_id=table.id)}


@blueprint.get("/games/<game_id>")
def show(game_id: str) -> Json:
    return _view(games.show(current_site(), current_visitor(), game_id))


@blueprint.post("/games/<game_id>/moves")
def move(game_id: str) -> Json:
    body = _body()
    made = Move(_optional(body, "action", str) or "", _optional(body, "position", int))
    version = _optional(body, "version", int)
    return _view(games.move(current_site(), current_visitor(), game_id, made, version))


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
    if kind is int:
        raise InputError("“%(name)s” must be a whole number.", name=name)
    raise InputError("“%(name)s” must be a string.", name=name)


def _view(table: Table) -> Json:
    view = table.view
    return {
        "id": table.id,
        "mode": view.mode,
        "roster": table.roster_key,
        "version": view.version,
        "status": "over" if view.over else "playing",
        "score": view.score,
        "target": view.target,
        "best_clear": view.best_clear,
        "turns": view.turns,
        "cards": [_card(card) for card in view.cards],
        "pairs": [
            {"positions": pair.positions, "shared": pair.shared, "points": pair.points}
            for pair in view.pairs
        ],
    }


def _card(seen: CardView) -> Json:
    card: Json = {"position": seen.position, "state": seen.state}
    if seen.card:
        parts = {slot: part.name for slot, part in seen.card.parts.items()}
        card["weapon"] = {"key": seen.card.weapon.key, "name": seen.card.weapon.name, **parts}
    return card
