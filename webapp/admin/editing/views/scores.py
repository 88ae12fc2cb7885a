"""The scoring rules, a tester for any two weapons, and the spread of targets."""

from flask import Blueprint, Response, render_template

from webapp.admin.drafts.impact import sample_boards, usual_size
from webapp.admin.editing.checks import POINTS
from webapp.admin.editing.forms import Bonus, editor
from webapp.admin.editing.partners import Explanation, explain_pair
from webapp.admin.forms import AdminForm, Hidden
from webapp.admin.pages import ROSTER, done, workspace_of
from webapp.core.errors import N_, InputError
from webapp.game.graph import RosterGraph
from webapp.game.roster import SLOTS
from webapp.game.scoring import KIND_SLOTS
from webapp.web.context import is_htmx
from webapp.web.fields import Choice, Number, Text
from webapp.web.forms import Form, answer
from webapp.web.i18n import _

blueprint = Blueprint("scores", __name__)


class PointsForm(AdminForm):
    kind = Choice(N_("What matches"), KIND_SLOTS, required=True, hidden=True)
    points = Number(N_("Points"), POINTS, required=True)


class BonusForm(AdminForm):
    part = Hidden()
    bonus = Bonus()


class PairQuery(Form):
    a = Text(N_("First weapon"))
    b = Text(N_("Second weapon"))


@blueprint.get(f"{ROSTER}/scores")
def show(key: str, sent: AdminForm | None = None) -> str:
    workspace = workspace_of(key)
    tested = _tested(workspace.graph)
    if is_htmx():
        return render_template("admin/editing/scores/explanation.html", tested=tested)
    size = usual_size(workspace.graph)
    targets = [board.target for board in sample_boards(workspace.graph, size, seed=0)]
    forms = {"sent": sent, "PointsForm": PointsForm, "BonusForm": BonusForm, "PairQuery": PairQuery}
    shown = {"workspace": workspace, "tested": tested, "size": size, "targets": targets}
    return render_template("admin/editing/scores/page.html", **forms, **shown)


@blueprint.post(f"{ROSTER}/scores/points")
def fix_points(key: str) -> Response:
    def submit() -> Response:
        editor(form, key).fix_points(form.kind.data, form.points.data)
        return done(_("Saved to the draft."), "scores.show", key=key)

    form = PointsForm.posted().cleared_by("formula", "points")
    return answer(form, lambda: show(key, form), submit)


@blueprint.post(f"{ROSTER}/scores/bonus")
def set_bonus(key: str) -> Response:
    def submit() -> Response:
        slot, _colon, part = form.part.data.partition(":")
        if slot not in SLOTS:
            raise InputError("Choose a part.")
        editor(form, key).set_bonus(slot, part, form.bonus.data)
        return done(_("Saved to the draft."), "scores.show", key=key)

    form = BonusForm.posted().cleared_by("no_bonus", "bonus")
    return answer(form, lambda: show(key, form), submit)


def _tested(graph: RosterGraph) -> Explanation | None:
    """The two weapons asked for; until then, the first that pair."""
    if len(graph.cards) < 2:
        return None
    first, second = next((group for group in graph.groups.values() if len(group) > 1), [0, 1])[:2]
    asked, cards = PairQuery.from_query(), graph.roster.cards
    a, b = cards.get(asked.a.data, graph.cards[first]), cards.get(asked.b.data, graph.cards[second])
    return explain_pair(graph.roster, a, b)
