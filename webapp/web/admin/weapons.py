"""The weapons page. With htmx a row is edited in place; without it, on a page of its own."""

from typing import Any

from flask import abort, make_response, request, url_for
from werkzeug.wrappers import Response

from webapp.core.errors import InputError
from webapp.game.editing.impact import lonely_cards
from webapp.game.editing.partners import partners
from webapp.game.editing.weapons import find_weapon, save_weapon
from webapp.game.roster import SLOTS, Roster
from webapp.services.admin.edits import weapon_rows
from webapp.services.admin.workspace import Workspace
from webapp.web.admin.common import (
    ROSTER,
    blueprint,
    done,
    done_at,
    editor,
    render,
    typed,
    workspace_of,
)
from webapp.web.context import is_htmx
from webapp.web.i18n import _, local_name, ngettext
from webapp.web.security import body_limit

WEAPON = f"{ROSTER}/weapons/<weapon>"


@blueprint.get(ROSTER)
def weapons(key: str) -> Response:
    return render("weapons/page", **_table(workspace_of(key)))


@blueprint.post(ROSTER)
@body_limit(1024 * 1024)  # 5,000 ticks
def edit_ticked(key: str) -> Response:
    seen = dict(tick.partition(":")[::2] for tick in request.form.getlist("ticked"))
    try:
        if typed("action") in ("retire", "restore"):
            editor(key).set_retired(list(seen), typed("action") == "retire")
        else:
            editor(key).bulk_edit(seen, typed("field"), typed("value"))
    except InputError as error:
        return render("weapons/page", error, ticked=seen, **_table(workspace_of(key)))
    message = ngettext(
        "%(num)s weapon saved to the draft.", "%(num)s weapons saved to the draft.", len(seen)
    )
    # The form posts to the address as it stands, so the search and filters come back too.
    return done_at(message, request.script_root + request.full_path.rstrip("?"))


@blueprint.route(f"{ROSTER}/new-weapon", methods=["GET", "POST"], defaults={"weapon": None})
@blueprint.route(WEAPON, methods=["GET", "POST"])
def edit_weapon(key: str, weapon: str | None) -> Response:
    if request.method != "POST":
        return _editor(workspace_of(key), weapon)
    before = workspace_of(key).roster
    try:
        saved = editor(key).save_weapon(weapon, request.form)
    except InputError as error:
        return _editor(workspace_of(key), weapon, error)
    workspace = workspace_of(key)
    message = _saved(before, workspace.roster)
    if weapon and is_htmx():
        return _row(workspace, saved, message)
    return done(message, "weapons", key=key, _anchor=f"weapon-{saved}")


@blueprint.get(f"{WEAPON}/row")
def weapon_row(key: str, weapon: str) -> Response:
    return _row(workspace_of(key), weapon, "")


@blueprint.post(f"{WEAPON}/<any(retire, restore):action>")
def retire_weapon(key: str, weapon: str, action: str) -> Response:
    editor(key).set_retired([weapon], action == "retire")
    if is_htmx():
        return _row(workspace_of(key), weapon, _("Saved to the draft."))
    return done(_("Saved to the draft."), "weapons", key=key, _anchor=f"weapon-{weapon}")


@blueprint.post(f"{WEAPON}/duplicate")
def duplicate_weapon(key: str, weapon: str) -> Response:
    copy = editor(key).duplicate_weapon(weapon)
    return done(_("The copy is in the draft. Give it a name."), "edit_weapon", key=key, weapon=copy)


@blueprint.post(f"{ROSTER}/card-preview")
def preview_weapon(key: str) -> Response:
    """The card and its partners as they would be if the form were saved."""
    try:
        roster, saved = save_weapon(workspace_of(key).roster, typed("weapon") or None, request.form)
    except InputError:
        return make_response("", 204)  # half typed
    return render("weapons/preview", **_preview(roster, saved))


def _table(workspace: Workspace) -> dict[str, Any]:
    return {
        "workspace": workspace,
        "rows": weapon_rows(workspace.roster),
        "actions": {change.item.key: change.action for change in workspace.changes.weapons},
        "lonely": {card.weapon.key for card in lonely_cards(workspace.graph)},
        "base": url_for("admin.weapons", key=workspace.key),
    }


def _row(workspace: Workspace, weapon: str, message: str) -> Response:
    found = find_weapon(workspace.roster, weapon)
    return render("weapons/saved", weapon=found, message=message, **_table(workspace))


def _editor(workspace: Workspace, weapon: str | None, error: InputError | None = None) -> Response:
    row = weapon_rows(workspace.roster).get(weapon or "")
    if weapon and not row and not error:
        abort(404)
    # What was typed for a weapon that has since gone can still be saved, as a new one.
    return render(
        "weapons/in_place" if is_htmx() else "weapons/single",
        error,
        workspace=workspace,
        key=workspace.key,
        row=row or {},
        weapon_key=weapon if row else None,
        **(_preview(workspace.roster, weapon) if weapon and row else {}),
    )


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
