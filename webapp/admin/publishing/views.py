"""The pages on which an admin previews and publishes a draft, or browses earlier revisions."""

from flask import Blueprint, Response, render_template

from webapp.admin.drafts.impact import impact
from webapp.admin.drafts.seen import Seen
from webapp.admin.editing.forms import editor
from webapp.admin.editing.parts import likely_misspellings
from webapp.admin.editing.undoing import Undoable, Undoing
from webapp.admin.forms import AdminForm, Hidden
from webapp.admin.pages import ROSTER, done, workspace_of
from webapp.admin.publishing import service
from webapp.core.errors import N_
from webapp.game.roster import SLOTS
from webapp.web.context import current_site
from webapp.web.fields import Number, Text, Tick
from webapp.web.forms import Form, answer
from webapp.web.i18n import _

blueprint = Blueprint("publishing", __name__)


class ReviewForm(AdminForm):
    note = Text(N_("Note for the history"))
    offer = Tick(N_("Offer to players"))


class UndoForm(AdminForm):
    """The form posted by an Undo button, which reverts one change in a roster's draft.

    The button fills one field, named for the type of thing to revert: "weapon", "part", "points" or
    "setting". That field's value says which one.
    """

    weapon = Hidden()
    part = Hidden()
    points = Hidden()
    setting = Hidden()


class UndoQuery(Form):
    seen = Hidden()  # in the button's URL, since each button undoes something else


class SamplesQuery(Form):
    deal = Number(N_("Seed"), default=0)


@blueprint.get(f"{ROSTER}/review")
def review(key: str, sent: AdminForm | None = None) -> str:
    workspace, seed = workspace_of(key), abs(SamplesQuery.from_query().checked().deal.data)
    edited = {(change.slot, change.item.key) for change in workspace.changes.parts}
    refused = isinstance(sent, ReviewForm)
    return render_template(
        "admin/publishing/review/page.html",
        form=sent if refused else ReviewForm(offer=service.wants_offering(workspace)),
        sent=sent,
        seen=Seen.of({**workspace.whole, **service.standing_of(workspace.head)}),
        undoing=Undoing(workspace.roster, workspace.published.roster),
        workspace=workspace,
        seed=seed,
        impact=impact(workspace.published, workspace.graph, seed),
        obstacle=service.obstacle(workspace.head, workspace.graph),
        misspellings=[
            (typo, meant)
            for slot in SLOTS
            for typo, meant in likely_misspellings(workspace.roster, slot)
            if (slot, typo.key) in edited
        ],
    )


@blueprint.post(f"{ROSTER}/publish")
def publish(key: str) -> Response:
    def submit() -> Response:
        note, offer = form.note.data, form.offer.data
        service.publish(current_site(), key, form.idempotency_key, form.saw, note, offer=offer)
        return _published(key)

    return answer(form := ReviewForm.posted(), lambda: review(key, form), submit)


@blueprint.post(f"{ROSTER}/discard")
def discard(key: str) -> Response:
    def submit() -> Response:
        service.discard(current_site(), key, form.idempotency_key, form.saw)
        return done(_("The draft is discarded."), "weapons.show", key=key)

    return answer(form := AdminForm.posted(), lambda: review(key, form), submit)


@blueprint.post(f"{ROSTER}/revert")
def undo(key: str) -> Response:
    def submit() -> Response:
        what = next((what for what in Undoable if form[what].data), Undoable.WEAPON)
        form.seen.data = UndoQuery.from_query().seen.data
        editor(form, key).undo(what, form[what].data)
        return done(_("That change is undone."), "publishing.review", key=key)

    return answer(form := UndoForm.posted(), lambda: review(key, form), submit)


@blueprint.get(f"{ROSTER}/history")
@blueprint.get(f"{ROSTER}/history/<int:number>")
def history(key: str, number: int | None = None, form: AdminForm | None = None) -> str:
    site, workspace = current_site(), workspace_of(key)
    shown = service.show_revision(site, workspace, number or workspace.head.number)
    return render_template(
        "admin/publishing/history.html", form=form, workspace=workspace, shown=shown
    )


@blueprint.post(f"{ROSTER}/history/<int:number>/roll-back")
def roll_back(key: str, number: int) -> Response:
    def submit() -> Response:
        revision = service.show_revision(current_site(), workspace_of(key), number).revision
        note = _("Rolled back to revision %(number)s", number=number)
        service.roll_back(current_site(), key, form.idempotency_key, form.saw, revision, note)
        return _published(key)

    return answer(form := AdminForm.posted(), lambda: history(key, number, form), submit)


def _published(key: str) -> Response:
    head = workspace_of(key).head
    message = N_("Revision %(number)s is published. New games use it.")
    if not head.offered:
        message = N_("Revision %(number)s is published, but not offered to players.")
    return done(_(message, number=head.number), "publishing.history", key=key)
