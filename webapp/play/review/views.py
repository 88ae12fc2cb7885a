"""The review of a finished game: the whole board, or one turn of it."""

from collections.abc import Iterable
from itertools import groupby

from flask import Blueprint, render_template

from webapp.core.errors import N_
from webapp.game.scoring import shared_slots
from webapp.play.review import service
from webapp.play.review.analysis import TurnReview
from webapp.site.errors import NotFound
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import Number, Text
from webapp.web.forms import Form

blueprint = Blueprint("review", __name__)


class TurnQuery(Form):
    turn = Number(N_("Turn"), default=0)
    show = Text(N_("Picture"))


@blueprint.get("/games/<game_id>/review")
def show(game_id: str) -> str:
    game = service.show(current_site(), current_visitor(), game_id)
    turns = game.review.turns
    asked = TurnQuery.from_query().checked()
    number, wanted = asked.turn.data, asked.show.data
    if not 0 <= number <= len(turns):
        raise NotFound("This game has no turn %(number)s.", number=number)
    step = turns[number - 1] if number else None
    pictures = _pictures(step) if step else []
    usual = "witness" if "witness" in pictures else "before"
    return render_template(
        "play/review/page.html",
        game=game,
        review=game.review,
        step=step,
        pictures=pictures,
        picture=wanted if wanted in pictures else usual,
        runs=_runs(turns),
        shared_slots=shared_slots,
    )


def _pictures(step: TurnReview) -> list[str]:
    """The ways to draw a turn."""
    if step.blockage:
        return ["before", "after", "witness"]
    return ["before", "after"] if step.turn.points else ["before"]


def _runs(turns: Iterable[TurnReview]) -> list[list[TurnReview]]:
    """Each pair on its own, and misses in a row together."""
    return [list(run) for _, run in groupby(turns, lambda step: step.turn.points and step.number)]
