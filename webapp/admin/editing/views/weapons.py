"""The form that adds or edits one weapon.

With htmx it opens inside the list of weapons. Without htmx it has a page of its own.
"""

from typing import Any

from flask import Blueprint, Response, abort, make_response, render_template, request

from webapp.admin.drafts.service import Workspace
from webapp.admin.editing.finding import WeaponFinder
from webapp.admin.editing.forms import PictureForm, editor
from webapp.admin.editing.partners import partners
from webapp.admin.editing.service import WeaponAction, listed_in
from webapp.admin.editing.subjects import WeaponFields
from webapp.admin.editing.views.weapon_list import render_rows, url_of_row
from webapp.admin.editing.weapons import find_weapon, may_be_own_main, save_weapon
from webapp.admin.forms import Hidden, NamesForm
from webapp.admin.pages import ROSTER, done, done_at, workspace_of
from webapp.core.errors import N_, InputError
from webapp.game.roster import Roster
from webapp.sheets.table import MAX_BYTES
from webapp.web.context import is_htmx
from webapp.web.fields import Text
from webapp.web.forms import answer
from webapp.web.i18n import _, language, local_name
from webapp.web.security import BODY_LIMIT, body_limit

blueprint = Blueprint("weapon", __name__)

WEAPON = f"{ROSTER}/weapons/<weapon>"


class WeaponForm(NamesForm, PictureForm):
    weapon = Hidden()
    weapon_class = Text(N_("Class"))
    main = Text(N_("Main"))
    sub = Text(N_("Sub"), required=True)
    special = Text(N_("Special"), required=True)
    reskin_of = Text(N_("Replica of"))


@blueprint.route(f"{ROSTER}/new-weapon", methods=["GET", "POST"], defaults={"weapon": None})
@blueprint.route(WEAPON, methods=["GET", "POST"])
@blueprint.post(f"{WEAPON}/<any(retire, restore, duplicate):action>", endpoint="save_and")
@body_limit(MAX_BYTES + BODY_LIMIT)
def edit(key: str, weapon: str | None, action: str = WeaponAction.SAVE) -> Response:
    """Show the form for editing a weapon or, on a POST, save it to the roster's draft.

    `key` is the roster's key. `weapon` is the weapon's key, or None to add a new weapon. If
    `action` is "retire", "restore" or "duplicate", that is done to the weapon after saving.
    """

    def submit() -> str | Response:
        saved = editor(form, key).save_weapon(weapon, form.typed(), WeaponAction(action))
        if action == WeaponAction.DUPLICATE:
            message = _("The copy is in the draft. Give it a name.")
            return done(message, "weapon.edit", key=key, weapon=saved.key)
        message = _("Saved to the draft.")
        if saved.new_parts:  # which may come from a mistyped name
            names = ", ".join(map(local_name, saved.new_parts))
            message = _("Saved to the draft, with new parts: %(names)s", names=names)
        if weapon and is_htmx():
            return _row(saved.workspace, weapon, message)
        return done_at(message, url_of_row(saved.workspace, saved.key))

    return answer(form := WeaponForm.posted(), lambda: _editor(key, weapon, form), submit)


@blueprint.get(f"{WEAPON}/row")
def row(key: str, weapon: str) -> str:
    return _row(workspace_of(key), weapon)


@blueprint.post(f"{ROSTER}/card-preview")
@body_limit(MAX_BYTES + BODY_LIMIT)
def preview(key: str) -> str | Response:
    """Render a preview of the weapon that is being edited, from the posted form's values.

    The preview shows the weapon's card and the cards that it pairs with. Nothing is
    saved. `key` is the roster's key. If the values are not valid yet, respond with 204
    No Content, so that the page keeps its previous preview.
    """
    form, workspace = WeaponForm.posted(), workspace_of(key)
    weapon = form.weapon.data or None
    edits = form.saw.edits(form.typed())
    try:
        roster, saved = save_weapon(workspace.roster, weapon, edits if weapon else form.typed())
    except InputError:
        return make_response("", 204)  # the form is half typed, so the old preview stays
    return render_template("admin/editing/weapons/preview.html", **_preview(roster, saved))


def _editor(key: str, weapon: str | None, form: WeaponForm) -> str:
    """Render the form that edits a weapon of the roster `key`, or adds one if `weapon` is None.

    `weapon` is the weapon's key. If a form is posted for a weapon that has since been removed, it
    is shown again with what was typed, as a form for adding a new weapon.
    """
    workspace, shown = workspace_of(key), {}
    if weapon and any(listed.key == weapon for listed in workspace.roster.weapons):
        form.showing(WeaponFields(weapon, language() == "ja"), workspace)
        shown = _preview(workspace.roster, weapon)
        shown |= {"weapon_key": weapon, "back": url_of_row(workspace, weapon)}
    elif weapon and request.method != "POST":
        abort(404)
    if form.status != 400 or (weapon and not shown):
        form.listed.data = listed_in(workspace)
    form.main.flags.required = not may_be_own_main(workspace.roster)
    form.origin.data = f"edit-{weapon or ''}"
    template = f"admin/editing/weapons/{'in_place' if is_htmx() else 'single'}.html"
    return render_template(template, form=form, workspace=workspace, key=key, **shown)


def _preview(roster: Roster, key: str) -> dict[str, Any]:
    weapon = find_weapon(roster, key)
    return {"card": roster.card(weapon), "partners": partners(roster, weapon)}


def _row(workspace: Workspace, key: str, message: str = "") -> str:
    """Render one weapon's row in the admin's list of weapons.

    `key` is the weapon's key. `message` is a confirmation to show with the row. When the
    admin saves or cancels an inline edit, htmx replaces the form with this row.
    """
    weapon = find_weapon(workspace.roster, key)
    return render_rows("saved", WeaponFinder(workspace), weapon=weapon, message=message)
