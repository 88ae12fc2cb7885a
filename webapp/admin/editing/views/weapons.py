"""The weapons page. With htmx a row is edited in place; without it, on a page of its own."""

from enum import StrEnum, auto
from typing import Any

from flask import Blueprint, Response, abort, make_response, render_template, request, url_for

from webapp.admin.drafts.impact import lonely_cards
from webapp.admin.drafts.service import Workspace
from webapp.admin.editing.classes import JAPANESE_CLASSES
from webapp.admin.editing.forms import editor
from webapp.admin.editing.partners import partners
from webapp.admin.editing.service import weapon_rows
from webapp.admin.editing.weapons import find_weapon, save_weapon
from webapp.admin.forms import AdminForm, Hidden, NamesForm
from webapp.admin.pages import ROSTER, done, done_at, workspace_of
from webapp.core.errors import N_, InputError
from webapp.game.roster import SLOTS, Roster
from webapp.web.context import is_htmx
from webapp.web.fields import Choice, Several, Text
from webapp.web.forms import answer
from webapp.web.i18n import _, language, local_name, ngettext
from webapp.web.security import body_limit

blueprint = Blueprint("weapons", __name__)

WEAPON = f"{ROSTER}/weapons/<weapon>"


class BulkAction(StrEnum):
    SET = auto()
    RETIRE = auto()
    RESTORE = auto()


class WeaponForm(NamesForm):
    weapon = Hidden()
    weapon_class = Text(N_("Class"))
    main = Text(N_("Main"))
    sub = Text(N_("Sub"), required=True)
    special = Text(N_("Special"), required=True)
    reskin_of = Text(N_("Replica of"))


class TickedForm(AdminForm):
    ticked = Several("")
    action = Choice(N_("Apply"), BulkAction, default=BulkAction.SET, hidden=True)
    field = Text(N_("What to change"))
    value = Text(N_("New value"))


@blueprint.app_template_filter()
def class_name(name: str) -> str:
    return JAPANESE_CLASSES.get(name, name) if language() == "ja" else name


@blueprint.route(ROSTER, methods=["GET", "POST"])
@body_limit(1024 * 1024)  # 5,000 ticks
def show(key: str) -> Response:
    form = TickedForm.posted()
    seen = dict(tick.partition(":")[::2] for tick in form.ticked.data)

    def submit() -> Response:
        if form.action.data is not BulkAction.SET:
            editor(form, key).set_retired(list(seen), form.action.data is BulkAction.RETIRE)
        else:
            editor(form, key).bulk_edit(seen, form.field.data, form.value.data)
        message = ngettext(
            "%(num)s weapon saved to the draft.", "%(num)s weapons saved to the draft.", len(seen)
        )
        # The form posts to the address as it stands, so the search and filters come back too.
        return done_at(message, request.script_root + request.full_path.rstrip("?"))

    return answer(form, lambda: _table("page", workspace_of(key), form=form, ticked=seen), submit)


@blueprint.route(f"{ROSTER}/new-weapon", methods=["GET", "POST"], defaults={"weapon": None})
@blueprint.route(WEAPON, methods=["GET", "POST"])
def edit_weapon(key: str, weapon: str | None) -> Response:
    def submit() -> str | Response:
        before = workspace_of(key).roster
        saved = editor(form, key).save_weapon(weapon, form.data)
        message = _saved(before, workspace_of(key).roster)
        if weapon and is_htmx():
            return weapon_row(key, saved, message)
        return done(message, "weapons.show", key=key, _anchor=f"weapon-{saved}")

    return answer(form := WeaponForm.posted(), lambda: _editor(key, weapon, form), submit)


@blueprint.get(f"{WEAPON}/row")
def weapon_row(key: str, weapon: str, message: str = "") -> str:
    workspace = workspace_of(key)
    return _table("saved", workspace, weapon=find_weapon(workspace.roster, weapon), message=message)


@blueprint.post(f"{WEAPON}/<any(retire, restore):action>")
def retire_weapon(key: str, weapon: str, action: str) -> str | Response:
    editor(AdminForm.posted(), key).set_retired([weapon], action == BulkAction.RETIRE)
    if is_htmx():
        return weapon_row(key, weapon, _("Saved to the draft."))
    return done(_("Saved to the draft."), "weapons.show", key=key, _anchor=f"weapon-{weapon}")


@blueprint.post(f"{WEAPON}/duplicate")
def duplicate_weapon(key: str, weapon: str) -> Response:
    copy = editor(AdminForm.posted(), key).duplicate_weapon(weapon)
    return done(
        _("The copy is in the draft. Give it a name."), "weapons.edit_weapon", key=key, weapon=copy
    )


@blueprint.post(f"{ROSTER}/card-preview")
def preview_weapon(key: str) -> str | Response:
    """The card and its partners as they would be if the form were saved."""
    form = WeaponForm.posted()
    try:
        roster, saved = save_weapon(workspace_of(key).roster, form.weapon.data or None, form.data)
    except InputError:
        return make_response("", 204)  # half typed
    return render_template("admin/editing/weapons/preview.html", **_preview(roster, saved))


def _table(template: str, workspace: Workspace, **context: Any) -> str:
    return render_template(
        f"admin/editing/weapons/{template}.html",
        workspace=workspace,
        rows=weapon_rows(workspace.roster),
        actions={change.item.key: change.action for change in workspace.changes.weapons},
        lonely={card.weapon.key for card in lonely_cards(workspace.graph)},
        base=url_for("admin.weapons.show", key=workspace.key),
        **context,
    )


def _editor(key: str, weapon: str | None, form: WeaponForm) -> str:
    """What was typed for a weapon that has since gone can still be saved, as a new one."""
    workspace = workspace_of(key)
    row = weapon_rows(workspace.roster).get(weapon or "", {})
    shown = _preview(workspace.roster, weapon) if weapon and row else {}
    current = {}
    if row:
        parts = {slot: local_name(part) for slot, part in shown["card"].parts.items()}
        current = row | parts | {"weapon_class": class_name(row["weapon_class"])}
    elif weapon and form.status == 200:
        abort(404)
    if form.status == 200:
        form = WeaponForm(data=current, origin=f"edit-{weapon or ''}")
    template = f"admin/editing/weapons/{'in_place' if is_htmx() else 'single'}.html"
    shown |= {"key": key, "row": row, "current": current, "weapon_key": weapon if row else None}
    return render_template(template, form=form, workspace=workspace, **shown)


def _preview(roster: Roster, key: str) -> dict[str, Any]:
    weapon = find_weapon(roster, key)
    return {"card": roster.card(weapon), "partners": partners(roster, weapon)}


def _saved(before: Roster, after: Roster) -> str:
    """A mistyped name makes a new part, so say when one is made."""
    made = [p for s in SLOTS for key, p in after.parts[s].items() if key not in before.parts[s]]
    if not made:
        return _("Saved to the draft.")
    return _(
        "Saved to the draft, with new parts: %(names)s", names=", ".join(map(local_name, made))
    )
