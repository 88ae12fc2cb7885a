"""Import, by way of a preview, and export."""

from flask import Response as Download
from flask import redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.core.errors import InputError
from webapp.core.spelling import tidy
from webapp.formats.decoding import ENCODINGS
from webapp.formats.delimited import separator_name
from webapp.formats.table import MAX_BYTES, Format
from webapp.formats.weapon_lists.columns import FIELDS
from webapp.formats.weapon_lists.export import FORMATS
from webapp.formats.weapon_lists.layout import Corrections
from webapp.formats.writing import MEDIA_TYPES
from webapp.services.admin import transfer
from webapp.services.admin.transfer import Options
from webapp.store.drafts import Upload
from webapp.web.admin.common import (
    ROSTER,
    blueprint,
    done,
    once_token,
    render,
    typed,
    workspace_of,
)
from webapp.web.context import current_site, whole_number
from webapp.web.i18n import _
from webapp.web.security import BODY_LIMIT, body_limit

NO_COLUMN = "-"


@blueprint.get(f"{ROSTER}/files")
def files(key: str, error: InputError | None = None) -> Response:
    return render("files/page", error, workspace=workspace_of(key), formats=FORMATS)


@blueprint.get(f"{ROSTER}/export.<any({', '.join(FORMATS)}):format>")
def export(key: str, format: Format) -> Response:
    workspace = workspace_of(key)
    draft = "draft" in request.args
    roster = workspace.roster if draft else workspace.published.roster
    content = transfer.export(current_site(), roster, format, bom=True)
    response = Download(content, content_type=MEDIA_TYPES[format])
    name = f"{workspace.key}{'-draft' if draft else ''}.{format}"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.post(f"{ROSTER}/files")
@body_limit(MAX_BYTES + BODY_LIMIT)
def upload(key: str) -> Response:
    file = request.files.get("file")
    sent = Upload("", typed("text").encode())
    if file and file.filename:
        sent = Upload(tidy(file.filename)[:100], file.read())
    try:
        upload_id = transfer.hold(current_site(), sent)
    except InputError as error:
        return files(key, error)
    return redirect(url_for(".preview_import", key=key, upload_id=upload_id), 303)


@blueprint.get(f"{ROSTER}/files/<upload_id>")
def preview_import(key: str, upload_id: str, error: InputError | None = None) -> Response:
    site, workspace, options = current_site(), workspace_of(key), _options()
    sent = transfer.held(site, upload_id)
    return render(
        "files/preview",
        error,
        workspace=workspace,
        upload=sent,
        upload_id=upload_id,
        options=options,
        preview=transfer.preview(site, workspace, sent, options),
        chosen=request.args,
        fields=FIELDS,
        encodings=list(ENCODINGS),
        separator_name=separator_name,
    )


@blueprint.post(f"{ROSTER}/files/<upload_id>")
def apply_import(key: str, upload_id: str) -> Response:
    """The options come from the preview's own address, so what was seen is what is done."""
    site = current_site()
    try:
        sent = transfer.held(site, upload_id)
        transfer.import_to_draft(site, key, once_token(), typed("version"), sent, _options())
    except InputError as error:
        return preview_import(key, upload_id, error)
    return done(_("The list is in the draft. Check its impact, then publish."), "review", key=key)


def _options() -> Options:
    given = request.args
    columns = {field: given.get(f"column_{field}", "") for field in FIELDS}
    corrections = Corrections(
        given.get("encoding", ""),
        given.get("separator", ""),
        given.get("sheet", ""),
        whole_number("header_row"),
        {field: "" if text == NO_COLUMN else text for field, text in columns.items() if text},
    )
    # No name holds a tab.
    same = dict(pair.partition("\t")[::2] for pair in given.getlist("same"))
    return Options(corrections, "replace" in given, same)
