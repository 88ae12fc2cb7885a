"""Signing in and out, and choosing the password."""

import re

from flask import Blueprint, Response, request, session, url_for

from webapp.admin.access import service
from webapp.admin.pages import done, page
from webapp.core.errors import N_, InputError
from webapp.site.errors import Forbidden
from webapp.web.context import client_address, current_site, is_htmx
from webapp.web.fields import Text
from webapp.web.forms import Form, answer, go_to
from webapp.web.i18n import _
from webapp.web.security import takes_password

blueprint = Blueprint("access", __name__)

OPEN_TO_STRANGERS = {"admin.access.sign_in", "admin.access.sign_out", "admin.access.set_up"}


class PasswordForm(Form):
    password = Text(N_("Password"))
    new = Text(N_("New password"))
    again = Text(N_("New password again"))

    def chosen(self) -> str:
        if self.new.data != self.again.data:
            raise InputError("The two passwords differ.", field="again")
        return str(self.new.data)


def require_sign_in() -> Response | None:
    if request.endpoint in OPEN_TO_STRANGERS or is_signed_in():
        return None
    if request.method in ("GET", "HEAD") and not is_htmx():
        wanted = (
            None if request.endpoint == "admin.overview.show" else request.full_path.rstrip("?")
        )
        return go_to(url_for("admin.access.sign_in", next=wanted))
    raise Forbidden("You are signed out. Sign in again in another tab, then send this once more.")


def is_signed_in() -> bool:
    return "admin" in session and service.is_signed_in(current_site(), session["admin"])


@blueprint.route("/sign-in", methods=["GET", "POST"])
@takes_password
def sign_in() -> Response:
    site, form, wanted = current_site(), PasswordForm.posted(), request.args.get("next", "")
    is_ours = re.fullmatch(r"/admin/[!-~]*", wanted)
    onward = go_to(request.script_root + wanted if is_ours else url_for("admin.overview.show"))
    if request.method != "POST" and is_signed_in():
        return onward

    def submit() -> Response:
        session["admin"] = service.sign_in(site, form.password.data, client_address())
        return onward

    return answer(
        form,
        page("admin/access/sign_in.html", form, has_password=service.has_password(site)),
        submit,
    )


@blueprint.post("/sign-out")
def sign_out() -> Response:
    service.sign_out(current_site(), session.pop("admin", ""))
    return done(_("You are signed out."), "access.sign_in")


@blueprint.route("/setup/<token>", methods=["GET", "POST"])
@takes_password
def set_up(token: str) -> Response:
    service.check_setup_token(current_site(), token)
    form = PasswordForm.posted()

    def submit() -> Response:
        session["admin"] = service.set_up(current_site(), token, form.chosen())
        return done(_("The password is set."), "overview.show")

    return answer(form, page("admin/access/password.html", form, first=True), submit)


@blueprint.route("/password", methods=["GET", "POST"])
@takes_password
def password() -> Response:
    site, form = current_site(), PasswordForm.posted()
    if request.method == "POST":
        service.check_changeable(site)

    def submit() -> Response:
        old, new = form.password.data, form.chosen()
        session["admin"] = service.change_password(site, old, new, client_address())
        return done(_("The password is changed, and everyone else is signed out."), "overview.show")

    return answer(
        form,
        page("admin/access/password.html", form, fixed=bool(site.settings.admin_password)),
        submit,
    )
