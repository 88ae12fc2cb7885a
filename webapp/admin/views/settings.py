"""The admin's Settings page for a roster.

There the admin sets the roster's name and whether players can choose it. The admin can
also replace the words "weapon", "main", "sub" and "special" for that roster.
"""

from flask import Blueprint, Response, render_template

from webapp.admin.drafts.seen import Seen
from webapp.admin.editing.forms import EditForm, editor
from webapp.admin.editing.subjects import RosterNames, RosterWords
from webapp.admin.forms import AdminForm, NamesForm
from webapp.admin.pages import ROSTER, done, workspace_of
from webapp.admin.publishing import service as publishing
from webapp.admin.publishing.service import Availability
from webapp.core.errors import N_
from webapp.game.words import AS_TYPED, TERMS
from webapp.web.context import current_site
from webapp.web.fields import Choice, Text
from webapp.web.forms import answer
from webapp.web.i18n import _

blueprint = Blueprint("settings", __name__)


class RenameForm(NamesForm, EditForm):
    pass


class WordsForm(EditForm):
    word_capitals = Choice(
        N_("Within a sentence"), {"": N_("In lower case"), AS_TYPED: N_("As typed")}, default=""
    )


for _term in TERMS:
    setattr(WordsForm, f"word_{_term}", Text(N_("Word")))
    setattr(WordsForm, f"word_{_term}_plural", Text(N_("Plural")))
    setattr(WordsForm, f"word_{_term}_ja", Text(N_("In Japanese")))


class AvailabilityForm(AdminForm):
    standing = Choice(N_("Who plays it"), Availability, required=True, hidden=True)


@blueprint.route(f"{ROSTER}/settings", methods=["GET", "POST"])
def show(key: str) -> Response:
    def submit() -> Response:
        editor(form, key).save(RosterNames(), form.typed())
        return done(_("Saved to the draft."), "settings.show", key=key)

    return answer(form := RenameForm.posted(), lambda: _settings(key, form), submit)


@blueprint.post(f"{ROSTER}/words")
def save_words(key: str) -> Response:
    def submit() -> Response:
        editor(form, key).save(RosterWords(), form.typed())
        return done(_("Saved to the draft."), "settings.show", key=key)

    return answer(form := WordsForm.posted(), lambda: _settings(key, form), submit)


@blueprint.post(f"{ROSTER}/standing")
def set_standing(key: str) -> Response:
    def submit() -> Response:
        publishing.set_standing(
            current_site(), key, form.idempotency_key, form.saw, form.standing.data
        )
        messages = {
            Availability.DEFAULT: _("New visitors now play this roster."),
            Availability.OFFERED: _("Players can now choose this roster."),
            Availability.HIDDEN: _("The roster is hidden. Games already begun go on."),
        }
        return done(messages[form.standing.data], "settings.show", key=key)

    return answer(form := AvailabilityForm.posted(), lambda: _settings(key, form), submit)


def _settings(key: str, sent: AdminForm) -> str:
    workspace = workspace_of(key)
    form = sent if isinstance(sent, RenameForm) else RenameForm()
    words_form = sent if isinstance(sent, WordsForm) else WordsForm()
    form.origin.data, words_form.origin.data = "rename", "words"
    return render_template(
        "admin/settings/page.html",
        form=form.showing(RosterNames(), workspace),
        words_form=words_form.showing(RosterWords(), workspace),
        sent=sent,
        workspace=workspace,
        seen=Seen.of(publishing.standing_of(workspace.head)),
    )
