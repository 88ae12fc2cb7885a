"""The admin's pages for listing, editing, merging and removing a roster's parts.

The parts are its mains, subs and specials. An admin can edit their names, pictures and bonus
points.
"""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, abort, make_response, render_template, request

from webapp.admin.drafts.seen import Seen
from webapp.admin.editing.checks import checked_part
from webapp.admin.editing.forms import Bonus, EditForm, PictureForm, editor
from webapp.admin.editing.parts import (
    Side,
    at_stake,
    contested,
    find_part,
    likely_misspellings,
    uses,
    with_part,
)
from webapp.admin.editing.subjects import PartFields
from webapp.admin.forms import AdminForm, Hidden, NamesForm
from webapp.admin.pages import ROSTER, done, workspace_of
from webapp.core.errors import N_, InputError
from webapp.game.appearance.looks import GLYPHS, dress
from webapp.game.roster import SLOTS, Part, Roster, Slot
from webapp.sheets.table import MAX_BYTES
from webapp.web.fields import Choice, Text
from webapp.web.forms import answer
from webapp.web.i18n import _
from webapp.web.security import BODY_LIMIT, body_limit

blueprint = Blueprint("parts", __name__)

PART = f"{ROSTER}/parts/<any(main, sub, special):slot>/<part>"


class PartTextForm(NamesForm, EditForm):
    bonus = Bonus()
    colour = Text(N_("Colour"))
    monogram = Text(N_("Monogram"))
    badge = Text(N_("Badge"))
    glyph = Hidden()  # the page draws its choices


class PartForm(PartTextForm, PictureForm):
    pass


class MergeForm(AdminForm):
    into = Text(N_("Give its weapons to"))
    prefer = Choice(N_("Whose to keep"), Side)


@blueprint.app_template_global()
def seen_for_merge(roster: Roster, slot: Slot, key: str, into: str = "") -> str:
    return str(Seen.of(at_stake(roster, slot, key, into)))


@blueprint.get(f"{ROSTER}/parts")
def show(key: str) -> str:
    workspace = workspace_of(key)
    return render_template(
        "admin/editing/parts/page.html",
        workspace=workspace,
        uses={slot: uses(workspace.roster, slot) for slot in SLOTS},
        misspellings={slot: likely_misspellings(workspace.roster, slot) for slot in SLOTS},
        actions={(it.slot, it.item.key): it.action for it in workspace.changes.parts},
    )


@blueprint.get(PART)
def part_page(key: str, slot: Slot, part: str, sent: AdminForm | None = None) -> str:
    workspace = workspace_of(key)
    if not sent and part not in workspace.roster.parts[slot]:
        abort(404)
    found = find_part(workspace.roster, slot, part)
    form = sent if isinstance(sent, PartForm) else PartForm(origin="part")
    merge = sent if isinstance(sent, MergeForm) else MergeForm()
    rival = workspace.roster.parts[slot].get(merge.into.data)
    return render_template(
        "admin/editing/parts/edit.html",
        workspace=workspace,
        sent=sent,
        form=form.showing(PartFields(slot, part), workspace),
        merge=merge,
        rival=rival,
        contested=contested(found, rival) if rival else [],
        glyphs=GLYPHS,
        **_preview(workspace.roster, slot, found),
    )


@blueprint.post(PART)
@body_limit(MAX_BYTES + BODY_LIMIT)
def save_part(key: str, slot: Slot, part: str) -> Response:
    def submit() -> Response:
        editor(form, key).save(PartFields(slot, part), form.typed())
        return done(_("Saved to the draft."), "parts.part_page", key=key, slot=slot, part=part)

    return answer(form := PartForm.posted(), lambda: part_page(key, slot, part, form), submit)


@blueprint.post(f"{PART}/preview")
@body_limit(MAX_BYTES + BODY_LIMIT)
def preview_part(key: str, slot: Slot, part: str) -> str | Response:
    roster, form = workspace_of(key).roster, PartTextForm.posted()
    try:
        found = find_part(roster, slot, part)
        typed = {name: it for name, it in form.checked().typed().items() if name in vars(found)}
        if request.form.get("remove_picture"):
            typed["picture"] = ""
        edits = form.saw.edits(typed)
        changed = checked_part(replace(found, **edits))
    except InputError:
        return make_response("", 204)  # the form is half typed, so the old preview stays
    roster = dress(with_part(roster, slot, changed))
    return render_template("admin/editing/parts/preview.html", **_preview(roster, slot, changed))


@blueprint.post(f"{PART}/merge")
def merge_part(key: str, slot: Slot, part: str) -> Response:
    def submit() -> Response:
        editor(form, key).merge_parts(slot, part, form.into.data, form.prefer.data)
        return done(_("The two are one part in the draft."), "parts.show", key=key)

    return answer(form := MergeForm.posted(), lambda: part_page(key, slot, part, form), submit)


@blueprint.post(f"{PART}/remove")
def remove_part(key: str, slot: Slot, part: str) -> Response:
    def submit() -> Response:
        editor(form, key).remove_part(slot, part)
        return done(_("Saved to the draft."), "parts.show", key=key)

    return answer(form := AdminForm.posted(), lambda: part_page(key, slot, part, form), submit)


def _preview(roster: Roster, slot: Slot, part: Part) -> dict[str, Any]:
    users = [roster.card(weapon) for weapon in roster.weapons if getattr(weapon, slot) == part.key]
    return {"slot": slot, "part": roster.parts[slot][part.key], "users": users}
