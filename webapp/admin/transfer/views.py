"""The admin's pages for importing a list of weapons into a roster, and for exporting a roster.

An import has two steps: the admin uploads the list, and then previews what it would change.
"""

from flask import Blueprint, Response, render_template, request, url_for
from wtforms import FileField

from webapp.admin.drafts.store import Upload
from webapp.admin.forms import AdminForm
from webapp.admin.pages import ROSTER, done, page, workspace_of
from webapp.admin.transfer import service
from webapp.admin.transfer.edited_rows import Language
from webapp.admin.transfer.listing import Remedy
from webapp.admin.transfer.lists import document
from webapp.admin.transfer.lists.columns import FIELDS
from webapp.admin.transfer.lists.export import FORMATS, GRAPHML, GRAPHML_TYPE
from webapp.admin.transfer.merging import Options, TitlesAs
from webapp.core.errors import N_
from webapp.core.spelling import tidy
from webapp.sheets.decoding import ENCODINGS, samples
from webapp.sheets.delimited import separator_name
from webapp.sheets.table import MAX_BYTES, Format, spans
from webapp.sheets.writing import MEDIA_TYPES
from webapp.web.context import current_site
from webapp.web.fields import Choice, Number, Several, Text, Tick
from webapp.web.forms import Form, answer, go_to
from webapp.web.i18n import _, use_words
from webapp.web.security import BODY_LIMIT, body_limit

blueprint = Blueprint("transfer", __name__)

NO_COLUMN = "-"


class WeaponListForm(Form):
    file = FileField(N_("Choose a file, or drop one here"))
    text = Text(N_("Or paste cells from a spreadsheet"))


class ReadingQuery(Form):
    """The URL parameters of the page that previews the import of a weapon list.

    They hold the admin's choices, such as the file's encoding and whether to retire unlisted
    weapons.
    """

    encoding = Text(N_("Encoding"))
    separator = Text(N_("Separator"))
    sheet = Text(N_("Sheet"))
    header_row = Number(N_("Row of titles (0: none)"))
    skip_rows = Text(N_("Rows to leave out (0: none)"))
    replace = Tick(N_("Retire the weapons that the list lacks"))
    same = Several("")  # a name in the file, a tab, and what it stands for
    main = Several("")  # likewise, see `Remedy`
    rename = Several("")
    titles_as = Choice(
        N_("Name the cards and their parts after these titles?"),
        {TitlesAs.WORDS: N_("Use these titles"), TitlesAs.COLUMNS: N_("Keep the roster’s words")},
    )
    trust = Choice(
        N_("Which is right wherever the two disagree?"),
        {Language.ENGLISH: N_("The English cell"), Language.JAPANESE: N_("The Japanese cell")},
    )

    def options(self) -> Options:
        given = {field: text for field in FIELDS if (text := self[f"column_{field}"].data)}
        columns = {field: "" if text == NO_COLUMN else text for field, text in given.items()}
        reading = self.encoding.data, self.separator.data, self.sheet.data, self.header_row.data
        same, mains, renames = (
            dict(pair.partition("\t")[::2] for pair in self[r].data) for r in Remedy
        )
        return Options(
            *reading,
            columns,
            self.skip_rows.data,
            self.replace.data,
            same,
            self.titles_as.data,
            mains,
            renames,
            self.trust.data,
        )


for _field in FIELDS:
    setattr(ReadingQuery, f"column_{_field}", Text(""))


@blueprint.route(f"{ROSTER}/files", methods=["GET", "POST"])
@body_limit(MAX_BYTES + BODY_LIMIT)
def files(key: str) -> Response:
    def submit() -> Response:
        sent = Upload("", form.text.data.encode())
        if (file := request.files.get("file")) and file.filename:
            sent = Upload(tidy(file.filename)[:100], file.read())
        upload_id = service.hold(current_site(), sent)
        return go_to(url_for("admin.transfer.preview_import", key=key, upload_id=upload_id))

    form, workspace = WeaponListForm.posted(), workspace_of(key)
    shown = {"formats": (*FORMATS, GRAPHML), "export_megabytes": document.MAX_MEGABYTES}
    return answer(
        form, page("admin/transfer/page.html", form, workspace=workspace, **shown), submit
    )


@blueprint.get(f"{ROSTER}/export.{GRAPHML}", defaults={"format": GRAPHML})
@blueprint.get(f"{ROSTER}/export.<any({', '.join(FORMATS)}):format>")
def export(key: str, format: str) -> Response:
    workspace = workspace_of(key)
    draft = "draft" in request.args
    roster = workspace.roster if draft else workspace.published.roster
    content = service.export(current_site(), roster, format, bom=True)
    response = Response(
        content, content_type=GRAPHML_TYPE if format == GRAPHML else MEDIA_TYPES[Format(format)]
    )
    name = f"{workspace.key}{'-draft' if draft else ''}.{format}"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.get(f"{ROSTER}/files/<upload_id>")
def preview_import(key: str, upload_id: str, sent: AdminForm | None = None) -> str:
    site, workspace, form = current_site(), workspace_of(key), ReadingQuery.from_query().checked()
    upload, options = service.held(site, upload_id), form.options()
    preview = service.preview(site, workspace, upload, options)
    form.titles_as.data = preview.titles_as
    used = preview.layout.table.encoding if preview.layout else ""
    if preview.offer and preview.titles_as is TitlesAs.WORDS:
        use_words(preview.offer)
    return render_template(
        "admin/transfer/preview.html",
        form=form,
        sent=sent,
        workspace=workspace,
        upload=upload,
        mend=WeaponListForm(text="" if upload.name else upload.content.decode(errors="replace")),
        options=options,
        preview=preview,
        fields=FIELDS,
        encodings=ENCODINGS,
        samples=samples(upload.content, used) if used and not used.startswith("UTF") else {},
        separator_name=separator_name,
        spans=spans,
    )


@blueprint.post(f"{ROSTER}/files/<upload_id>")
def apply_import(key: str, upload_id: str) -> Response:
    """Import an uploaded weapon list into a roster's draft, once the admin has previewed it.

    `key` is the roster's key, and `upload_id` identifies the list. The URL's query holds
    the options that the admin chose in the preview, such as the file's encoding.
    """

    def submit() -> Response:
        site, options = current_site(), ReadingQuery.from_query().checked().options()
        upload = service.held(site, upload_id)
        service.import_to_draft(site, key, form.idempotency_key, form.saw, upload, options)
        message = _("The list is in the draft. Check its impact, then publish.")
        return done(message, "publishing.review", key=key)

    return answer(form := AdminForm.posted(), lambda: preview_import(key, upload_id, form), submit)
