"""The pages on which an admin signs in, signs out, and sets or changes the admin password."""

import re

from flask import Blueprint, Response, make_response, render_template, request, session, url_for
from werkzeug.datastructures import ImmutableMultiDict

from webapp.admin.access import service
from webapp.admin.pages import done, page
from webapp.core.errors import N_, InputError
from webapp.site.errors import Forbidden
from webapp.web.context import client_ip_address, current_site, is_htmx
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


class ResumeForm(Form):
    """The password form shown when an admin posts another form after being signed out.

    Submitting it signs the admin in and sends the original form's data again, so nothing
    that they typed is lost.
    """

    resume_password = Text(N_("Password"))


def require_sign_in() -> Response | None:
    """Check that an admin is signed in, before a request for an admin page is handled.

    Return None to allow the request. It is allowed if the admin is signed in, or if the
    page needs no sign-in. A signed-out admin may also post a form together with the right
    password. That signs them in, and the request is allowed.

    Otherwise return a response that asks for the password. Raise `Forbidden` instead if
    such a response cannot be used, for example in an htmx request.
    """
    if request.endpoint in OPEN_TO_STRANGERS:
        return None
    resume = _take_password_from_post()
    if is_signed_in():
        return None
    if is_htmx():  # the page stays open, with what was typed in it
        raise Forbidden(
            "You are signed out. Sign in again in another tab, then send this once more."
        )
    if request.method in ("GET", "HEAD"):
        wanted = (
            None if request.endpoint == "admin.overview.show" else request.full_path.rstrip("?")
        )
        return go_to(url_for("admin.access.sign_in", next=wanted))
    # A post is sent back only to a browser that was signed in once, and never with a password.
    if "admin" not in session or request.endpoint == "admin.access.password":
        raise Forbidden("You are signed out.")
    if resume.resume_password.raw_data:
        with resume.catching():
            password = resume.resume_password.data
            session["admin"] = service.sign_in(current_site(), password, client_ip_address())
            return None
    status = 403 if resume.status == 200 else resume.status
    return make_response(render_template("admin/access/resume.html", form=resume), status)


def _take_password_from_post() -> ResumeForm:
    """Remove the admin password from the posted data, and return it in a form object of its own.

    An admin who submits a form after being signed out is asked to send it again with the password.
    The password is taken out of the request so that the code that handles the form never stores or
    shows it.
    """
    resume = ResumeForm.posted()
    rest = [item for item in request.form.items(multi=True) if item[0] != "resume_password"]
    request.form = ImmutableMultiDict(rest)
    return resume


def is_signed_in() -> bool:
    token = session.get("admin")
    return bool(token and service.is_signed_in(current_site(), token))


@blueprint.route("/sign-in", methods=["GET", "POST"])
@takes_password
def sign_in() -> Response:
    site, form, wanted = current_site(), PasswordForm.posted(), request.args.get("next", "")
    is_ours = re.fullmatch(r"/admin/[!-~]*", wanted)
    onward = go_to(request.script_root + wanted if is_ours else url_for("admin.overview.show"))
    if request.method != "POST" and is_signed_in():
        return onward

    def submit() -> Response:
        session["admin"] = service.sign_in(site, form.password.data, client_ip_address())
        return onward

    return answer(
        form,
        page("admin/access/sign_in.html", form, has_password=service.has_password(site)),
        submit,
    )


@blueprint.post("/sign-out")
def sign_out() -> Response:
    if token := session.get("admin"):
        service.sign_out(current_site(), token)
        session["admin"] = ""  # a form in another tab can then be resumed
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
        session["admin"] = service.change_password(site, old, new, client_ip_address())
        return done(_("The password is changed, and everyone else is signed out."), "overview.show")

    return answer(
        form,
        page("admin/access/password.html", form, fixed=bool(site.settings.admin_password)),
        submit,
    )
