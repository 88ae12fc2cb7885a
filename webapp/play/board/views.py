"""The routes that start a game, show its page and play its moves.

Each form works as a plain POST. An htmx request gets only the playing area, not the whole page.
"""

from flask import Blueprint, Response, request

from webapp.core.errors import N_
from webapp.game.rules import Action, IllegalMove, Mode, Move
from webapp.play.board.pages import choose_roster, or_no_board, redirect_to, render
from webapp.play.games import service as games
from webapp.site.errors import Conflict
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.fields import Choice, Number, Text, Tick
from webapp.web.forms import Form
from webapp.web.i18n import explain

blueprint = Blueprint("play", __name__)


class NewGameForm(Form):
    mode = Choice(N_("Mode"), Mode, default=Mode.CLASSIC)
    roster = Text(N_("Roster"), default=None)
    cards = Number(N_("Cards"))
    opponent = Text(N_("Opponent"), default=None)
    day = Text(N_("Day"), default=None)
    names_only = Tick(N_("Names only"))
    original = Tick(N_("Original rules"))


class MoveForm(Form):
    action = Choice(N_("Action"), Action, default=Action.FLIP)
    position = Number(N_("Card"))
    chosen = Number(N_("Card"))  # in the swap round, the card that was picked first
    version = Number(N_("Move number"))
    ranked = Tick(N_("Ranked"))  # what the page told the player


class AfterQuery(Form):
    after = Number(N_("Move number"))  # the last version that the asker has seen


@blueprint.get("/")
def home() -> Response:
    return solo(Mode.CLASSIC)


@blueprint.get("/<any(tactics, puzzle, relaxed):mode>")
def solo(mode: str) -> Response:
    def resume() -> Response:
        return render(games.resume(current_site(), current_visitor(), Mode(mode), choose_roster()))

    return or_no_board(mode, resume, offers_form=True)


@blueprint.post("/games")
def create() -> Response:
    wish = NewGameForm.posted().checked().data
    original, usual = wish.pop("original"), games.usual_options(wish["mode"])

    def start() -> Response:
        options = wish | usual | {"swaps": usual["swaps"] and not original}
        options["roster"] = choose_roster(wish["roster"])
        return redirect_to(games.start(current_site(), current_visitor(), **options))

    kept = {name: wish[name] for name in ("cards", "opponent", "names_only")}
    kept |= {"roster_key": wish["roster"], "original": original}
    return or_no_board(wish["mode"], start, **kept, offers_form=wish["mode"] != Mode.DAILY)


@blueprint.get("/games/<game_id>")
def show(game_id: str) -> Response:
    """Show a game's page.

    With `?after=N`, show a two-player game as it stood after its first N + 1 moves. This
    lets a browser without JavaScript step through the opponent's flips, one at a time.
    """
    after = AfterQuery.read(request.args)["after"]
    site, visitor = current_site(), current_visitor()
    stored = games.load(site, game_id)
    if after is not None:
        return render(stored, after + 1)
    versions = (feature.resume_at(visitor, stored) for feature in games.features_in(site, stored))
    return render(stored, next((version for version in versions if version is not None), None))


@blueprint.post("/games/<game_id>/moves")
def move(game_id: str) -> Response:
    site, visitor = current_site(), current_visitor()
    form = MoveForm.read(request.form)
    made, version = Move(form["action"], form["position"]), form["version"]
    if made.action == Action.FLIP and "chosen" in request.form:
        if form["chosen"] in (None, made.position):
            # Without JavaScript, choosing the first card of a swap or putting it back comes here.
            chosen = made.position if form["chosen"] is None else None
            return render(games.load_own(site, visitor, game_id), chosen=chosen)
        made = Move(Action.SWAP, form["chosen"], other=made.position)
    # The answer shows the sender's own move. The page then steps through any reply to it.
    seen = games.load(site, game_id).game.version if version is None else version
    try:
        stored = games.move(site, visitor, game_id, made, version, form["ranked"])
    except (Conflict, IllegalMove) as refusal:
        response = render(games.load(site, game_id), seen + 1, explain(refusal), 409)
        if isinstance(refusal, Conflict):
            response.headers["Inkmatch-Stale"] = "true"
        return response
    is_hint = made.action == Action.HINT
    # A hint on face-down cards is not stored, so a redirect would lose it.
    if is_htmx() or (is_hint and stored.game.last_action != Action.HINT):
        return render(stored, seen + 1, with_hint=is_hint)
    return redirect_to(stored, after=seen if stored.game.version > seen + 1 else None)
