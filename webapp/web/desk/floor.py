"""The tables, where the night is run: one tap busts a player, another undoes it."""

from flask import Blueprint, Response, make_response, render_template, request, url_for

from webapp.core.errors import InputError
from webapp.core.spelling import tidy
from webapp.core.tournament import actions
from webapp.core.tournament.state import MAX_NAME, Tournament
from webapp.services.desk import directing, reading
from webapp.web.context import current_site, is_htmx, whole_number
from webapp.web.desk.forms import FORM, answer, number, paged

TABLES_A_PAGE = 24
MATCHES_SHOWN = 40

blueprint = Blueprint("floor", __name__)


@blueprint.route("/<key>", methods=FORM)
def show(key: str) -> Response:
    if is_htmx():
        if request.method == "POST":
            _submit(key)
        return make_response(_render("desk/floor_live.html", key, None))
    return answer(lambda error: _render("desk/floor.html", key, error), lambda: _submit(key))


@blueprint.get("/<key>/version")
def version(key: str) -> Response:
    """What open pages poll, to learn of another device's changes."""
    return Response(str(reading.version(current_site(), key, "desk_key")), mimetype="text/plain")


def _submit(key: str) -> str:
    site = current_site()
    if "undo" in request.form:
        directing.undo(site, key, number("undo"))
    elif "redo" in request.form:
        directing.redo(site, key, number("redo"))
    else:
        entry = number("bust")
        directing.act(site, key, lambda now: actions.bust(now, entry))
    return url_for(".show", key=key, page=whole_number("page"))


def _render(template: str, key: str, error: InputError | None) -> str:
    desk = reading.desk(current_site(), key)
    tournament = desk.stored.tournament
    numbers, wanted = list(tournament.tables), whole_number("table")
    query = tidy(request.values.get("q", ""))[: MAX_NAME * 2]
    matches = tournament.in_order(tournament.search(query)) if query else []
    return render_template(
        template,
        desk=desk,
        stored=desk.stored,
        error=error,
        tables=paged(numbers, TABLES_A_PAGE, numbers.index(wanted) if wanted in numbers else None),
        query=query,
        found_table=_table_called(tournament, query),
        matches=tournament.by_name(matches[:MATCHES_SHOWN]),  # so that a bust shifts no row
        more=len(matches[MATCHES_SHOWN:]),
    )


def _table_called(tournament: Tournament, query: str) -> int | None:
    return int(query) if query.isdecimal() and int(query) in tournament.tables else None
