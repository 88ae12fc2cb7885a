"""One weapon's form. With htmx it opens in its row; without, on a page of its own."""

from typing import Any

from flask import Blueprint, Response, abort, make_response, render_template, request

from webapp.admin.editing.finding import WeaponFinder
from webapp.admin.editing.forms import PictureForm, editor
from webapp.admin.editing.listed_parts import listed_in
from webapp.admin.editing.partners import partners
from webapp.admin.editing.subjects import WeaponFields
from webapp.admin.editing.views.weapon_list import BulkAction, address_of_row, render_rows
from webapp.admin.editing.weapons import find_weapon, save_weapon
from webapp.admin.forms import Hidden, NamesForm
from webapp.admin.pages import ROSTER, done, done_at, workspace_of
from webapp.core.errors import N_, InputError
from webapp.game.roster import SLOTS, Roster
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

    @classmethod
    def posted_by_button(cls) -> "WeaponForm":
        """Retire and Duplicate send the open form with them. A script may send none of it."""
        form = cls.posted()
        for field in form:
            field.flags.required = field.flags.required and bool(field.raw_data)
        return form


@blueprint.route(f"{ROSTER}/new-weapon", methods=["GET", "POST"], defaults={"weapon": None})
@blueprint.route(WEAPON, methods=["GET", "POST"])
@body_limit(MAX_BYTES + BODY_LIMIT)
def edit(key: str, weapon: str | None) -> Response:
    def submit() -> str | Response:
        before = workspace_of(key).roster
        if weapon is None:
            return _saved(key, editor(form, key).add_weapon(form.typed()), before, in_place=False)
        editor(form, key).save(_subject(weapon), form.typed())
        return _saved(key, weapon, before, in_place=is_htmx())

    return answer(form := WeaponForm.posted(), lambda: _editor(key, weapon, form), submit)


@blueprint.get(f"{WEAPON}/row")
def row(key: str, weapon: str) -> str:
    finder = WeaponFinder(workspace_of(key))
    return render_rows("saved", finder, weapon=find_weapon(finder.workspace.roster, weapon))


@blueprint.post(f"{WEAPON}/<any(retire, restore):action>")
@body_limit(MAX_BYTES + BODY_LIMIT)
def retire(key: str, weapon: str, action: str) -> Response:
    def submit() -> str | Response:
        before = workspace_of(key).roster
        editor(form, key).retire_weapon(_subject(weapon), form.typed(), action == BulkAction.RETIRE)
        return _saved(key, weapon, before, in_place=is_htmx())

    return answer(form := WeaponForm.posted_by_button(), lambda: _editor(key, weapon, form), submit)


@blueprint.post(f"{WEAPON}/duplicate")
@body_limit(MAX_BYTES + BODY_LIMIT)
def duplicate(key: str, weapon: str) -> Response:
    def submit() -> Response:
        copy = editor(form, key).duplicate_weapon(_subject(weapon), form.typed())
        message = _("The copy is in the draft. Give it a name.")
        return done(message, "weapon.edit", key=key, weapon=copy)

    return answer(form := WeaponForm.posted_by_button(), lambda: _editor(key, weapon, form), submit)


@blueprint.post(f"{ROSTER}/card-preview")
@body_limit(MAX_BYTES + BODY_LIMIT)
def preview(key: str) -> str | Response:
    """The card and its partners as they would be if the form were saved."""
    form, workspace = WeaponForm.posted(), workspace_of(key)
    weapon = form.weapon.data or None
    edits = _subject(weapon or "").recall(form.seen.data, workspace).edits(form.typed())
    try:
        roster, saved = save_weapon(workspace.roster, weapon, edits if weapon else form.typed())
    except InputError:
        return make_response("", 204)  # half typed
    return render_template("admin/editing/weapons/preview.html", **_preview(roster, saved))


def _subject(weapon: str) -> WeaponFields:
    return WeaponFields(weapon, language() == "ja")


def _editor(key: str, weapon: str | None, form: WeaponForm) -> str:
    """What was typed for a weapon that has since gone can still be saved, as a new one."""
    workspace, shown = workspace_of(key), {}
    if weapon and any(listed.key == weapon for listed in workspace.roster.weapons):
        form.showing(_subject(weapon), workspace)
        shown = _preview(workspace.roster, weapon)
        shown |= {"weapon_key": weapon, "back": address_of_row(workspace, weapon)}
    elif weapon and request.method != "POST":
        abort(404)
    if form.status != 400 or (weapon and not shown):
        form.listed.data = listed_in(workspace)
    form.origin.data = f"edit-{weapon or ''}"
    template = f"admin/editing/weapons/{'in_place' if is_htmx() else 'single'}.html"
    return render_template(template, form=form, workspace=workspace, key=key, **shown)


def _preview(roster: Roster, key: str) -> dict[str, Any]:
    weapon = find_weapon(roster, key)
    return {"card": roster.card(weapon), "partners": partners(roster, weapon)}


def _saved(key: str, weapon: str, before: Roster, *, in_place: bool) -> str | Response:
    """A mistyped name makes a new part, so say when one is made."""
    workspace, message = workspace_of(key), _("Saved to the draft.")
    after = workspace.roster
    if made := [p for s in SLOTS for p in after.parts[s].values() if p.key not in before.parts[s]]:
        names = ", ".join(map(local_name, made))
        message = _("Saved to the draft, with new parts: %(names)s", names=names)
    if not in_place:
        return done_at(message, address_of_row(workspace, weapon))
    finder = WeaponFinder(workspace)
    return render_rows("saved", finder, weapon=find_weapon(after, weapon), message=message)
