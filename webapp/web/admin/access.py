"""Signing in and out, and choosing the password."""

import re

from flask import Response, request, session, url_for

from webapp.core.errors import N_, InputError
from webapp.services.admin import access
from webapp.web.admin.common import blueprint, done, is_signed_in, page
from webapp.web.context import client_address, current_site
from webapp.web.fields import Text
from webapp.web.forms import Form, answer, go_to
from webapp.web.i18n import _
from webapp.web.security import takes_password


class PasswordForm(Form):
    password = Text(N_("Password"))
    new = Text(N_("New password"))
    again = Text(N_("New password again"))

    def chosen(self) -> str:
        if self.new.data != self.again.data:
            raise InputError("The two passwords differ.", field="again")
        return str(self.new.data)


@blueprint.route("/sign-in", methods=["GET", "POST"])
@takes_password
def sign_in() -> Response:
    site, form, wanted = current_site(), PasswordForm.posted(), request.args.get("next", "")
    is_ours = re.fullmatch(r"/admin/[!-~]*", wanted)
    onward = go_to(request.script_root + wanted if is_ours else url_for(".overview"))
    if request.method != "POST" and is_signed_in():
        return onward

    def submit() -> Response:
        session["admin"] = access.sign_in(site, form.password.data, client_address())
        return onward

    return answer(form, page("sign_in", form, has_password=access.has_password(site)), submit)


@blueprint.post("/sign-out")
def sign_out() -> Response:
    access.sign_out(current_site(), session.pop("admin"))
    return done(_("You are signed out."), "sign_in")


@blueprint.route("/setup/<token>", methods=["GET", "POST"])
@takes_password
def set_up(token: str) -> Response:
    access.check_setup_token(current_site(), token)
    form = PasswordForm.posted()

    def submit() -> Response:
        session["admin"] = access.set_up(current_site(), token, form.chosen())
        return done(_("The password is set."), "overview")

    return answer(form, page("password", form, first=True), submit)


@blueprint.route("/password", methods=["GET", "POST"])
@takes_password
def password() -> Response:
    site, form = current_site(), PasswordForm.posted()
    if request.method == "POST":
        access.check_changeable(site)

    def submit() -> Response:
        old, new = form.password.data, form.chosen()
        session["admin"] = access.change_password(site, old, new, client_address())
        return done(_("The password is changed, and everyone else is signed out."), "overview")

    return answer(form, page("password", form, fixed=bool(site.settings.admin_password)), submit)
