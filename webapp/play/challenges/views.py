"""Challenge a friend to the cards of a finished game."""

from flask import Blueprint, Response, make_response, redirect, render_template, request, url_for

from webapp.play.board.pages import deal_choices, redirect_to
from webapp.play.challenges import service
from webapp.rosters.pages import use_words_of
from webapp.web.context import current_site, current_visitor

blueprint = Blueprint("challenges", __name__)


@blueprint.app_template_global()
def challenge_standing(challenge_id: str) -> service.Challenge:
    return service.show(current_site(), current_visitor(), challenge_id)


@blueprint.post("/games/<game_id>/challenge")
def create(game_id: str) -> Response:
    challenge_id = service.create(current_site(), current_visitor(), game_id)
    return make_response(redirect(url_for(".show", challenge_id=challenge_id), 303))


@blueprint.get("/challenges/<challenge_id>")
def show(challenge_id: str) -> str:
    challenge = challenge_standing(challenge_id)
    use_words_of(challenge.revision_id)
    return render_template(
        "play/challenges/page.html", challenge=challenge, **deal_choices("challenge")
    )


@blueprint.get("/challenges/<challenge_id>/poll")
def poll(challenge_id: str) -> Response | str:
    challenge = challenge_standing(challenge_id)
    if request.args.get("seen") == challenge.digest:
        return Response(status=204)
    return render_template("play/challenges/standing.html", challenge=challenge)


@blueprint.post("/challenges/<challenge_id>")
def accept(challenge_id: str) -> Response:
    return redirect_to(service.accept(current_site(), current_visitor(), challenge_id))
