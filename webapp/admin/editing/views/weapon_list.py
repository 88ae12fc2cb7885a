"""The page that lists and searches a roster's weapons, and edits the selected ones in bulk."""

from enum import StrEnum, auto
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request, url_for

from webapp.admin.drafts.seen import Seen
from webapp.admin.drafts.service import Workspace
from webapp.admin.editing.finding import COLUMNS, PAGE_SIZE, WeaponFinder, WeaponState
from webapp.admin.editing.forms import editor
from webapp.admin.editing.names import JAPANESE_CLASSES
from webapp.admin.editing.service import listed_in
from webapp.admin.forms import AdminForm
from webapp.admin.pages import ROSTER, done_at, page_of, workspace_of
from webapp.core.errors import N_
from webapp.game.roster import SLOTS, Roster, Weapon
from webapp.web.context import is_htmx
from webapp.web.fields import Choice, Number, Several, Text
from webapp.web.forms import Form, answer
from webapp.web.i18n import language, ngettext
from webapp.web.security import body_limit

blueprint = Blueprint("weapons", __name__)


class BulkAction(StrEnum):
    SET = auto()
    RETIRE = auto()
    RESTORE = auto()


class TickedForm(AdminForm):
    ticked = Several("")
    action = Choice(N_("Apply"), BulkAction, default=BulkAction.SET, hidden=True)
    field = Text(N_("What to change"))
    value = Text(N_("New value"))


class WeaponsQuery(Form):
    q = Text(N_("Search"))
    main = Text(N_("Main"))
    sub = Text(N_("Sub"))
    special = Text(N_("Special"))
    state = Choice(N_("Status"), WeaponState)
    sort = Choice("", [sign + column for column in COLUMNS for sign in ("", "-")])
    page = Number("", default=1)

    def wanted(self, roster: Roster) -> dict[str, str]:
        """Return this query's search text, filters and sort order, as {field name: value}.

        Empty fields and the page number are left out. A filter is also left out if the roster
        does not have its value, such as a sub that has been deleted.
        """
        known: dict[str, Any] = {slot: roster.parts[slot] for slot in SLOTS}
        known["class"] = {weapon.weapon_class for weapon in roster.weapons}
        given = {field.name: field.data for field in self if field.data and field is not self.page}
        return {name: it for name, it in given.items() if name not in known or it in known[name]}


setattr(WeaponsQuery, "class", Text(N_("Class")))


@blueprint.app_template_filter()
def tick_of(weapon: Weapon) -> str:
    """Return the HTML `value` of the checkbox that selects a weapon for a bulk edit.

    The value is the weapon's key, a colon, and fingerprints of the weapon's parts, class and
    retired flag. When the form is posted, the fingerprints reveal whether someone else has
    edited those fields in the meantime.
    """
    fields = {name: getattr(weapon, name) for name in (*SLOTS, "weapon_class", "retired")}
    return f"{weapon.key}:{Seen.of(fields)}"


@blueprint.app_template_filter()
def class_name(name: str) -> str:
    return JAPANESE_CLASSES.get(name, name) if language() == "ja" else name


@blueprint.route(ROSTER, methods=["GET", "POST"])
@body_limit(1024 * 1024)  # room for 5,000 ticked rows
def show(key: str) -> Response:
    form = TickedForm.posted()
    ticks = {
        weapon: Seen.read(seen) for weapon, _, seen in (t.partition(":") for t in form.ticked.data)
    }

    def submit() -> Response:
        if form.action.data is not BulkAction.SET:
            editor(form, key).set_retired(ticks, form.action.data is BulkAction.RETIRE)
        else:
            editor(form, key).bulk_edit(ticks, form.field.data, form.value.data)
        message = ngettext(
            "%(num)s weapon saved to the draft.", "%(num)s weapons saved to the draft.", len(ticks)
        )
        # The form posts to the page's own URL, so the search and filters come back too.
        return done_at(message, request.script_root + request.full_path.rstrip("?"))

    return answer(form, lambda: _page(workspace_of(key), form, ticks), submit)


@blueprint.get(f"{ROSTER}/ticks")
def matching_ticks(key: str) -> Response:
    """Return, as JSON, the checkbox value of every weapon that matches the admin's search.

    The search comes from the query string, and covers the roster `key`. Weapons from all pages of
    the results are included, so that they can all be selected at once.
    """
    workspace = workspace_of(key)
    found = WeaponFinder(workspace).find(WeaponsQuery.from_query().wanted(workspace.roster))
    return jsonify(list(map(tick_of, found)))


def render_rows(template: str, finder: WeaponFinder, **context: Any) -> str:
    workspace = finder.workspace
    return render_template(
        f"admin/editing/weapons/{template}.html",
        workspace=workspace,
        finder=finder,
        base=url_for("admin.weapons.show", key=workspace.key),
        **context,
    )


def url_of_row(workspace: Workspace, weapon: str) -> str:
    keys = [listed.key for listed in workspace.roster.weapons]
    before = keys.index(weapon) // PAGE_SIZE if weapon in keys else 0
    page, anchor = before + 1 if before else None, f"weapon-{weapon}"
    return url_for("admin.weapons.show", key=workspace.key, page=page, _anchor=anchor)


def _page(workspace: Workspace, form: TickedForm, ticks: dict[str, Seen]) -> str:
    query, finder = WeaponsQuery.from_query(), WeaponFinder(workspace, language() == "ja")
    found = finder.find(wanted := query.wanted(workspace.roster))
    shown, number, pages = page_of(found, query.page.data, PAGE_SIZE)
    if form.status != 400:
        form.listed.data = listed_in(workspace)
    # After a conflict the editor has been told of the newer rows, so their ticks are renewed.
    ticked = {
        weapon.key: tick_of(weapon) if form.status == 409 else f"{weapon.key}:{ticks[weapon.key]}"
        for weapon in workspace.roster.weapons
        if weapon.key in ticks
    }
    return render_rows(
        "found" if is_htmx() and request.method == "GET" else "page",
        finder,
        form=form,
        ticked=ticked,
        wanted=wanted,
        shown=shown,
        found=len(found),
        number=number,
        pages=pages,
    )
