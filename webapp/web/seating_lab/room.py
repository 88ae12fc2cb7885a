"""The room: bust players and compare the policies' plans."""

from dataclasses import replace

from flask import render_template, request

from webapp.core.errors import InputError
from webapp.core.seating import PRESETS
from webapp.services.seating_lab import limits
from webapp.services.seating_lab.room import opening
from webapp.web.errors import status_of
from webapp.web.seating_lab.address import read_room, room_query


def show() -> tuple[str, int]:
    error = None
    try:
        room = read_room()
    except InputError as refusal:
        if refusal.field not in ("players", "seats"):
            raise
        room, error = opening(), refusal
    policy = request.args.get("policy", "fair")
    plan = room.plan(policy)
    page = render_template(
        "seating/room.html",
        room=room,
        field=room.field,
        policy=policy,
        plan=plan,
        summaries=room.compare({policy: plan}),
        after=room.field.apply(plan.moves),
        here=room_query(room),
        more_busts=room_query(room.with_random_busts(3)),
        no_busts=room_query(replace(room, out=())),
        played_on=room_query(room.played_on(plan)) if room.field.size else None,
        presets=PRESETS,
        limits=limits,
        error=error,
    )
    return page, status_of(error) if error else 200
