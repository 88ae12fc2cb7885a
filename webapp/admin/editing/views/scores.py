"""The admin's Scores page, which edits the points for each kind of pair and each part's bonus.

A part's bonus is added to the score of every pair that shares that part. The page also
explains the score of any two weapons, and shows the targets of some sample boards.
"""

from typing import Any

from flask import Blueprint, Response, render_template

from webapp.admin.drafts.impact import sample_boards, usual_size
from webapp.admin.drafts.seen import Seen
from webapp.admin.drafts.service import Workspace
from webapp.admin.editing.checks import POINTS
from webapp.admin.editing.forms import Bonus, EditForm, editor
from webapp.admin.editing.partners import Explanation, explain_pair
from webapp.admin.editing.parts import read_part_id
from webapp.admin.editing.subjects import KindPoints, PartBonus
from webapp.admin.forms import Hidden
from webapp.admin.pages import ROSTER, done, page_of, workspace_of
from webapp.core.errors import N_
from webapp.game.graph import RosterGraph
from webapp.game.roster import Slot
from webapp.game.scoring import KIND_SLOTS
from webapp.web.context import is_htmx
from webapp.web.fields import Choice, Number, Text
from webapp.web.forms import Form, answer
from webapp.web.i18n import _

blueprint = Blueprint("scores", __name__)

BONUSES_PER_PAGE = 100
_LISTED_SLOTS: tuple[Slot, ...] = ("sub", "special", "main")


class PointsForm(EditForm):
    kind = Choice(N_("What matches"), KIND_SLOTS, required=True, hidden=True)
    points = Number(N_("Points"), POINTS, required=True)


class BonusForm(EditForm):
    part = Hidden()
    bonus = Bonus()


class BonusesQuery(Form):
    page = Number("")


class PairQuery(Form):
    a = Text(N_("First weapon"))
    b = Text(N_("Second weapon"))


@blueprint.get(f"{ROSTER}/scores")
def show(key: str, sent: EditForm | None = None) -> str:
    workspace = workspace_of(key)
    tested = _tested(workspace.graph)
    if is_htmx():
        return render_template("admin/editing/scores/explanation.html", tested=tested)
    size = usual_size(workspace.graph)
    targets = [board.target for board in sample_boards(workspace.graph, size, seed=0)]
    forms = {
        "sent": sent,
        "points_forms": _points_forms(workspace, sent),
        **_page_of_bonuses(workspace, sent),
        "new_bonus": BonusForm(origin="new-bonus", bonus=10, seen=str(Seen.of({"bonus": 0}))),
        "PairQuery": PairQuery,
    }
    shown = {"workspace": workspace, "tested": tested, "size": size, "targets": targets}
    return render_template("admin/editing/scores/page.html", **forms, **shown)


@blueprint.post(f"{ROSTER}/scores/points")
def fix_points(key: str) -> Response:
    def submit() -> Response:
        editor(form, key).save(KindPoints(form.kind.data), form.typed())
        return _saved(key)

    form = PointsForm.posted().cleared_by("formula", "points")
    return answer(form, lambda: show(key, form), submit)


@blueprint.post(f"{ROSTER}/scores/bonus")
def set_bonus(key: str) -> Response:
    def submit() -> Response:
        editor(form, key).save(PartBonus(*read_part_id(form.part.data)), form.typed())
        keeps_its_row = form.origin.data.startswith("bonus-") and form.bonus.data
        return _saved(key, form.origin.data if keeps_its_row else "bonuses")

    form = BonusForm.posted().cleared_by("no_bonus", "bonus")
    return answer(form, lambda: show(key, form), submit)


def _saved(key: str, anchor: str | None = None) -> Response:
    page = BonusesQuery.from_query().page.data
    return done(_("Saved to the draft."), "scores.show", key=key, page=page, _anchor=anchor)


def _points_forms(workspace: Workspace, sent: EditForm | None) -> dict[str, EditForm]:
    forms: dict[str, EditForm] = {}
    for number, kind in enumerate(workspace.graph.scoring.kinds.values(), 1):
        form = sent if isinstance(sent, PointsForm) and sent.kind.data == kind.key else PointsForm()
        forms[kind.key] = form.showing(KindPoints(kind.key), workspace)
        form.origin.data = f"kind-{number}"
        if form is not sent:
            form.points.data = kind.points or None  # so Fix starts from the present points
    return forms


def _page_of_bonuses(workspace: Workspace, sent: EditForm | None) -> dict[str, Any]:
    """Return the template values for one page of the list of parts that have bonus points.

    The parts come from the roster in `workspace`, and the page number comes from the URL.
    Each part has a form for editing its bonus.

    `sent` is a form that was just posted and refused, or None. If it is a part's bonus
    form, that part is always included, so that the admin can see the error.
    """
    refused = {sent.part.data: sent} if isinstance(sent, BonusForm) else {}
    parts = {
        f"{slot}:{part.key}": (slot, part)
        for slot in _LISTED_SLOTS
        for part in sorted(workspace.roster.parts[slot].values(), key=lambda part: part.name)
    }
    listed = [part_id for part_id, (_slot, part) in parts.items() if part.bonus]
    wanted = BonusesQuery.from_query().page.data or 1
    on_page, number, pages = page_of(listed, wanted, BONUSES_PER_PAGE)
    shown = {*on_page, *refused}
    bonuses = []
    for part_id, (slot, part) in parts.items():
        if part_id in shown:
            form = refused.get(part_id) or BonusForm()
            form.showing(PartBonus(slot, part.key), workspace)
            form.origin.data = f"bonus-{part_id}"
            bonuses.append((slot, part, form))
    return {"bonuses": bonuses, "pages": pages, "page": number if number > 1 else None}


def _tested(graph: RosterGraph) -> Explanation | None:
    """Return a breakdown of the points that one pair of weapons scores.

    The URL parameters `a` and `b` hold the keys of the two weapons. A missing or unknown
    key is replaced by a default weapon. The two defaults share a part, if any two weapons
    do. Return None if the roster in `graph` has fewer than two cards.
    """
    if len(graph.cards) < 2:
        return None
    first, second = next((group for group in graph.groups.values() if len(group) > 1), [0, 1])[:2]
    asked, cards = PairQuery.from_query(), graph.roster.cards
    a, b = cards.get(asked.a.data, graph.cards[first]), cards.get(asked.b.data, graph.cards[second])
    return explain_pair(graph.roster, a, b)
