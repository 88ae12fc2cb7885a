"""The routes of the worlds lab, which counts and samples the ways that hidden cards could lie.

After a form is posted successfully, the visitor is redirected to a URL that holds the
grid and all the settings. So the resulting page can be bookmarked or shared.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response as Redirect

from webapp.core.errors import InputError, TooLarge
from webapp.labs.forms import MAX_URL_LENGTH
from webapp.labs.worlds import pages, presets, service
from webapp.labs.worlds.forms import CellsForm, GridEditForm, PastedQuery, SamplesForm
from webapp.labs.worlds.grid import MAX_HANDS, MAX_RANKS, Grid, Line
from webapp.labs.worlds.pasted import read_pasted
from webapp.labs.worlds.tasks import Order
from webapp.labs.worlds.urls import (
    CHAPTERS,
    LabelledGrid,
    State,
    chapter_asked_for,
    chapter_posted_from,
    checked_url,
    requested_grid,
    requested_state,
    url_of,
)
from webapp.rosters.pages import use_words_on_offer
from webapp.sheets.table import column_letter, spans
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.errors import status_of
from webapp.web.forms import Form
from webapp.web.i18n import _, local_name

blueprint = Blueprint("worlds", __name__, url_prefix="/labs/worlds")

# Where the page opens after each button, when there is no script to leave it where it is.
_ANCHORS = {"ask": "ask", "cell": "ask", "exact": "counts", "page": "samples", "deal": "deal"}
# These leave the grid half made, so they lead to the page where its editor stays open.
_RESHAPING = "add-hand", "add-rank", "drop-hand", "drop-rank"
_DEFAULTS = {"law": "shuffle", "with-facts": "0", "method": "shuffle", "count": "1000"}


@blueprint.get("")
def show() -> ResponseReturnValue:
    """Show the worlds lab's story, or one of its workbench pages.

    If the URL has query parameters that belong to a workbench page, show that page.
    Otherwise show the story.
    """
    chapter = chapter_asked_for(request.args)
    return workbench(chapter) if chapter else story()


@blueprint.get("/story")
def story() -> tuple[str, int]:
    return pages.render_story()


@blueprint.get(f"/<any({', '.join(CHAPTERS)}):chapter>")
def workbench(chapter: str) -> Response | Redirect:
    try:
        grid = requested_grid()
    except InputError as error:
        tiny = presets.fixed_presets(_)["tiny"]
        return _page(tiny, chapter, {}, status_of(error), url_error=error)
    state = requested_state()
    # The language switch would send so long a URL back in a header.
    if len(request.query_string) > MAX_URL_LENGTH >= len(url := url_of(grid, chapter, **state)):
        return redirect(url, 303)
    return _page(grid, chapter, state)


@blueprint.get("/board")
def board() -> Response | Redirect:
    site, game = current_site(), request.args.get("game")
    if game:
        grid = presets.coached_board(site, current_visitor(), game, local_name)
        return _go(grid, "grid", {"game": game})
    return _go(presets.board_preset(site, request.args.get("roster"), local_name), "grid", {})


@blueprint.route("/edit", methods=["GET", "POST"])
def edit() -> Response | Redirect:
    """Apply the button that was pressed on the worlds lab's grid, and redirect to the result.

    A button may add or remove a hand or a rank, or clear what was typed in the cells. It may also
    select one cell, so that the page shows the chances for that hand and rank.
    """
    grid, state, form = requested_grid(), requested_state(), GridEditForm.from_query().checked()
    pressed = request.form or request.args
    if "add-hand" in pressed:
        grid = replace(grid, hands=(*grid.hands, Line()))
    elif "add-rank" in pressed:
        grid = replace(grid, ranks=(*grid.ranks, Line()))
    elif "clear" in pressed:
        grid = replace(grid, facts={})
    elif form.drop_hand.data >= 0:
        grid = grid.without_hand(form.drop_hand.data)
        _follow(state, "who", form.drop_hand.data + 1)
    elif form.drop_rank.data >= 0:
        grid = grid.without_rank(form.drop_rank.data)
        _follow(state, "what", form.drop_rank.data + 1)
    elif form.cell.data is not None:
        hand, rank = divmod(form.cell.data, len(grid.ranks))
        state |= {"who": str(hand + 1), "what": str(rank + 1)}
    state.pop("cell", None)
    chapter = "grid" if any(name in pressed for name in _RESHAPING) else chapter_posted_from()
    anchor = next((_ANCHORS[name] for name in _ANCHORS if name in pressed), chapter)
    return _go(grid, chapter, state, anchor)


@blueprint.post("/paste")
def paste() -> Response | Redirect:
    form = CellsForm.posted()
    try:
        pasted = read_pasted(form.pasted.data)
    except InputError as error:
        form.pasted.errors = [error]  # type: ignore[list-item]
        return _page(requested_grid(), "grid", requested_state(), status_of(error), paste_form=form)
    how = {"sizes-from": str(pasted.sizes), "totals-from": str(pasted.totals)}
    letters = ", ".join(map(column_letter, pasted.notes))
    left_out = {k: v for k, v in (("left-out", spans(pasted.left_out)), ("notes", letters)) if v}

    return _go(pasted.grid, "grid", how | left_out, "grid")


@blueprint.post("/comparison")
def comparison() -> Response | Redirect:
    grid, state, form = requested_grid(), requested_state(), Form()
    with form.catching():
        checked_url(grid, "compare", state)
        setup, with_facts = grid.read(), "with-facts" in request.form
        job_id = service.start_comparison(current_site(), current_visitor(), setup, with_facts)
        return _go(grid, "compare", state | {"comparison": job_id}, "compare")
    return _page(grid, "compare", state, comparison_form=form)


@blueprint.post("/export")
def export() -> Response | Redirect:
    grid, state, form = requested_grid(), requested_state(), SamplesForm.posted()
    with form.catching():
        checked_url(grid, "download", state)
        setup, labels = grid.read(), LabelledGrid.of(grid)
        if form.validate():
            order = Order(
                method=form.method.data,
                count=form.count.data,
                seed=service.new_seed() if form.file_seed.data is None else form.file_seed.data,
                format=form.format.data,
                hands=[label.text for label in labels.hands],
                ranks=[label.text for label in labels.ranks],
            )
            job_id = service.start_export(current_site(), current_visitor(), setup, order)
            state |= {"export": job_id, "count": str(order.count)}
            return _go(grid, "download", state, "download")
    return _page(grid, "download", state, export_form=form)


def _follow(state: State, name: str, removed: int) -> None:
    """Keep the same hand or rank selected after another one is deleted from the grid.

    `state[name]` is the selected number: `name` is "who" for a hand, or "what" for a rank.
    `removed` is the number of the deleted hand or rank. Both numbers count from 1.

    `state` is changed in place. For example, if hand 3 is selected and hand 2 is deleted,
    `state["who"]` changes from "3" to "2".
    """
    with suppress(KeyError, ValueError):
        if (asked := int(state[name])) > removed:
            state[name] = str(asked - 1)


def _go(grid: Grid, chapter: str, state: State, anchor: str = "") -> Response | Redirect:
    """Redirect to the workbench page named `chapter`, with the visitor's input in the URL.

    The input is `grid` and `state`, which holds the other settings. `anchor` is the id of
    the element to scroll to. If the URL would be too long, render the page with an error
    instead of redirecting.
    """
    # Leave default values out of the URL, unless it names a job. A page that shows a job takes
    # missing settings from that job, and not from the defaults.
    if not state.keys() & {"comparison", "export"}:
        state = {name: value for name, value in state.items() if _DEFAULTS.get(name) != value}
    try:
        url = checked_url(grid, chapter, state)
    except TooLarge as error:
        return _page(grid, chapter, state, status_of(error), grid_error=error)
    return redirect(f"{url}#{anchor}" if anchor and not is_htmx() else url, 303)


def _page(grid: Grid, chapter: str, state: State, status: int = 200, **shown: Any) -> Response:
    """Return the HTTP response for the page `chapter` of the worlds lab's workbench.

    `grid` holds the hand sizes, rank totals and bounds that the visitor entered, and `state` the
    other URL parameters. `shown` adds or overrides template values. If the grid is invalid, the
    page shows the error, and the error's HTTP status replaces `status`.
    """
    use_words_on_offer(grid.roster)
    held = state  # kept unchanged while the grid has an error
    if "grid_error" not in shown:
        try:
            setup = grid.read()
        except InputError as error:
            shown["grid_error"], status = error, status_of(error)
        else:
            found, held = pages.sections(setup, state)
            shown = found | shown
    shown.setdefault("paste_form", CellsForm())
    shown["pasted"] = PastedQuery.from_query()
    known = presets.fixed_presets(_)
    html = render_template(
        "labs/worlds/page.html",
        bench=LabelledGrid.of(grid, chapter, held),
        preset=next((name for name in known if known[name] == grid), grid.is_board and "board"),
        limits=(MAX_HANDS, MAX_RANKS),
        **shown,
    )
    statuses = (form.status for form in shown.values() if isinstance(form, Form))
    response = make_response(html, max(status, *statuses))
    if request.method == "POST":
        url = url_of(grid, chapter, **state)
        response.headers["HX-Replace-Url"] = url if len(url) <= MAX_URL_LENGTH else "false"
    return response
