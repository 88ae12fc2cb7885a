"""/labs/worlds. Every form works as a plain request; htmx fetches one section at a time."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, make_response, redirect, render_template, request
from werkzeug.wrappers import Response as Redirect

from webapp.core.errors import InputError
from webapp.formats.hands.grid import MAX_HANDS, MAX_RANKS, Grid, Line
from webapp.formats.hands.pasted import read_pasted
from webapp.services.jobs.runner import Busy
from webapp.services.worlds_lab import presets, starting
from webapp.services.worlds_lab.tasks import Order
from webapp.web.context import current_site, current_visitor, is_htmx, whole_number
from webapp.web.errors import status_of
from webapp.web.i18n import _, local_name
from webapp.web.worlds import sections
from webapp.web.worlds.address import LabelledGrid, requested_grid, url_of

blueprint = Blueprint("worlds", __name__, url_prefix="/labs/worlds")


@blueprint.get("")
def show() -> Response:
    try:
        grid = requested_grid()
    except InputError as error:
        return _page(presets.fixed_presets(_)["tiny"], status_of(error), address_error=error)
    return _page(grid)


@blueprint.get("/board")
def board() -> Redirect:
    grid = presets.board_preset(current_site(), request.args.get("roster"), local_name)
    return redirect(url_of(grid), 303)


@blueprint.get("/edit")
def edit() -> Redirect:
    """Apply the editor's button, and go to the grid's own address, which omits blank facts."""
    grid = requested_grid()
    if "add-hand" in request.args:
        grid = replace(grid, hands=(*grid.hands, Line()))
    elif "add-rank" in request.args:
        grid = replace(grid, ranks=(*grid.ranks, Line()))
    elif "clear" in request.args:
        grid = replace(grid, facts={})
    elif (hand := whole_number("drop-hand")) is not None and hand >= 0:
        grid = grid.without_hand(hand)
    elif (rank := whole_number("drop-rank")) is not None and rank >= 0:
        grid = grid.without_rank(rank)
    return redirect(f"{url_of(grid)}#grid", 303)


@blueprint.post("/paste")
def paste() -> Response | Redirect:
    try:
        grid = read_pasted(request.form.get("pasted", ""))
    except InputError as error:
        error.field = "pasted"
        return _page(requested_grid(), status_of(error), paste_error=error)
    return redirect(f"{url_of(grid)}#grid", 303)


@blueprint.get("/chances")
def chances() -> Response:
    address = LabelledGrid.of(requested_grid())
    found = sections.chances_section(address.grid.read())
    question = found["question"]
    state = {"who": question.hand + 1, "what": question.rank + 1, "k": question.k}
    return _section("chances", address, found, state | {"law": found.get("law", "")})


@blueprint.get("/steps")
def steps() -> Response:
    address = LabelledGrid.of(requested_grid())
    found = sections.steps_section(address.grid.read())
    step = found["frame"].number if "frame" in found else 0
    return _section(
        "steps", address, found, {"walk": found["walk"], "seed": found["seed"], "step": step}
    )


@blueprint.post("/comparison")
def comparison() -> Response | Redirect:
    grid = requested_grid()
    setup, with_facts = grid.read(), "with-facts" in request.form
    try:
        job_id = starting.start_comparison(current_site(), current_visitor(), setup, with_facts)
    except Busy as busy:
        return _page(grid, status_of(busy), comparison_error=busy)
    return _to_job(grid, "compare", comparison=job_id)


@blueprint.post("/export")
def export() -> Response | Redirect:
    address = LabelledGrid.of(requested_grid())
    try:
        seed = whole_number("file-seed")
        order = Order(
            method=request.form.get("method", "shuffle"),
            count=whole_number("count") or 0,
            seed=starting.new_seed() if seed is None else seed,
            format=request.form.get("format", "csv"),
            hands=[label.text for label in address.hands],
            ranks=[label.text for label in address.ranks],
        )
        setup = address.grid.read()
        job_id = starting.start_export(current_site(), current_visitor(), setup, order)
    except InputError as error:
        return _page(address.grid, status_of(error), export_error=error)
    return _to_job(address.grid, "download", export=job_id)


def _to_job(grid: Grid, section: str, **job: str) -> Redirect:
    return redirect(f"{url_of(grid, 'show', **job)}{'' if is_htmx() else f'#{section}'}", 303)


def _page(grid: Grid, status: int = 200, **shown: Any) -> Response:
    try:
        setup = grid.read()
    except InputError as error:
        shown["grid_error"], status = error, status_of(error)
    else:
        shown |= sections.chances_section(setup) | sections.steps_section(setup)
        shown |= sections.job_sections(setup) | {"stock": setup.stock}
    known = presets.fixed_presets(_)
    html = render_template(
        "labs/worlds/page.html",
        address=LabelledGrid.of(grid),
        preset=next((name for name in known if known[name] == grid), grid.stock and "board"),
        limits=(MAX_HANDS, MAX_RANKS),
        **shown,
    )
    return make_response(html, status)


def _section(
    name: str, address: LabelledGrid, found: dict[str, Any], state: dict[str, Any]
) -> Response:
    html = render_template(f"labs/worlds/{name}.html", address=address, **found)
    return make_response(html, {"HX-Replace-Url": address.url("show", **state)})
