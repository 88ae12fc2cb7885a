"""A tournament's links and settings, and deleting it."""

from functools import partial

from flask import Blueprint, Response, render_template, url_for

from webapp.desk import forms
from webapp.desk.addresses import to_floor
from webapp.desk.forms import SettingsAction
from webapp.desk.service import directing, reading
from webapp.desk.tournament import actions
from webapp.web.context import current_site, current_visitor
from webapp.web.forms import answer, go_to

blueprint = Blueprint("settings", __name__)


@blueprint.route("/<key>/settings", methods=["GET", "POST"])
def show(key: str) -> Response:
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
