"""Starting a tournament from pasted names or a file."""

from flask import Blueprint, Response, render_template, request, session

from webapp.core.errors import InputError
from webapp.desk import forms
from webapp.desk.addresses import to_floor
from webapp.desk.player_lists import read_players
from webapp.desk.service import directing, reading
from webapp.desk.tournament import checks
from webapp.desk.tournament.state import MAX_ENTRIES, same_names
from webapp.sheets.table import MAX_BYTES
from webapp.web import security
from webapp.web.context import current_site, current_visitor
from webapp.web.forms import answer
from webapp.web.i18n import _

blueprint = Blueprint("start", __name__)


@blueprint.route("", methods=["GET", "POST"], endpoint="form")
@security.body_limit(MAX_BYTES + 1024 * 1024)
def show() -> Response:
    form = forms.StartForm.posted()
    return answer(form, lambda: _page(form), lambda: _submit(form))


def _submit(form: forms.StartForm) -> Response | str:
    try:
        listed = read_players(form.file.data.read() if form.file.data else form.names.data)
    except InputError as error:
        error.field = "file" if form.file.data else "names"
        raise
    names = listed.names
    checks.entries(len(names), "names")
    repeats = [(names[group[0]], len(group)) for group in same_names(enumerate(names))]
    # Whatever was guessed or looks like a slip of the hand is shown before anyone is seated.
    if not listed.verbatim or (repeats and not form.repeats_seen.data):
        form.names.raw_data = ["\n".join(names)]
        return _page(form, listed=listed, repeats=repeats)
    name, seats, policy = form.name.data.strip(), form.seats.data, form.policy.data
    site, visitor = current_site(), current_visitor()
    saved = directing.create(site, visitor, name or _("Poker night"), names, seats, policy)
    return to_floor(saved.desk_key)


def _page(form: forms.StartForm, **shown: object) -> str:
    if request.method == "GET" and "player" in session:
        shown["mine"] = reading.started_by(current_site(), session["player"])
    shown |= {"limit": MAX_ENTRIES, "max_bytes": MAX_BYTES}
    done = forms.DeskQuery.from_query().done.data
    return render_template("desk/start.html", form=form, done=done, **shown)
