"""The overview, and each roster's settings."""

from flask import request
from werkzeug.wrappers import Response

from webapp.core.errors import InputError
from webapp.services.admin import overview as overviews
from webapp.services.admin import publishing
from webapp.web.admin.common import (
    ROSTER,
    blueprint,
    done,
    editor,
    once_token,
    render,
    typed,
    workspace_of,
)
from webapp.web.context import current_site
from webapp.web.i18n import _


@blueprint.get("/", strict_slashes=False)
def overview(error: InputError | None = None) -> Response:
    return render("overview", error, overview=overviews.overview(current_site()))


@blueprint.post("/rosters")
def create_roster() -> Response:
    copy_of = typed("copy_of")
    note = _("Copied from %(key)s", key=copy_of) if copy_of else ""
    try:
        key = publishing.create(
            current_site(), once_token(), typed("name"), typed("name_ja"), copy_of, note
        )
    except InputError as error:
        return overview(error)
    message = _("The roster is created. Players do not see it until you offer it.")
    return done(message, "weapons", key=key)


@blueprint.route(f"{ROSTER}/settings", methods=["GET", "POST"])
def settings(key: str) -> Response:
    if request.method != "POST":
        return render("settings", workspace=workspace_of(key))
    try:
        editor(key).rename(typed("name"), typed("name_ja"))
    except InputError as error:
        return render("settings", error, workspace=workspace_of(key))
    return done(_("Saved to the draft."), "settings", key=key)


@blueprint.post(f"{ROSTER}/standing")
def set_standing(key: str) -> Response:
    site, wanted = current_site(), typed("standing")
    try:
        if wanted == "default":
            publishing.make_default(site, key)
            message = _("New visitors now play this roster.")
        elif wanted in ("offered", "hidden"):
            publishing.set_offered(site, key, wanted == "offered")
            hidden = _("The roster is hidden. Games already begun go on.")
            message = _("Players can now choose this roster.") if wanted == "offered" else hidden
        else:
            raise InputError("Choose what to change.")
    except InputError as error:
        return render("settings", error, workspace=workspace_of(key))
    return done(message, "settings", key=key)
