"""The pages for balancing the poker tables, and for drawing new seats for all players."""

import re

from flask import Blueprint, Response, render_template, request, url_for

from webapp.desk import forms
from webapp.desk.forms import PlanAction
from webapp.desk.pages import to_floor, to_slips
from webapp.desk.service import directing, plans, reading
from webapp.desk.tournament import balancing
from webapp.web import security
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.forms import answer, go_to

blueprint = Blueprint("balance", __name__)


@blueprint.route("/<key>/balance", methods=["GET", "POST"])
@security.body_limit(256 * 1024)  # the blinds of every table of the largest field
def show(key: str) -> Response:
    form = forms.BalanceForm.posted()
    if is_htmx() and form.do.data == PlanAction.BEGIN:
        return _submit(key, form.checked(), {})  # sent from other pages, so errors are notices
    named = (re.fullmatch(r"(?:small|big)-([0-9]{1,8})", name) for name in request.form)
    blinds = form.blinds(int(found[1]) for found in named if found)
    answers = {number: (small.data, big.data) for number, (small, big) in blinds.items()}
    return answer(form, lambda: _page(key, form), lambda: _submit(key, form, answers))


@blueprint.route("/<key>/redraw", methods=["GET", "POST"])
def redraw(key: str) -> Response:
    site, form = current_site(), forms.RedrawForm.posted()

    def page() -> str:
        desk = reading.desk(site, key)
        forms.offer(form.seats, desk.stored.tournament.seats)
        return render_template("desk/redraw.html", desk=desk, stored=desk.stored, form=form)

    def submit() -> Response:
        saved = directing.redraw(site, current_visitor(), key, form.seats.data, form.last.data)
        return to_slips(key, saved.version)

    return answer(form, page, submit)


def _page(key: str, form: forms.BalanceForm) -> str:
    desk = reading.desk(current_site(), key)
    tournament, draft = desk.stored.tournament, desk.stored.draft
    shown = {"desk": desk, "stored": desk.stored, "draft": draft, "form": form}
    if draft is None:
        return render_template("desk/no_plan.html", **shown)
    if not draft.slips:
        questions = balancing.questions(tournament, draft)
        for number, (small, big) in (blinds := form.blinds(questions)).items():
            given = draft.answers.get(number, (None, None))
            forms.offer(small, given[0])
            big.data = big.data if big.raw_data else given[1]
        return render_template("desk/blinds.html", questions=questions, blinds=blinds, **shown)
    mover = forms.DeskQuery.from_query().checked().change.data
    if changing := next((slip for slip in draft.slips if slip.entry == mover), None):
        forms.offer(form.entry, changing.entry)
        forms.offer(form.seat, (changing.to_table, changing.to_seat))
    return render_template(
        "desk/plan.html",
        sizes=balancing.sizes_after(tournament, draft.slips),
        balances=balancing.apply(tournament, draft).tournament.balanced,
        changing=changing,
        alternatives=changing and balancing.alternatives(tournament, draft, changing),
        **shown,
    )


def _submit(key: str, form: forms.BalanceForm, answers: balancing.Answers) -> Response:
    site, seen, here = current_site(), form.plan.data, url_for(".show", key=key)
    match form.do.data:
        case PlanAction.BEGIN:
            plans.begin(site, key)
        case PlanAction.BLINDS:
            plans.give_blinds(site, key, seen, answers)
        case PlanAction.ASK_AGAIN:
            plans.ask_again(site, key, seen)
        case PlanAction.AMEND:
            plans.amend(site, key, seen, form.change.data, form.entry.data, form.seat.data)
            here += f"#move-{form.entry.data}"
        case PlanAction.DISCARD:
            plans.discard(site, key, seen)
            return to_floor(key)
        case PlanAction.APPLY:
            return to_slips(key, plans.apply(site, current_visitor(), key, seen).version)
    return go_to(here)
