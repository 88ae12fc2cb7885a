"""The admin's Insights page, which shows statistics on the games played, and its CSV downloads."""

from flask import Blueprint, Response, render_template

from webapp.admin.drafts.service import open_workspace
from webapp.admin.insights import service
from webapp.admin.insights.service import BANDS, Download, rows_of
from webapp.core.errors import N_
from webapp.sheets.table import Format
from webapp.sheets.writing import MEDIA_TYPES, write_table
from webapp.web.context import current_site
from webapp.web.fields import Choice, Text
from webapp.web.forms import Form

blueprint = Blueprint("insights", __name__)


class InsightsQuery(Form):
    days = Choice(N_("Days"), (7, 30, 90, 365), default=30)
    roster = Text(N_("Roster"))
    mode = Choice(N_("Mode"), service.COUNTED_MODES, default="")


@blueprint.get("/insights")
def show() -> str:
    site, query = current_site(), InsightsQuery.from_query().checked()
    insights = service.read(site, query.days.data)
    if query.roster.data:
        open_workspace(site, query.roster.data)  # which refuses an unknown key
    return render_template(
        "admin/insights/page.html",
        query=query,
        insights=insights,
        breakdown=insights.breakdown(query.roster.data, query.mode.data),
        rungs=service.ladder(site),
        BANDS=BANDS,
    )


@blueprint.get(f"/insights/<any({', '.join(Download)}):name>.csv")
def download(name: str) -> Response:
    content = write_table(rows_of(current_site(), Download(name)), bom=True)
    response = Response(content, content_type=MEDIA_TYPES[Format.CSV])
    response.headers.set("Content-Disposition", "attachment", filename=f"inkmatch-{name}.csv")
    return response
