"""Routes that show the review of a finished game, as a page or as JSON.

Two more routes start a practice replay of the game.
"""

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

    `asked` is the parsed query string. `asked.turn` is the number of the turn to explain,
    or 0 for none. `asked.show` selects a diagram for that turn:

    - "known" (the default): the cards that the player had seen.
    - "before": the best matching of the cards that were left before the turn.
    - "after": the same after the turn. Only a turn that found a pair has this diagram.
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
    """Return the template variables for the review page of a game with the swap round.

    `asked` is the parsed query string. The page shows one swap at a time, and
    `asked.step` is that swap's number, from 1. The step after the last swap shows the
    final rows. Raise `NotFound` if there is no such step.

    The page also shows one wasted turn at a time. A turn is wasted if it flips two
    cards that were seen before and do not pair. The search for a wasted turn starts at
    turn number `asked.turn`. If it finds none, the game's last wasted turn is shown.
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
    """Return the extra JSON fields for the review of a game with the swap round.

    `par` is the analysis of that game. The fields include the player's swaps, the
    number of hints used, and a suggested sequence of swaps that reaches the target.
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
    """Split `turns` into groups, each of which the review page shows as one item.

    A turn is in a group by itself if it found a pair, or if it lowered the best score
    that was still possible. All other turns are uneventful.

    In a solo game, consecutive uneventful turns form a group if they have the same
    `verdict` attribute. If `versus` is true, they form a group whatever their verdicts.
    """

    def likeness(step: JudgedTurn) -> int | str:
        if step.turn.points or step.loss:
            return step.number
        return "" if versus else step.verdict

    return [list(run) for _, run in groupby(turns, likeness)]
