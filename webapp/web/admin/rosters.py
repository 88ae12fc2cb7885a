"""The overview, and each roster's settings."""

from enum import StrEnum, auto

from flask import Response, render_template

from webapp.core.errors import N_
from webapp.services.admin import overview as overviews
from webapp.services.admin import publishing
from webapp.web.admin.common import ROSTER, blueprint, done, workspace_of
from webapp.web.admin.forms import AdminForm, NamesForm
from webapp.web.context import current_site
from webapp.web.fields import Choice, Text
from webapp.web.forms import answer
from webapp.web.i18n import _


class Availability(StrEnum):
    DEFAULT = auto()
    OFFERED = auto()
    HIDDEN = auto()


class NewRosterForm(NamesForm):
    copy_of = Text(N_("Start from"))


class AvailabilityForm(AdminForm):
    standing = Choice(N_("Who plays it"), Availability, required=True, hidden=True)


@blueprint.get("/", strict_slashes=False)
def overview(form: NewRosterForm | None = None) -> str:
    shown = overviews.overview(current_site())
    return render_template("admin/overview.html", form=form or NewRosterForm(), overview=shown)


@blueprint.post("/rosters")
def create_roster() -> Response:
    def submit() -> Response:
        name, name_ja, copy_of = form.name.data, form.name_ja.data, form.copy_of.data
        note = _("Copied from %(key)s", key=copy_of) if copy_of else ""
        key = publishing.create(current_site(), form.token, name, name_ja, copy_of, note)
        message = _("The roster is created. Players do not see it until you offer it.")
        return done(message, "weapons", key=key)

    return answer(form := NewRosterForm.posted(), lambda: overview(form), submit)


@blueprint.route(f"{ROSTER}/settings", methods=["GET", "POST"])
def settings(key: str) -> Response:
    def submit() -> Response:
        form.editor(key).rename(form.name.data, form.name_ja.data)
        return done(_("Saved to the draft."), "settings", key=key)

    return answer(form := NamesForm.posted(), lambda: _settings(key, form), submit)


@blueprint.post(f"{ROSTER}/standing")
def set_standing(key: str) -> Response:
    def submit() -> Response:
        if form.standing.data is Availability.DEFAULT:
            publishing.make_default(current_site(), key)
            return done(_("New visitors now play this roster."), "settings", key=key)
        offered = form.standing.data is Availability.OFFERED
        publishing.set_offered(current_site(), key, offered)
        hidden = _("The roster is hidden. Games already begun go on.")
        message = _("Players can now choose this roster.") if offered else hidden
        return done(message, "settings", key=key)

    return answer(form := AvailabilityForm.posted(), lambda: _settings(key, form), submit)


def _settings(key: str, sent: AdminForm) -> str:
    workspace = workspace_of(key)
    refused = isinstance(sent, NamesForm) and sent.status != 200
    form = sent if refused else NamesForm(obj=workspace.roster, origin="rename")
    return render_template("admin/settings.html", form=form, sent=sent, workspace=workspace)
