"""The admin pages for uploading many weapon pictures at once.

A preview shows the card that each picture would go on, and the admin chooses which to save to the
draft.
"""

from dataclasses import replace
from pathlib import PureWindowsPath

from flask import Blueprint, Response, render_template, request, url_for
from wtforms import FileField

from webapp.admin.card_pictures import service
from webapp.admin.card_pictures.matching import match_files
from webapp.admin.drafts.seen import Seen
from webapp.admin.drafts.store import Upload
from webapp.admin.editing.forms import editor
from webapp.admin.forms import AdminForm
from webapp.admin.pages import ROSTER, done, workspace_of
from webapp.core.errors import N_
from webapp.core.spelling import tidy
from webapp.web.context import current_site
from webapp.web.fields import Several
from webapp.web.forms import Form, answer, go_to
from webapp.web.i18n import ngettext
from webapp.web.security import body_limit

blueprint = Blueprint("card_pictures", __name__)

MAX_BATCH_BYTES = service.MAX_MEGABYTES * 1024 * 1024
_ROOM_FOR_HEADERS = 1024 * 1024


class BatchForm(Form):
    files = FileField(N_("Choose pictures, or drop them here"))


class MatchesForm(AdminForm):
    use = Several("")  # a card's key, its new picture and a `Seen` of its old one, with colons


@blueprint.route(f"{ROSTER}/pictures", methods=["GET", "POST"])
@body_limit(MAX_BATCH_BYTES + _ROOM_FOR_HEADERS)
def show(key: str) -> Response:
    def submit() -> Response:
        uploads = [
            Upload(tidy(PureWindowsPath(file.filename).name)[:120], file.read())
            for file in request.files.getlist("files")
            if file.filename
        ]
        batch_id = service.hold(current_site(), uploads)
        return go_to(url_for("admin.card_pictures.preview", key=key, batch_id=batch_id))

    def page() -> str:
        return render_template(
            "admin/card_pictures/page.html",
            form=form,
            workspace=workspace_of(key),
            max_files=service.MAX_FILES,
            max_megabytes=service.MAX_MEGABYTES,
        )

    return answer(form := BatchForm.posted(), page, submit)


@blueprint.route(f"{ROSTER}/pictures/<batch_id>", methods=["GET", "POST"])
def preview(key: str, batch_id: str) -> Response:
    form = MatchesForm.posted()
    ticks = [tick.split(":") for tick in form.use.data if tick.count(":") == 2]
    chosen = {weapon: digest for weapon, digest, _seen in ticks}
    seen = {weapon: Seen.read(text) for weapon, _digest, text in ticks}

    def submit() -> Response:
        editor(form, key).set_pictures(seen, chosen)
        message = ngettext(
            "%(num)s picture saved to the draft.",
            "%(num)s pictures saved to the draft.",
            len(chosen),
        )
        return done(message, "card_pictures.show", key=key)

    def page() -> str:
        workspace = workspace_of(key)
        return render_template(
            "admin/card_pictures/preview.html",
            form=form,
            workspace=workspace,
            matches=match_files(workspace.roster, service.held(current_site(), batch_id)),
            chosen=chosen if request.method == "POST" else None,
            pictured=lambda weapon, digest: workspace.roster.card(replace(weapon, picture=digest)),
        )

    return answer(form, page, submit)
