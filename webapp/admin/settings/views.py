"""A roster's name, and who plays it."""

from enum import StrEnum, auto

from flask import Blueprint, Response, render_template

from webapp.admin.editing.forms import editor
from webapp.admin.forms import AdminForm, NamesForm
from webapp.admin.pages import ROSTER, done, workspace_of
from webapp.admin.publishing import service as publishing
from webapp.core.errors import N_
from webapp.web.context import current_site
from webapp.web.fields import Choice
from webapp.web.forms import answer
from webapp.web.i18n import _

blueprint = Blueprint("settings", __name__)


class Availability(StrEnum):
    DEFAULT = auto()
    OFFERED = auto()
    HIDDEN = auto()


class AvailabilityForm(AdminForm):
    standing = Choice(N_("Who plays it"), Availability, required=True, hidden=True)


@blueprint.route(f"{ROSTER}/settings", methods=["GET", "POST"])
def show(key: str) -> Response:
    def submit() -> Response:
        editor(form, key).rename(form.name.data, form.name_ja.data)
        return done(_("Saved to the draft."), "settings.show", key=key)

    return answer(form := NamesForm.posted(), lambda: _settings(key, form), submit)


@blueprint.post(f"{ROSTER}/standing")
def set_standing(key: str) -> Response:
    def submit() -> Response:
        if form.standing.data is Availability.DEFAULT:
            publishing.make_default(current_site(), key)
            return done(_("New visitors now play this roster."), "settings.show", key=key)
        offered = form.standing.data is Availability.OFFERED
        publishing.set_offered(current_site(), key, offered)
        hidden = _("The roster is hidden. Games already begun go on.")
        message = _("Players can now choose this roster.") if offered else hidden
        return done(message, "settings.show", key=key)

    return answer(form := AvailabilityForm.posted(), lambda: _settings(key, form), submit)


def _settings(key: str, sent: AdminForm) -> str:
    workspace = workspace_of(key)
    refused = isinstance(sent, NamesForm) and sent.status != 200
    form = sent if refused else NamesForm(obj=workspace.roster, origin="rename")
    return render_template("admin/settings/page.html", form=form, sent=sent, workspace=workspace)
