"""The review of a finished game: the whole board, or one turn of it."""

from collections.abc import Iterable
from itertools import groupby

from flask import Blueprint, Response

from webapp.core.errors import N_
from webapp.game.scoring import shared_slots
from webapp.game.verdicts import JudgedTurn
from webapp.game.view import Shortfall
from webapp.play.api.forms import Json, api_blueprint
from webapp.play.board.pages import redirect_to, render_page
from webapp.play.review import service
from webapp.play.review.lesson import lesson_of
from webapp.rosters.pages import use_words_of
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import Number, Text
from webapp.web.forms import Form

blueprint = Blueprint("review", __name__)
api = api_blueprint("review_api")


class TurnQuery(Form):
    turn = Number(N_("Turn"), default=0)
    show = Text(N_("Picture"))


class RetryForm(Form):
    turn = Number(N_("Turn"), default=1)


@blueprint.get("/games/<game_id>/review")
def show(game_id: str) -> str:
    game = service.show(current_site(), current_visitor(), game_id)
    use_words_of(game.revision_id)
    review, asked = game.review, TurnQuery.from_query().checked()
    step = game.turn(asked.turn.data) if asked.turn.data else None
    pictures = ["known", "before", "after"] if step and step.turn.points else ["known", "before"]
    return render_page(
        "play/review/page.html",
        "ladder" if game.level else review.game.rules.mode,
        game=game,
        review=review,
        step=step,
        lesson=step and lesson_of(review.game, step),
        shortfall=review.costliest and Shortfall.of(review.costliest),
        pictures=pictures,
        picture=asked.show.data if asked.show.data in pictures else pictures[0],
        witness_open=asked.show.data == "witness",
        runs=_runs(review.turns, bool(game.opponent)),
        shared_slots=shared_slots,
    )


@blueprint.post("/games/<game_id>/retry")
def try_again(game_id: str) -> Response:
    number = RetryForm.posted().checked().turn.data
    return redirect_to(service.try_again(current_site(), current_visitor(), game_id, number))


@blueprint.post("/games/<game_id>/face-up")
def solve_face_up(game_id: str) -> Response:
    return redirect_to(service.solve_face_up(current_site(), current_visitor(), game_id))


@api.get("/games/<game_id>/review")
def show_json(game_id: str) -> Json:
    review = service.show_solo(current_site(), current_visitor(), game_id).review
    turns = [
        {
            "number": step.number,
            "positions": step.pair,
            "points": step.turn.points,
            "taken": step.turn.taken,
            "verdict": step.verdict,
            "loss": step.loss,
        }
        for step in review.turns
    ]
    return {"score": review.game.score, "target": review.board.target, "turns": turns}


def _runs(turns: Iterable[JudgedTurn], versus: bool) -> list[list[JudgedTurn]]:
    """Each pair or loss on its own, and like misses in a row together."""

    def likeness(step: JudgedTurn) -> int | str:
        if step.turn.points or step.loss:
            return step.number
        return "" if versus else step.verdict

    return [list(run) for _, run in groupby(turns, likeness)]
