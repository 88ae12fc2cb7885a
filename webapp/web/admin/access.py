"""Signing in and out, and choosing the password."""

import re

from flask import redirect, request, session, url_for
from werkzeug.wrappers import Response

from webapp.core.errors import InputError
from webapp.services.admin import access
from webapp.web.admin.common import blueprint, done, is_signed_in, render, typed
from webapp.web.context import client_address, current_site
from webapp.web.i18n import _
from webapp.web.security import takes_password


@blueprint.route("/sign-in", methods=["GET", "POST"])
@takes_password
def sign_in() -> Response:
    site = current_site()
    if request.method == "POST":
        try:
            session["admin"] = access.sign_in(site, typed("password"), client_address())
        except InputError as error:
            return render("sign_in", error, has_password=access.has_password(site))
    elif not is_signed_in():
        return render("sign_in", has_password=access.has_password(site))
    wanted = request.args.get("next", "")
    if re.fullmatch(r"/admin/[!-~]*", wanted):
        return redirect(request.script_root + wanted, 303)
    return redirect(url_for(".overview"), 303)


@blueprint.post("/sign-out")
def sign_out() -> Response:
    access.sign_out(current_site(), session.pop("admin"))
    return done(_("You are signed out."), "sign_in")


@blueprint.route("/setup/<token>", methods=["GET", "POST"])
@takes_password
def set_up(token: str) -> Response:
    access.check_setup_token(current_site(), token)
    if request.method != "POST":
        return render("password", first=True)
    try:
        session["admin"] = access.set_up(current_site(), token, _new_password())
    except InputError as error:
        return render("password", error, first=True)
    return done(_("The password is set."), "overview")


@blueprint.route("/password", methods=["GET", "POST"])
@takes_password
def password() -> Response:
    site = current_site()
    try:
        access.check_changeable(site)
    except InputError as reason:
        if request.method == "POST":
            raise
        return render("password", fixed=reason)
    if request.method != "POST":
        return render("password")
    try:
        chosen = _new_password()
        session["admin"] = access.change_password(site, typed("password"), chosen, client_address())
    except InputError as error:
        return render("password", error)
    return done(_("The password is changed, and everyone else is signed out."), "overview")


def _new_password() -> str:
    if typed("new") != typed("again"):
        raise InputError("The two passwords differ.", field="again")
    return typed("new")
