"""Mains, subs and specials: their names and marks."""

from typing import Any

from flask import abort, make_response, request
from werkzeug.wrappers import Response

from webapp.core.errors import InputError
from webapp.formats.table import MAX_BYTES
from webapp.game.editing.checks import checked_part
from webapp.game.editing.parts import find_part, likely_misspellings, uses, with_part
from webapp.game.looks import GLYPHS, dress
from webapp.game.roster import SLOTS, Part, Roster, Slot
from webapp.services.admin.edits import typed_part
from webapp.web.admin.common import ROSTER, blueprint, done, editor, render, typed, workspace_of
from webapp.web.i18n import _
from webapp.web.security import BODY_LIMIT, body_limit

PART = f"{ROSTER}/parts/<any(main, sub, special):slot>/<part>"


@blueprint.get(f"{ROSTER}/parts")
def parts(key: str) -> Response:
    workspace = workspace_of(key)
    return render(
        "parts/page",
        workspace=workspace,
        uses={slot: uses(workspace.roster, slot) for slot in SLOTS},
        misspellings={slot: likely_misspellings(workspace.roster, slot) for slot in SLOTS},
        actions={
            (change.slot, change.item.key): change.action for change in workspace.changes.parts
        },
    )


@blueprint.get(PART)
def part_page(key: str, slot: Slot, part: str, error: InputError | None = None) -> Response:
    workspace = workspace_of(key)
    found = workspace.roster.parts[slot].get(part)
    if found is None:
        raise error or abort(404)
    preview = _preview(workspace.roster, slot, found)
    return render("parts/edit", error, workspace=workspace, glyphs=GLYPHS, **preview)


@blueprint.post(PART)
@body_limit(MAX_BYTES + BODY_LIMIT)
def save_part(key: str, slot: Slot, part: str) -> Response:
    upload = request.files["picture"].read() if "picture" in request.files else b""
    try:
        editor(key).save_part(slot, part, request.form, upload)
    except InputError as error:
        return part_page(key, slot, part, error)
    return done(_("Saved to the draft."), "part_page", key=key, slot=slot, part=part)


@blueprint.post(f"{PART}/preview")
@body_limit(MAX_BYTES + BODY_LIMIT)
def preview_part(key: str, slot: Slot, part: str) -> Response:
    roster = workspace_of(key).roster
    try:
        changed = checked_part(typed_part(find_part(roster, slot, part), request.form))
    except InputError:
        return make_response("", 204)  # half typed
    return render(
        "parts/preview", **_preview(dress(with_part(roster, slot, changed)), slot, changed)
    )


@blueprint.post(f"{PART}/merge")
def merge_part(key: str, slot: Slot, part: str) -> Response:
    try:
        editor(key).merge_parts(slot, part, typed("into"))
    except InputError as error:
        return part_page(key, slot, part, error)
    return done(_("The two are one part in the draft."), "parts", key=key)


@blueprint.post(f"{PART}/remove")
def remove_part(key: str, slot: Slot, part: str) -> Response:
    try:
        editor(key).remove_part(slot, part)
    except InputError as error:
        return part_page(key, slot, part, error)
    return done(_("Saved to the draft."), "parts", key=key)


def _preview(roster: Roster, slot: Slot, part: Part) -> dict[str, Any]:
    users = [roster.card(weapon) for weapon in roster.weapons if getattr(weapon, slot) == part.key]
    return {"slot": slot, "part": roster.parts[slot][part.key], "users": users}
