"""The JSON API's routes for starting, reading and playing a game. See `docs/api.md`."""

from flask import Response

from webapp.core.errors import N_, InputError
from webapp.game.rules import Action, Move, read_action, read_mode
from webapp.play.api.forms import Created, Json, api_blueprint, json_body, optional
from webapp.play.api.pages import created, game_json
from webapp.play.games import service as games
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import Number, Text
from webapp.web.forms import Form
from webapp.web.serving.streams import event_stream

blueprint = api_blueprint("api")


class NewsQuery(Form):
    """The query string of a request that polls a game for changes.

    It says what the client already knows. `after` is the number of moves that the
    client has seen. `stage` is for two-player games. It is the "stage" value in the
    last response that the client got, such as "waiting" or "live".
    """

    after = Number(N_("Move number"))
    stage = Text(N_("Stage"), default=None)


@blueprint.post("/games")
def create() -> Created:
    body = json_body()
    mode = optional(body, "mode", str)
    options = {
        "mode": None if mode is None else read_mode(mode),
        **{name: optional(body, name, str) for name in ("roster", "opponent", "day")},
        **{name: optional(body, name, int) for name in ("cards", "level")},
        **{name: optional(body, name, bool) for name in ("opening", "names_only", "swaps")},
    }
    return created(games.start(current_site(), current_visitor(), **options))


@blueprint.get("/games/<game_id>")
def show(game_id: str) -> Json | tuple[str, int]:
    after, stage = NewsQuery.from_query().checked().data.values()
    answer = game_json(games.load(current_site(), game_id), None if after is None else after + 1)
    same_stage = stage is None or stage == answer.get("stage", stage)
    return ("", 204) if answer["version"] == after and same_stage else answer


@blueprint.get("/games/<game_id>/events")
def events(game_id: str) -> Response:
    site = current_site()
    stored = games.load(site, game_id)
    games.show(site, current_visitor(), stored)  # It refuses anyone who may not read the game.
    return event_stream(games.topic_of(site, stored), game_id)


@blueprint.post("/games/<game_id>/moves")
def move(game_id: str) -> Json:
    body = json_body()
    made = _read_move(body)
    version = optional(body, "version", int)
    stored = games.move(current_site(), current_visitor(), game_id, made, version)
    return game_json(stored, with_hint=made.action == Action.HINT)


def _read_move(body: Json) -> Move:
    action = read_action(optional(body, "action", str) or "")
    if action != Action.SWAP:
        return Move(action, optional(body, "position", int))
    cards = body.get("positions")
    if not isinstance(cards, list) or list(map(type, cards)) != [int, int]:
        raise InputError("A swap needs “positions”: a list of two whole numbers.")
    return Move(action, cards[0], other=cards[1])
