"""The pages and JSON API of the Run, a mode of ever harder face-up boards with three lives.

Moves on its boards go through the ordinary game routes.
"""

from flask import Blueprint, Response, make_response, url_for

from webapp.play.api.forms import Created, Json, api_blueprint, json_body, optional
from webapp.play.api.pages import created, game_json
from webapp.play.board.pages import choose_roster, or_no_board, redirect_to, render, render_page
from webapp.play.games import service as games
from webapp.play.ladder.views import RosterForm
from webapp.play.run import service
from webapp.play.run.store import LIVES, Run
from webapp.rosters import service as rosters
from webapp.rosters.pages import use_words_on_offer
from webapp.site.errors import Conflict
from webapp.web.context import current_site, current_visitor
from webapp.web.forms import go_to

blueprint = Blueprint("run", __name__)
blueprint.add_app_template_global(lambda: LIVES, "run_lives")
api = api_blueprint("run_api")


@blueprint.get("/run")
def home() -> Response:
    """Show the page of the Run, a series of ever harder boards played with three lives.

    If the visitor has a Run under way, show its latest board. Otherwise show the page that starts
    one.
    """
    site, visitor = current_site(), current_visitor()
    key = choose_roster(RosterForm.from_query().checked().roster.data)
    history = service.history_of(site, visitor)
    if run := history.unfinished:
        stored = games.find(site, run.boards[-1].game_id)
        return (
            render(stored) if stored and (run.in_play or stored.game.over) else _to_result(run.id)
        )
    use_words_on_offer(key)
    choices = {
        "rosters": rosters.offered(site),
        "roster_key": key and rosters.choose(site, key).key,
    }
    return make_response(render_page("play/run/page.html", "ladder", history=history, **choices))


@blueprint.post("/run")
def start() -> Response:
    key = choose_roster(RosterForm.posted().checked().roster.data)

    def begin() -> Response:
        service.start(current_site(), current_visitor(), key)
        return go_to(url_for(".home"))

    return or_no_board("ladder", begin)


@blueprint.get("/run/<run_id>")
def show(run_id: str) -> str:
    site = current_site()
    run = service.load(site, current_visitor(), run_id)
    use_words_on_offer()
    return render_page(
        "play/run/result.html",
        "ladder",
        run=run,
        earlier_best=service.best_before(site, run),
        kept=service.kept_games(site, run),
        kept_days=site.settings.abandoned_days,
    )


@blueprint.post("/run/<run_id>/boards")
def next_board(run_id: str) -> Response:
    def deal() -> Response:
        try:
            return redirect_to(service.next_board(current_site(), current_visitor(), run_id)[0])
        except Conflict:  # The Run ended in another tab.
            return _to_result(run_id)

    return or_no_board("ladder", deal)


@blueprint.post("/run/<run_id>/end")
def end(run_id: str) -> Response:
    service.end(current_site(), current_visitor(), run_id)
    return _to_result(run_id)


def _to_result(run_id: str) -> Response:
    return go_to(url_for("run.show", run_id=run_id))


@api.post("/runs")
def start_json() -> Created | Json:
    roster = optional(json_body(), "roster", str)
    run, is_new = service.start(current_site(), current_visitor(), roster)
    if not is_new:
        return _run_json(run)
    return _run_json(run), 201, {"Location": url_for(".show_json", run_id=run.id)}


@api.get("/runs")
def list_json() -> Json:
    history = service.history_of(current_site(), current_visitor())
    return {"best": history.best, "runs": list(map(_run_json, history.latest))}


@api.get("/runs/<run_id>")
def show_json(run_id: str) -> Json:
    return _run_json(service.load(current_site(), current_visitor(), run_id))


@api.post("/runs/<run_id>/boards")
def next_board_json(run_id: str) -> Created | Json:
    stored, is_new = service.next_board(current_site(), current_visitor(), run_id)
    return created(stored) if is_new else game_json(stored)


@api.post("/runs/<run_id>/end")
def end_json(run_id: str) -> Json:
    return _run_json(service.end(current_site(), current_visitor(), run_id))


def _run_json(run: Run) -> Json:
    return {
        "id": run.id,
        "url": url_for("run.show", run_id=run.id, _external=True),
        "roster": run.roster_key,
        "status": "over" if run.over else "playing",
        "solved": run.solved,
        "lives": run.lives,
        "game": run.in_play.game_id if run.in_play else None,
        "boards": [
            {"number": board.number, "game": board.game_id, "solved": board.solved}
            for board in run.boards
        ],
    }
