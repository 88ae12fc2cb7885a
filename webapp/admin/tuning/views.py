"""Admin pages for trying out a draft's scoring before it is published.

One page shows the results of simulated games, and lets the admin start a real game
with the draft. The same results are also served as an HTML fragment, which other admin
pages embed.

A second page suggests bonus points for parts, according to how rare they are.
"""

from typing import Literal

from babel.lists import format_list
from flask import Blueprint, Response, render_template, url_for

from webapp.admin.editing.forms import editor
from webapp.admin.forms import AdminForm
from webapp.admin.pages import ROSTER, done, workspace_of
from webapp.admin.tuning import service
from webapp.admin.tuning.oddities import oddities
from webapp.admin.tuning.service import STRENGTHS, USUAL_STRENGTH
from webapp.core.errors import N_
from webapp.game.deal import OFFERED_SIZES, SIZES
from webapp.game.rules import Mode
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.fields import Choice, Number
from webapp.web.forms import Form, answer, go_to
from webapp.web.i18n import _, language

blueprint = Blueprint("tuning", __name__)

SOLO_MODES = Mode.CLASSIC, Mode.TACTICS, Mode.PUZZLE, Mode.RELAXED


class PlayDraftForm(AdminForm):
    mode = Choice(N_("Mode"), SOLO_MODES, default=Mode.CLASSIC)
    cards = Number(N_("Cards"), range(SIZES[0], SIZES[-1] + 1))

    sizes = OFFERED_SIZES


class StrengthQuery(Form):
    strength = Choice(N_("Points for each halving"), STRENGTHS, default=USUAL_STRENGTH)


blueprint.add_app_template_global(oddities)
blueprint.add_app_template_global(PlayDraftForm)


@blueprint.app_template_filter()
def in_a_row(clauses: list[str], style: Literal["standard", "or"] = "standard") -> str:
    return format_list(clauses, style, locale=language())


@blueprint.get(f"{ROSTER}/playtest")
def show(key: str, sent: PlayDraftForm | None = None) -> str:
    workspace = workspace_of(key)
    return render_template(
        "admin/tuning/playtest.html" if is_htmx() else "admin/tuning/page.html",
        workspace=workspace,
        comparison=service.compare_draft(workspace),
        sent=sent,
    )


@blueprint.post(f"{ROSTER}/playtest")
def play_draft(key: str) -> Response:
    def submit() -> Response:
        site, visitor, wish = current_site(), current_visitor(), (form.mode.data, form.cards.data)
        game_id = service.play_draft(site, visitor, workspace_of(key), form.idempotency_key, *wish)
        return go_to(url_for("play.show", game_id=game_id))

    return answer(form := PlayDraftForm.posted(), lambda: show(key, form), submit)


@blueprint.route(f"{ROSTER}/scores/suggestion", methods=["GET", "POST"])
def suggest(key: str) -> Response:
    query = StrengthQuery.from_query().checked()

    def page() -> str:
        workspace = workspace_of(key)
        proposal = service.propose(workspace, query.strength.data)
        return render_template(
            "admin/tuning/suggestion.html",
            form=form,
            query=query,
            workspace=workspace,
            proposal=proposal,
            comparison=service.compare_proposal(workspace, proposal) if proposal.changes else None,
        )

    def submit() -> Response:
        service.accept(editor(form, key), query.strength.data)
        return done(_("Saved to the draft."), "scores.show", key=key)

    return answer(form := AdminForm.posted(), page, submit)
