"""A tournament's links and settings, and deleting it."""

from flask import Blueprint, Response, render_template, request, url_for

from webapp.core.errors import InputError
from webapp.core.tournament import actions
from webapp.services.desk import directing, reading
from webapp.web.context import current_site
from webapp.web.desk import forms

blueprint = Blueprint("settings", __name__)


@blueprint.route("/<key>/settings", methods=forms.FORM)
def show(key: str) -> Response:
    def page(error: InputError | None) -> str:
        stored = reading.desk(current_site(), key).stored
        return render_template("desk/settings.html", stored=stored, error=error)

    return forms.answer(page, lambda: _submit(key))


def _submit(key: str) -> str:
    site = current_site()
    match request.form.get("do"):
        case "save":
            name, policy = request.form.get("name", ""), request.form.get("policy", "")
            directing.act(site, key, lambda now: actions.configure(now, name, policy))
            return forms.floor_url(key)
        case "replace-links":
            return url_for(".show", key=directing.replace_links(site, key).desk_key, done="links")
        case "delete":
            directing.delete(site, key)
            return url_for("desk.start.form", done="delete")
    raise forms.incomplete()
