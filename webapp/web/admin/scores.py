"""The scoring rules, a tester for any two weapons, and the spread of targets."""

from flask import request
from werkzeug.wrappers import Response

from webapp.core.errors import InputError
from webapp.game.editing.impact import sample_boards, usual_size
from webapp.game.editing.partners import Explanation, explain_pair
from webapp.game.graph import RosterGraph
from webapp.game.roster import SLOTS
from webapp.web.admin.common import ROSTER, blueprint, done, editor, render, typed, workspace_of
from webapp.web.context import is_htmx
from webapp.web.i18n import _


@blueprint.get(f"{ROSTER}/scores")
def scores(key: str, error: InputError | None = None) -> Response:
    workspace = workspace_of(key)
    tested = _tested(workspace.graph)
    if is_htmx():
        return render("scores/explanation", tested=tested)
    size = usual_size(workspace.graph)
    targets = [board.target for board in sample_boards(workspace.graph, size, seed=0)]
    return render(
        "scores/page", error, workspace=workspace, tested=tested, size=size, targets=targets
    )


@blueprint.post(f"{ROSTER}/scores/points")
def fix_points(key: str) -> Response:
    try:
        editor(key).fix_points(typed("kind"), None if typed("formula") else typed("points"))
    except InputError as error:
        return scores(key, error)
    return done(_("Saved to the draft."), "scores", key=key)


@blueprint.post(f"{ROSTER}/scores/bonus")
def set_bonus(key: str) -> Response:
    slot, _colon, part = typed("part").partition(":")
    try:
        if slot not in SLOTS:
            raise InputError("Choose a part.", field="part")
        editor(key).set_bonus(slot, part, "0" if typed("no_bonus") else typed("bonus"))
    except InputError as error:
        return scores(key, error)
    return done(_("Saved to the draft."), "scores", key=key)


def _tested(graph: RosterGraph) -> Explanation | None:
    """The two weapons asked for; until then, the first that pair."""
    if len(graph.cards) < 2:
        return None
    first, second = next((group for group in graph.groups.values() if len(group) > 1), [0, 1])[:2]
    a = graph.roster.cards.get(request.args.get("a", ""), graph.cards[first])
    b = graph.roster.cards.get(request.args.get("b", ""), graph.cards[second])
    return explain_pair(graph.roster, a, b)
