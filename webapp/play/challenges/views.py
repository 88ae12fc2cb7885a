"""The pages and API routes that create, show and accept challenges.

A challenge is a link that lets a friend play the cards of a finished game and compare results.
"""

from dataclasses import asdict

from flask import Blueprint, Response, render_template, url_for

from webapp.play.api.forms import Created, Json, api_blueprint, json_body
from webapp.play.api.pages import created
from webapp.play.board.pages import redirect_to, render_page
from webapp.play.challenges import service
from webapp.play.nicknames import service as nicknames
from webapp.play.nicknames.forms import NicknameForm
from webapp.rosters.pages import use_words_of
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.forms import answer, go_to
from webapp.web.serving.streams import event_stream

blueprint = Blueprint("challenges", __name__)
api = api_blueprint("challenges_api")


@blueprint.post("/games/<game_id>/challenge")
def create(game_id: str) -> Response:
    challenge_id = service.create(current_site(), current_visitor(), game_id)
    return go_to(url_for(".show", challenge_id=challenge_id))


@blueprint.get("/challenges/<challenge_id>")
def show(challenge_id: str) -> str:
    return _page(challenge_id, NicknameForm.as_stored())


@blueprint.post("/challenges/<challenge_id>/nickname")
def set_nickname(challenge_id: str) -> Response:
    form = NicknameForm.posted()

    def save() -> Response:
        nicknames.choose(current_site(), current_visitor(), form.nickname.data)
        return go_to(url_for(".show", challenge_id=challenge_id))

    return answer(form, lambda: _page(challenge_id, form), save)


def _page(challenge_id: str, form: NicknameForm) -> str:
    challenge = service.show(current_site(), current_visitor(), challenge_id)
    use_words_of(challenge.revision_id)
    if is_htmx():
        return render_template("play/challenges/standing.html", challenge=challenge, form=form)
    return render_page("play/challenges/page.html", "", challenge=challenge, form=form)


@blueprint.get("/challenges/<challenge_id>/events")
def events(challenge_id: str) -> Response:
    return event_stream(service.CHALLENGES, challenge_id)


@blueprint.post("/challenges/<challenge_id>")
def accept(challenge_id: str) -> Response:
    return redirect_to(service.accept(current_site(), current_visitor(), challenge_id))


@api.post("/games/<game_id>/challenge")
def create_json(game_id: str) -> Created:
    json_body()
    challenge_id = service.create(current_site(), current_visitor(), game_id)
    location = url_for(".show_json", challenge_id=challenge_id)
    return show_json(challenge_id), 201, {"Location": location}


@api.get("/challenges/<challenge_id>")
def show_json(challenge_id: str) -> Json:
    challenge = service.show(current_site(), current_visitor(), challenge_id)
    return {
        "id": challenge.id,
        "url": url_for("challenges.show", challenge_id=challenge.id, _external=True),
        "mode": challenge.mode,
        "cards": challenge.cards,
        "names_only": challenge.names_only,
        "swaps": challenge.swaps,
        "target": challenge.target,
        "game": challenge.own_game,
        "places": [asdict(place) for place in challenge.places],
    }


@api.post("/challenges/<challenge_id>/games")
def accept_json(challenge_id: str) -> Created:
    json_body()
    return created(service.accept(current_site(), current_visitor(), challenge_id))
