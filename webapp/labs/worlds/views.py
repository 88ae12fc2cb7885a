"""/labs/worlds. Every form works as a plain request; htmx fetches one section at a time."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, make_response, redirect, render_template, request
from werkzeug.wrappers import Response as Redirect

from webapp.core.errors import InputError
from webapp.labs.worlds import pages, presets, service
from webapp.labs.worlds.addresses import LabelledGrid, requested_grid, url_of
from webapp.labs.worlds.forms import CellsForm, GridEditForm, PastedQuery, SamplesForm
from webapp.labs.worlds.grid import MAX_HANDS, MAX_RANKS, Grid, Line
from webapp.labs.worlds.pasted import read_pasted
from webapp.labs.worlds.tasks import Order
from webapp.sheets.table import spans
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.errors import status_of
from webapp.web.forms import Form
from webapp.web.i18n import _, local_name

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
    grid, form = requested_grid(), GridEditForm.from_query().checked()
    if "add-hand" in request.args:
        grid = replace(grid, hands=(*grid.hands, Line()))
    elif "add-rank" in request.args:
        grid = replace(grid, ranks=(*grid.ranks, Line()))
    elif "clear" in request.args:
        grid = replace(grid, facts={})
    elif form.drop_hand.data >= 0:
        grid = grid.without_hand(form.drop_hand.data)
    elif form.drop_rank.data >= 0:
        grid = grid.without_rank(form.drop_rank.data)
    return redirect(f"{url_of(grid)}#grid", 303)


@blueprint.post("/paste")
def paste() -> Response | Redirect:
    form = CellsForm.posted()
    try:
        pasted = read_pasted(form.pasted.data)
    except InputError as error:
        form.pasted.errors = [error]  # type: ignore[list-item]
        return _page(requested_grid(), status_of(error), paste_form=form)
    how = {"sizes-from": pasted.sizes, "totals-from": pasted.totals}
    left_out = {"left-out": spans(pasted.left_out)} if pasted.left_out else {}
    return redirect(f"{url_of(pasted.grid, 'show', **how, **left_out)}#grid", 303)


@blueprint.get("/chances")
def chances() -> Response:
    address = LabelledGrid.of(requested_grid())
    found = pages.chances_section(address.grid.read())
    return _section("chances", address, found, found["question"].state())


@blueprint.get("/steps")
def steps() -> Response:
    address = LabelledGrid.of(requested_grid())
    found = pages.steps_section(address.grid.read())
    step = found["frame"].number if "frame" in found else 0
    state = {"walk": found["walk"], "seed": found["seed"], "step": step}
    return _section("steps", address, found, state)


@blueprint.post("/comparison")
def comparison() -> Response | Redirect:
    grid, form = requested_grid(), Form()
    setup, with_facts = grid.read(), "with-facts" in request.form
    with form.catching():
        job_id = service.start_comparison(current_site(), current_visitor(), setup, with_facts)
        return _to_job(grid, "compare", comparison=job_id)
    return _page(grid, comparison_form=form)


@blueprint.post("/export")
def export() -> Response | Redirect:
    address, form = LabelledGrid.of(requested_grid()), SamplesForm.posted()
    with form.catching():
        setup = address.grid.read()
        if form.validate():
            order = Order(
                method=form.method.data,
                count=form.count.data,
                seed=service.new_seed() if form.file_seed.data is None else form.file_seed.data,
                format=form.format.data,
                hands=[label.text for label in address.hands],
                ranks=[label.text for label in address.ranks],
            )
            job_id = service.start_export(current_site(), current_visitor(), setup, order)
            return _to_job(address.grid, "download", export=job_id)
    return _page(address.grid, export_form=form)


def _to_job(grid: Grid, section: str, **job: str) -> Redirect:
    return redirect(f"{url_of(grid, 'show', **job)}{'' if is_htmx() else f'#{section}'}", 303)


def _page(grid: Grid, status: int = 200, **shown: Any) -> Response:
    try:
        setup = grid.read()
    except InputError as error:
        shown["grid_error"], status = error, status_of(error)
    else:
        shown |= pages.chances_section(setup) | pages.steps_section(setup)
        shown = pages.job_sections(setup) | {"stock": setup.stock} | shown
    shown.setdefault("paste_form", CellsForm())
    shown["pasted"] = PastedQuery.from_query()
    known = presets.fixed_presets(_)
    html = render_template(
        "labs/worlds/page.html",
        address=LabelledGrid.of(grid),
        preset=next((name for name in known if known[name] == grid), grid.stock and "board"),
        limits=(MAX_HANDS, MAX_RANKS),
        **shown,
    )
    return make_response(html, max(status, _status(shown)))


def _section(
    name: str, address: LabelledGrid, found: dict[str, Any], state: dict[str, Any]
) -> Response:
    html = render_template(f"labs/worlds/{name}.html", address=address, **found)
    return make_response(html, _status(found), {"HX-Replace-Url": address.url("show", **state)})


def _status(shown: dict[str, Any]) -> int:
    return max(form.status for form in shown.values() if isinstance(form, Form))
