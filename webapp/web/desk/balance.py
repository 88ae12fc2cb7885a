"""Balancing the tables, and drawing all seats afresh."""

from flask import Blueprint, Response, render_template, request, url_for

from webapp.core.errors import InputError
from webapp.core.tournament import balancing
from webapp.core.tournament.state import SEAT_COUNTS
from webapp.services.desk import directing, plans, reading
from webapp.web import security
from webapp.web.context import current_site, current_visitor, whole_number
from webapp.web.desk import forms

blueprint = Blueprint("balance", __name__)


@blueprint.route("/<key>/balance", methods=forms.FORM)
@security.body_limit(256 * 1024)  # the blinds of every table of the largest field
def show(key: str) -> Response:
    return forms.answer(lambda error: _page(key, error), lambda: _submit(key))


@blueprint.route("/<key>/redraw", methods=forms.FORM)
def redraw(key: str) -> Response:
    def page(error: InputError | None) -> str:
        desk = reading.desk(current_site(), key)
        return render_template(
            "desk/redraw.html", desk=desk, stored=desk.stored, seat_counts=SEAT_COUNTS, error=error
        )

    def submit() -> str:
        seats, last = forms.number("seats"), forms.number("last")
        saved = directing.redraw(current_site(), current_visitor(), key, seats, last)
        return forms.slips_url(key, saved.version)

    return forms.answer(page, submit)


def _page(key: str, error: InputError | None) -> str:
    desk = reading.desk(current_site(), key)
    stored = desk.stored
    tournament, draft = stored.tournament, stored.draft
    shown = {"desk": desk, "stored": stored, "draft": draft, "error": error}
    if draft is None:
        return render_template("desk/no_plan.html", **shown)
    if not draft.slips:
        questions = balancing.questions(tournament, draft)
        return render_template("desk/blinds.html", questions=questions, **shown)
    mover = whole_number("change")
    changing = next((slip for slip in draft.slips if slip.entry == mover), None)
    return render_template(
        "desk/plan.html",
        sizes=balancing.sizes_after(tournament, draft.slips),
        balances=balancing.apply(tournament, draft).tournament.balanced,
        changing=changing,
        alternatives=changing and balancing.alternatives(tournament, draft, changing),
        **shown,
    )


def _submit(key: str) -> str:
    site, here = current_site(), url_for(".show", key=key)
    match request.form.get("do"):
        case "begin":
            plans.begin(site, key)
        case "blinds":
            plans.give_blinds(site, key, forms.number("plan"), _answers())
        case "ask-again":
            plans.ask_again(site, key, forms.number("plan"))
        case "amend":
            mover, entry = forms.number("change"), forms.number("entry")
            plans.amend(site, key, forms.number("plan"), mover, entry, forms.required_seat())
            return f"{here}#move-{entry}"
        case "discard":
            plans.discard(site, key, forms.number("plan"))
            return forms.floor_url(key)
        case "apply":
            return forms.slips_url(key, plans.apply(site, key, forms.number("plan")).version)
        case _:
            raise forms.incomplete()
    return here


def _answers() -> balancing.Answers:
    named = (name.removeprefix("small-").removeprefix("big-") for name in request.form)
    tables = {int(text) for text in named if text.isdecimal() and len(text) < 9}
    return {n: (whole_number(f"small-{n}"), whole_number(f"big-{n}")) for n in tables}
