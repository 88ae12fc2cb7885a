"""Finding and removing the nicknames that players show on leaderboards."""

from flask import Blueprint, Response, render_template

from webapp.admin.forms import Hidden
from webapp.admin.pages import done
from webapp.core.errors import N_
from webapp.play.nicknames import service as nicknames
from webapp.site.errors import NotFound
from webapp.web.context import current_site
from webapp.web.fields import Text
from webapp.web.forms import Form
from webapp.web.i18n import _, explain

blueprint = Blueprint("nicknames", __name__)


class NicknameSearch(Form):
    q = Text(N_("Part of a nickname"))
    id = Hidden()  # of the one to remove


@blueprint.get("/nicknames")
def show() -> str:
    form = NicknameSearch.from_query()
    found = nicknames.newest(current_site(), form.q.data)
    return render_template(
        "admin/nicknames/page.html", form=form, found=found, listed=nicknames.LISTED
    )


@blueprint.post("/nicknames")
def remove_nickname() -> Response:
    form = NicknameSearch.posted()
    message = _("The nickname was removed. The player’s results stay, without a name.")
    try:
        nicknames.remove(current_site(), form.id.data)
    except NotFound as gone:
        message = explain(gone)
    return done(message, "nicknames.show", q=form.q.data or None)
