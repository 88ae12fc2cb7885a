"""The Hungarian method, one step a page."""

from typing import Any

from flask import render_template, request

from webapp.core.assignment import hungarian
from webapp.core.errors import InputError
from webapp.services.seating_lab import limits, matrices
from webapp.services.seating_lab.matrices import Matrix
from webapp.web.errors import status_of
from webapp.web.seating_lab.address import number, read_room, room_query


def decimal(value: float) -> str:
    """Every digit that the lab accepts, and no trailing zeros."""
    return f"{value + 0:.4f}".rstrip("0").rstrip(".")


def show() -> tuple[str, int]:
    seed = limits.within(limits.SEEDS, number("seed", matrices.OPENING_SEED), "seed")
    shared = {"next_seed": (seed + 1) % len(limits.SEEDS), "limits": limits}
    try:
        matrix, query = _chosen(seed)
        solution = hungarian(matrix.costs)
    except InputError as error:
        if error.field != "costs":
            raise
        text = request.args["costs"]
        page = render_template("seating/hungarian.html", text=text, error=error, **shared)
        return page, status_of(error)
    page = render_template(
        "seating/hungarian.html",
        text="\n".join(" ".join(map(decimal, row)) for row in matrix.costs),
        error=None,
        matrix=matrix,
        solution=solution,
        index=min(max(number("step", 1), 1), len(solution.steps)) - 1,
        query=query,
        **shared,
    )
    return page, 200


def _chosen(seed: int) -> tuple[Matrix, dict[str, Any]]:
    """The matrix that the address asks for, and the query that asks for it again."""
    if "costs" in request.args:
        return matrices.typed(request.args["costs"]), {"costs": request.args["costs"]}
    if "field" in request.args:
        room = read_room()
        return matrices.of_room(room), room_query(room)
    return matrices.of_room(matrices.breaking_table(seed)), {"seed": seed}
