"""The routes of the two self-updating pages that show who sits where in a poker tournament.

One is the directors' page, on which they record busts. The other is a read-only page for a big
screen.
"""

from flask import Blueprint, Response, jsonify, make_response, render_template, request, url_for

from webapp.core.spelling import read_whole
from webapp.desk import forms
from webapp.desk.pages import paged
from webapp.desk.service import directing, reading
from webapp.web.context import current_site, is_htmx
from webapp.web.forms import answer, go_to
from webapp.web.serving.streams import event_stream

TABLES_A_PAGE = 24
MATCHES_SHOWN = 40

blueprint = Blueprint("floor", __name__)
screen_blueprint = Blueprint("screen", __name__, url_prefix="/screen")


@blueprint.route("/<key>", methods=["GET", "POST"])
def show(key: str) -> Response:
    form, query = forms.TapForm.posted(), forms.DeskQuery.from_query().checked()
    if is_htmx():
        if request.method == "POST":
            _tap(key, form.checked())
        return make_response(_render("desk/floor_live.html", key, form, query))

    def submit() -> Response:
        _tap(key, form)
        return go_to(url_for(".show", key=key, page=query.page.data))

    return answer(form, lambda: _render("desk/floor.html", key, form, query), submit)


@blueprint.get("/<key>/events")
def events(key: str) -> Response:
    return event_stream(reading.FLOORS, key)


@blueprint.route("/<key>/busts", methods=["GET", "POST"])
def busts(key: str) -> Response:
    """Report, as JSON, which of the given players are still seated, and the winner if any.

    `key` is the secret that identifies the tournament. The query parameter `entries`
    lists the players' entry numbers. A GET only reports. A POST first records a bust for
    each of these players, in order, skipping any who are already out.

    The browser uses this route when it has sent busts but does not know if they were saved.
    """
    entries = forms.BustsForm.from_query().checked().numbers()
    if request.method == "POST":
        tournament = directing.bust_in_order(current_site(), key, entries).tournament
    else:
        tournament = reading.desk(current_site(), key).stored.tournament
    response = jsonify(seated=list(filter(tournament.is_seated, entries)), winner=tournament.winner)
    response.headers["Cache-Control"] = "no-store"
    return response


def _tap(key: str, form: forms.TapForm) -> None:
    if form.undo.data is not None:
        directing.undo(current_site(), key, form.undo.data)
    elif form.redo.data is not None:
        directing.redo(current_site(), key, form.redo.data)
    else:
        directing.bust(current_site(), key, form.bust.data)


def _render(template: str, key: str, form: forms.TapForm, query: forms.DeskQuery) -> str:
    desk = reading.desk(current_site(), key)
    tournament, text = desk.stored.tournament, query.q.data
    numbers = list(tournament.tables)
    holding = numbers.index(query.table.data) if query.table.data in numbers else 0
    matches = tournament.in_order(tournament.search(text)) if text else []
    return render_template(
        template,
        desk=desk,
        stored=desk.stored,
        form=form,
        tables=paged(numbers, TABLES_A_PAGE, query.page.data, holding),
        query=text,
        found_table=number if (number := read_whole(text)) in numbers else None,
        matches=tournament.by_name(matches[:MATCHES_SHOWN]),  # so that a bust shifts no row
        more=len(matches[MATCHES_SHOWN:]),
    )


@screen_blueprint.get("/<key>", endpoint="show")
def show_screen(key: str) -> str:
    screen = reading.screen(current_site(), key)
    tournament = screen.tournament
    query = forms.DeskQuery.from_query().q.data
    entries = tournament.search(query) if query else tournament.players
    return render_template(
        "desk/screen_live.html" if is_htmx() else "desk/screen.html",
        key=key,
        screen=screen,
        query=query,
        entries=tournament.in_order(e for e in entries if query or not tournament.players[e].out),
        moved={slip.entry for slip in screen.moves},
    )


@screen_blueprint.get("/<key>/events", endpoint="events")
def screen_events(key: str) -> Response:
    return event_stream(reading.SCREENS, key)
