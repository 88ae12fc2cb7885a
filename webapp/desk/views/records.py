"""The routes for a tournament's history page, its printable seat slips and its CSV of players."""

from collections.abc import Iterator
from io import BytesIO

from flask import Blueprint, Response, render_template, send_file

from webapp.desk import forms
from webapp.desk.pages import to_floor
from webapp.desk.service import directing, reading
from webapp.desk.tournament.state import Tournament
from webapp.sheets.writing import Cell, write_table
from webapp.web.context import current_site
from webapp.web.forms import answer

STEPS_A_PAGE = 50
# The same in every language, for whatever reads the file.
COLUMNS = ("Entry", "Name", "Status", "Place", "Table", "Seat", "Locked", "Moves")

blueprint = Blueprint("records", __name__)


@blueprint.route("/<key>/history", methods=["GET", "POST"])
def history(key: str) -> Response:
    site, form = current_site(), forms.HistoryForm.posted()

    def page() -> str:
        query = forms.DeskQuery.from_query().checked()
        if (back_to := query.undo_to.data) is not None:
            desk, count = reading.undoing(site, key, back_to, STEPS_A_PAGE)
            shown = {"stored": desk.stored, "steps": desk.steps, "count": count, "form": form}
            return render_template("desk/undo_to.html", back_to=back_to, **shown)
        up_to = query.up_to.data
        desk = reading.desk(site, key, STEPS_A_PAGE + 1, up_to)
        newest = desk if up_to is None else reading.desk(site, key)
        return render_template(
            "desk/history.html",
            stored=desk.stored,
            steps=desk.steps[:STEPS_A_PAGE],
            older=desk.steps[STEPS_A_PAGE:],
            last=newest.steps[0].number,
            form=form,
        )

    def submit() -> Response:
        directing.undo(site, key, form.last.data, form.back_to.data)
        return to_floor(key)

    return answer(form, page, submit)


@blueprint.get("/<key>/slips/<int:step>")
def slips(key: str, step: int) -> str:
    desk, found = reading.slips(current_site(), key, step)
    return render_template("desk/slips.html", stored=desk.stored, step=desk.steps[0], slips=found)


@blueprint.get("/<key>/players.csv")
def export(key: str) -> Response:
    tournament = reading.desk(current_site(), key).stored.tournament
    stem = "".join(c if c.isalnum() else " " for c in tournament.name).split()
    response = send_file(
        BytesIO(write_table([COLUMNS, *_rows(tournament)], bom=True)),
        mimetype="text/csv",
        as_attachment=True,
        download_name=f"{'-'.join([*stem, 'players'])}.csv",
    )
    response.headers["Cache-Control"] = "no-store"
    return response


def _rows(tournament: Tournament) -> Iterator[tuple[Cell, ...]]:
    for entry in tournament.in_order(tournament.players):
        player = tournament.players[entry]
        state = "out" if player.out else "winner" if tournament.winner else "in"
        seat = (None, None) if player.out else (player.table, player.seat)
        locked = "yes" if player.locked and not player.out else ""
        yield entry, player.name, state, tournament.places.get(entry), *seat, locked, player.moves
