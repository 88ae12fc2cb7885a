"""The admin's page that lists all rosters, and the route that creates a new roster."""

from flask import Blueprint, Response, render_template

from webapp.admin.forms import NamesForm
from webapp.admin.overview import service
from webapp.admin.pages import done
from webapp.admin.publishing import service as publishing
from webapp.core.errors import N_
from webapp.web.context import current_site
from webapp.web.fields import Text
from webapp.web.forms import answer
from webapp.web.i18n import _

blueprint = Blueprint("overview", __name__)


class NewRosterForm(NamesForm):
    copy_of = Text(N_("Start from"))


@blueprint.get("/", strict_slashes=False)
def show(form: NewRosterForm | None = None) -> str:
    shown = service.overview(current_site())
    return render_template("admin/overview/page.html", form=form or NewRosterForm(), overview=shown)


@blueprint.post("/rosters")
def create_roster() -> Response:
    def submit() -> Response:
        name, name_ja, copy_of = form.name.data, form.name_ja.data, form.copy_of.data
        note = _("Copied from %(key)s", key=copy_of) if copy_of else ""
        key = publishing.create(current_site(), form.idempotency_key, name, name_ja, copy_of, note)
        message = _("The roster is created. Players do not see it until you offer it.")
        return done(message, "weapons.show", key=key)

    return answer(form := NewRosterForm.posted(), lambda: show(form), submit)
