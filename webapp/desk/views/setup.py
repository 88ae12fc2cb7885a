"""Starting a tournament from pasted names or a file, changing its settings, and deleting it."""

from base64 import b64decode, b64encode
from functools import partial

from flask import Blueprint, Response, render_template, request, url_for

from webapp.core.errors import InputError
from webapp.desk import forms
from webapp.desk.forms import SettingsAction
from webapp.desk.pages import to_floor
from webapp.desk.player_lists import checked_players, read_players
from webapp.desk.service import directing, reading, saving
from webapp.desk.tournament import actions, checks
from webapp.desk.tournament.state import MAX_ENTRIES, same_names
from webapp.sheets.decoding import ENCODINGS
from webapp.sheets.reading import is_workbook
from webapp.sheets.table import MAX_BYTES
from webapp.web import security
from webapp.web.context import current_site, current_visitor, has_cookie
from webapp.web.forms import answer, go_to
from webapp.web.i18n import _

HELD_BYTES = 512 * 1024  # a larger file is uploaded again, to be read in another encoding

blueprint = Blueprint("start", __name__)
settings_blueprint = Blueprint("settings", __name__)


@blueprint.route("", methods=["GET", "POST"], endpoint="form")
@security.body_limit(MAX_BYTES + 1024 * 1024)
def show() -> Response:
    form = forms.StartForm.posted()
    return answer(form, lambda: _page(form), lambda: _submit(form))


def _submit(form: forms.StartForm) -> Response | str:
    site, visitor = current_site(), current_visitor()
    saving.count_list(site, visitor, request.content_length or 0)
    content = form.file.data.read() if form.file.data else None
    if content is None and form.again.data:
        content = _held_file(form)
    try:
        if content is None:
            text = form.names.data
            listed = checked_players(text, form.offered.data) or read_players(text)
        else:
            form.held.data = b64encode(content).decode() if _is_held(content) else ""
            listed = read_players(content, form.encoding.data)
    except InputError as error:
        error.field = "names" if content is None else "file"
        raise
    names = listed.names
    if listed.verbatim or len(listed.readings) == 1 or len(names) > MAX_ENTRIES:
        checks.entries(len(names), "names")
    repeats = [(names[group[0]], len(group)) for group in same_names(enumerate(names))]
    # A list that needed guessing, or that repeats a name, is previewed before anyone is seated.
    if not listed.verbatim or (repeats and not form.repeats_seen.data):
        form.offered.data = [name for choice in listed.readings for name in choice.names[:3]]
        form.names.raw_data = ["\n".join(names)]
        return _page(form, listed=listed, repeats=repeats)
    name, seats, policy = form.name.data.strip(), form.seats.data, form.policy.data
    saved = directing.create(site, visitor, name or _("Poker night"), names, seats, policy)
    return to_floor(saved.desk_key)


def _is_held(content: bytes) -> bool:
    """Say whether an uploaded player list should be kept in a hidden field of the preview form.

    It is kept if it is small and is not a spreadsheet workbook. The director can then
    try another text encoding without uploading the file again.
    """
    return len(content) <= HELD_BYTES and not is_workbook(content)


def _held_file(form: forms.StartForm) -> bytes:
    try:
        return b64decode(form.held.data)
    except ValueError:
        raise InputError("That file is no longer kept. Upload it again.", field="file") from None


def _page(form: forms.StartForm, **shown: object) -> str:
    if request.method == "GET" and has_cookie():
        shown["mine"] = reading.started_by(current_site(), current_visitor().player)
    shown |= {"limit": MAX_ENTRIES, "max_bytes": MAX_BYTES, "encodings": ENCODINGS}
    done = forms.DeskQuery.from_query().done.data
    return render_template("desk/start.html", form=form, done=done, **shown)


@settings_blueprint.route("/<key>/settings", methods=["GET", "POST"], endpoint="show")
def show_settings(key: str) -> Response:
    site, form = current_site(), forms.TournamentForm.posted()

    def page() -> str:
        stored, done = reading.desk(site, key).stored, forms.DeskQuery.from_query().done.data
        forms.offer(form.name, stored.tournament.name)
        if form.shown_name.data is None:
            form.shown_name.data = stored.tournament.name
            form.shown_policy.data = stored.tournament.policy
        return render_template("desk/settings.html", stored=stored, form=form, done=done)

    def submit() -> Response:
        match form.do.data:
            case SettingsAction.SAVE:
                name, policy = form.changes()
                configure = partial(actions.configure, name=name, policy=policy)
                directing.act(site, current_visitor(), key, configure)
            case SettingsAction.REPLACE_LINKS:
                new_key = directing.replace_links(site, key)
                return go_to(url_for(".show", key=new_key, done="links"))
            case SettingsAction.DELETE:
                directing.delete(site, key)
                return go_to(url_for("desk.start.form", done="delete"))
        return to_floor(key)

    return answer(form, page, submit)
