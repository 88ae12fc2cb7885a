"""Starting a tournament from pasted names or a file."""

from flask import Blueprint, Response, make_response, redirect, render_template, request, session

from webapp.core.errors import InputError
from webapp.core.tournament import checks
from webapp.core.tournament.state import MAX_ENTRIES, SEAT_COUNTS, same_names
from webapp.formats.player_lists import PlayerList, read_players
from webapp.formats.table import MAX_BYTES
from webapp.services.desk import directing, reading
from webapp.web import security
from webapp.web.context import current_site, current_visitor
from webapp.web.desk.forms import floor_url, number, status
from webapp.web.i18n import _

blueprint = Blueprint("start", __name__)


@blueprint.get("")
def form() -> str:
    return _page()


@blueprint.post("")
@security.body_limit(MAX_BYTES + 1024 * 1024)
def create() -> Response:
    try:
        listed = _read_names()
        checks.entries(len(listed.names), "names")
        repeats = [
            (listed.names[group[0]], len(group)) for group in same_names(enumerate(listed.names))
        ]
        # Whatever was guessed or looks like a slip of the hand is shown before anyone is seated.
        if not listed.verbatim or (repeats and "repeats_seen" not in request.form):
            return make_response(_page(listed=listed, repeats=repeats))
        stored = directing.create(
            current_site(),
            current_visitor(),
            request.form.get("name", "").strip() or _("Poker night"),
            listed.names,
            number("seats"),
            request.form.get("policy", "tda"),
        )
    except InputError as error:  # an outage too: the list that was typed must not be lost
        return make_response(_page(error=error), status(error))
    return make_response(redirect(floor_url(stored.desk_key), 303))


def _read_names() -> PlayerList:
    upload = request.files.get("file")
    try:
        return read_players(upload.read() if upload else request.form.get("names", ""))
    except InputError as error:
        error.field = "file" if upload else "names"
        raise


def _page(**shown: object) -> str:
    mine = reading.started_by(current_site(), session["player"]) if "player" in session else []
    return render_template(
        "desk/start.html",
        mine=mine,
        seat_counts=SEAT_COUNTS,
        limit=MAX_ENTRIES,
        max_bytes=MAX_BYTES,
        **shown,
    )
