"""The page that reviews a finished game, its buttons that replay it, and the review as JSON."""

from collections.abc import Iterable
from itertools import groupby

from flask import Blueprint, Response

from webapp.core.errors import N_
from webapp.game.rules import par_stars
from webapp.game.scoring import shared_slots
from webapp.game.swaps import rows_of
from webapp.game.verdicts import JudgedTurn, judge
from webapp.game.view import Shortfall, share_of
from webapp.play.api.forms import Json, api_blueprint
from webapp.play.board.pages import redirect_to, render_page
from webapp.play.review import service
from webapp.play.review.analysis import review
from webapp.play.review.lesson import lesson_of
from webapp.play.review.par import ParReview, ReviewedSwap, review_par
from webapp.play.review.service import ReviewedGame
from webapp.rosters.pages import use_words_of
from webapp.site.errors import NotFound
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import Number, Text
from webapp.web.forms import Form

blueprint = Blueprint("review", __name__)
api = api_blueprint("review_api")


class ReviewQuery(Form):
    turn = Number(N_("Turn"), default=0)
    step = Number(N_("Step"), default=1)
    show = Text(N_("Picture"))


class RetryForm(Form):
    turn = Number(N_("Turn"), default=1)


@blueprint.get("/games/<game_id>/review")
def show(game_id: str) -> str:
    """Render the review page of a finished game.

    The page analyses the player's swaps if the game has a swap round, and their turns otherwise.
    """
    game = service.show(current_site(), current_visitor(), game_id)
    use_words_of(game.revision_id)
    asked = ReviewQuery.from_query().checked()
    if asked.turn.data:
        game.check_turn(asked.turn.data)
    played = game.played
    if played.rules.swaps:
        template, context = "play/review/par/page.html", _par_context(game, asked)
    else:
        template, context = "play/review/page.html", _verdicts_context(game, asked)
    tab = "ladder" if game.level else played.rules.mode
    share = share_of(played.score, played.board.target)
    return render_page(template, tab, game=game, share=share, **context)


def _verdicts_context(game: ReviewedGame, asked: ReviewQuery) -> dict[str, object]:
    """Return the template variables for the review page of a game without the swap round.

    `asked` is the parsed query string. It may select one turn to explain. It may also select the
    diagram shown for that turn: the cards as the player had seen them, or the best pairs before or
    after the turn.
    """
    found = review(game.played)
    step = found.turns[asked.turn.data - 1] if asked.turn.data else None
    pictures = ["known", "before", "after"] if step and step.turn.points else ["known", "before"]
    return {
        "review": found,
        "step": step,
        "lesson": step and lesson_of(game.played, step),
        "shortfall": found.costliest and Shortfall.of(found.costliest),
        "pictures": pictures,
        "picture": asked.show.data if asked.show.data in pictures else pictures[0],
        "witness_open": asked.show.data == "witness",
        "runs": _runs(found.turns, bool(game.opponent)),
        "shared_slots": shared_slots,
    }


def _par_context(game: ReviewedGame, asked: ReviewQuery) -> dict[str, object]:
    """Return the template variables for the review page of a game that has a swap round.

    `asked` holds the URL's query parameters. The page shows one swap at a time, and `asked.step`
    says which, counting from 1. One extra step at the end shows the final rows. A step out of range
    raises `NotFound`.

    The page also shows one wasted turn, in which the player flipped two cards that they had already
    seen and that did not pair. It shows the first one at or after turn number `asked.turn`, or the
    game's last one if there is none.
    """
    found = review_par(game.played)
    last_step = max(len(found.made), len(found.way)) + 1
    if not 1 <= asked.step.data <= last_step:
        raise NotFound("This game has no swap %(number)s.", number=asked.step.data)
    earlier = sum(slip.step.number < asked.turn.data for slip in found.slips)
    return {
        "review": found,
        "stars": par_stars(game.played.over_par, game.assisted),
        "step": asked.step.data,
        "last_step": last_step,
        "slip_number": min(earlier + 1, len(found.slips)),
    }


@blueprint.post("/games/<game_id>/retry")
def try_again(game_id: str) -> Response:
    number = RetryForm.posted().checked().turn.data
    return redirect_to(service.try_again(current_site(), current_visitor(), game_id, number))


@blueprint.post("/games/<game_id>/face-up")
def solve_face_up(game_id: str) -> Response:
    return redirect_to(service.solve_face_up(current_site(), current_visitor(), game_id))


@api.get("/games/<game_id>/review")
def show_json(game_id: str) -> Json:
    """Return the review of a finished solo game as JSON: its score, its target and each turn.

    For a game with the swap round, it also compares the player's swaps with par.
    """
    game = service.show_solo(current_site(), current_visitor(), game_id)
    played = game.played
    par = review_par(played) if played.rules.swaps else None
    turns = [
        {
            "number": step.number,
            "positions": step.pair,
            "points": step.turn.points,
            "taken": step.turn.taken,
            "verdict": step.verdict,
            "loss": step.loss,
        }
        for step in (par.turns if par else judge(played))
    ]
    answer = {"score": played.score, "target": played.board.target, "turns": turns}
    return answer | _par_json(par) if par else answer


def _par_json(par: ParReview) -> Json:
    """Return the JSON fields that a game's review has only if the game has a swap round.

    They describe the player's wasted turns, swaps and hints, and the shortest sequence of swaps
    that was found to reach the target. The argument `par` is not a number, but the analysis that
    compares the player's moves with that sequence.
    """

    def swap_json(swap: ReviewedSwap) -> Json:
        return {"positions": swap.cards, "score": swap.score, "gain": swap.gain}

    game = par.game
    return {
        "slips": [
            {
                "turn": slip.step.number,
                "positions": slip.step.pair,
                "seen_on": [slip.first.turn, slip.second.turn],
                "partner": slip.partner
                and {"position": slip.partner.position, "seen_on": slip.partner.turn},
            }
            for slip in par.slips
        ],
        "rows": rows_of(game.swap_round.start) if game.swap_round else None,
        "swaps": [
            swap_json(swap) | {"after_hint": swap.after_hint, "undone": swap.undone}
            for swap in par.made
        ],
        "shortest_way": list(map(swap_json, par.way)),
        "hints": game.hints,
        "fewest_swaps": game.fewest_swaps,
        "over_par": game.over_par,
    }


def _runs(turns: Iterable[JudgedTurn], versus: bool) -> list[list[JudgedTurn]]:
    """Group consecutive turns, so that the review page can show uneventful ones as a single item.

    A turn that found a pair or lost points is a group by itself. In a solo game, other consecutive
    turns are grouped if they were judged alike, for example as each showing a new card. In a game
    for two (`versus`), they are grouped however they were judged.
    """

    def likeness(step: JudgedTurn) -> int | str:
        if step.turn.points or step.loss:
            return step.number
        return "" if versus else step.verdict

    return [list(run) for _, run in groupby(turns, likeness)]
