"""Reviewing and publishing the draft, and the revisions that came before."""

from werkzeug.wrappers import Response

from webapp.core.errors import InputError
from webapp.game.editing.parts import likely_misspellings
from webapp.game.roster import SLOTS
from webapp.services.admin import publishing
from webapp.web.admin.common import (
    ROSTER,
    blueprint,
    done,
    editor,
    once_token,
    render,
    typed,
    workspace_of,
)
from webapp.web.context import current_site, whole_number
from webapp.web.i18n import _


@blueprint.get(f"{ROSTER}/review")
def review(key: str, error: InputError | None = None) -> Response:
    workspace, seed = workspace_of(key), abs(whole_number("deal") or 0)
    edited = {(change.slot, change.item.key) for change in workspace.changes.parts}
    return render(
        "review/page",
        error,
        workspace=workspace,
        seed=seed,
        impact=publishing.impact_of(workspace, seed),
        obstacle=publishing.obstacle(workspace.head, workspace.graph),
        misspellings=[
            (typo, meant)
            for slot in SLOTS
            for typo, meant in likely_misspellings(workspace.roster, slot)
            if (slot, typo.key) in edited
        ],
    )


@blueprint.post(f"{ROSTER}/publish")
def publish(key: str) -> Response:
    site, offer = current_site(), bool(typed("offer"))
    try:
        publishing.publish(site, key, once_token(), typed("version"), typed("note"), offer=offer)
    except InputError as error:
        return review(key, error)
    return _published(key)


@blueprint.post(f"{ROSTER}/discard")
def discard(key: str) -> Response:
    try:
        publishing.discard(current_site(), key, once_token(), typed("version"))
    except InputError as error:
        return review(key, error)
    return done(_("The draft is discarded."), "weapons", key=key)


@blueprint.post(f"{ROSTER}/revert")
def revert_weapon(key: str) -> Response:
    try:
        editor(key).revert_weapon(typed("weapon"))
    except InputError as error:
        return review(key, error)
    return done(_("That change is undone."), "review", key=key)


@blueprint.get(f"{ROSTER}/history")
@blueprint.get(f"{ROSTER}/history/<int:number>")
def history(key: str, number: int | None = None, error: InputError | None = None) -> Response:
    site, workspace = current_site(), workspace_of(key)
    return render(
        "history",
        error,
        workspace=workspace,
        revisions=publishing.revisions(site, key),
        shown=publishing.show_revision(site, workspace, number or workspace.head.number),
    )


@blueprint.post(f"{ROSTER}/history/<int:number>/roll-back")
def roll_back(key: str, number: int) -> Response:
    site = current_site()
    revision = publishing.show_revision(site, workspace_of(key), number).revision
    note = _("Rolled back to revision %(number)s", number=number)
    try:
        publishing.roll_back(site, key, once_token(), typed("version"), revision, note)
    except InputError as error:
        return history(key, number, error)
    return _published(key)


def _published(key: str) -> Response:
    head = workspace_of(key).head
    if head.offered:
        message = _("Revision %(number)s is published. New games use it.", number=head.number)
    else:
        message = _(
            "Revision %(number)s is published, but not offered to players.", number=head.number
        )
    return done(message, "history", key=key)
