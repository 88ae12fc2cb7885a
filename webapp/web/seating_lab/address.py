"""A room is its address: nothing about it is stored."""

from typing import Any

from flask import request

from webapp.core.seating import Weights
from webapp.services.seating_lab import limits, room
from webapp.services.seating_lab.room import Room
from webapp.web.context import whole_number


def number(name: str, default: int) -> int:
    value = whole_number(name)
    return default if value is None else value


def read_room() -> Room:
    seed = limits.within(limits.SEEDS, number("seed", room.OPENING_SEED), "seed")
    weights = Weights(
        **{
            name: limits.within(limits.WEIGHTS, number(name, default), name)
            for name, default in vars(Weights()).items()
        }
    )
    if "players" in request.args:
        return Room(room.draw(number("players", 36), number("seats", 9), seed), (), weights, seed)
    if "field" in request.args:
        out = tuple(dict.fromkeys(request.args.getlist("out")))
        return Room(room.decode(request.args["field"], seed), out, weights, seed)
    return Room(room.opening().start, room.opening().out, weights, seed)


def room_query(shown: Room) -> dict[str, Any]:
    defaults = vars(Weights())
    changed = {
        name: value for name, value in vars(shown.weights).items() if value != defaults[name]
    }
    return {"field": room.encode(shown.start), "out": shown.out, "seed": shown.seed} | changed
