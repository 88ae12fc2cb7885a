"""Rendering the board, for every mode: the whole page, or for htmx the table alone."""

from collections.abc import Callable
from typing import Any

from flask import (
    Response,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)

from webapp.game.deal import OFFERED_SIZES, NoBoard
from webapp.game.rules import Mode
from webapp.play.games import service as games
from webapp.play.games.service import ShownGame, Stage
from webapp.play.games.store import Opponent
from webapp.rosters import service as rosters
from webapp.rosters.pages import use_words_of, use_words_on_offer
from webapp.rosters.service import graph_of
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.serving.compression import compressed

# Milliseconds that a flip stays before the next is shown. The computer must be easy to follow;
# a friend's flips have to keep up with the friend, but a miss is gone once the next card turns.
COMPUTER_PAUSES = {"flip": 900, "pair": 1400, "miss": 1700}
FRIEND_PAUSES = {"flip": 100, "pair": 200, "miss": 700}
POLL_MS = 600
QUIET_POLL_MS = 2000  # when only a resignation or a rematch can come
RARE_POLL_MS = 10000  # long after the end, a rematch can still be asked for or withdrawn


def render(shown: ShownGame, refusal: str = "", status: int = 200) -> Response:
    use_words_of(shown.revision_id)
    context: dict[str, Any] = {"shown": shown, "view": shown.view, "duel": shown.duel}
    context |= {"refusal": refusal, "event": _event(shown), "pause": _pause(shown)}
    if not is_htmx():
        page = render_template("play/board/page.html", **context, **_page(shown))
        response = make_response(page, status)
        # Compressed beside a stranger's nickname, the CSRF token would show in the page's size.
        return response if shown.duel or shown.view.over else compressed(response)
    response = make_response(render_template("play/board/table.html", **context), status)
    if shown.view.over:  # reloading `/` would deal anew and lose the result
        response.headers["HX-Replace-Url"] = url_for("play.show", game_id=shown.id)
    return compressed(response)


def redirect_to(shown: ShownGame) -> Response:
    behind = shown.duel and shown.duel.behind
    address = url_for(
        "play.show", game_id=shown.id, after=shown.view.version - 1 if behind else None
    )
    return make_response(redirect(address, 303))


def or_no_board(mode: str, respond: Callable[[], Response], **choices: object) -> Response:
    """Where no board can be dealt, say why beside the means to choose another."""
    if request.method == "HEAD":  # a link checker or a monitor: no game is dealt and stored for it
        return Response(iter(()))
    try:
        return respond()
    except NoBoard as error:
        use_words_on_offer(request.values.get("roster"))
        context = deal_choices(mode) | choices
        return make_response(
            render_template("play/board/no_board.html", error=error, **context), 400
        )


def deal_choices(mode: str) -> dict[str, object]:
    """What the mode tabs and a form for a new game need."""
    return {"mode": mode, "rosters": rosters.offered(current_site()), "sizes": OFFERED_SIZES}


def _page(shown: ShownGame) -> dict[str, object]:
    site, view = current_site(), shown.view
    first_look = view.mode == Mode.CLASSIC and not view.version
    return deal_choices(view.mode) | {
        "whole_page": True,
        "graph": graph_of(site, shown.revision_id),
        "newcomer": first_look and games.is_newcomer(site, current_visitor()),
    }


def _event(shown: ShownGame) -> str:
    view, last = shown.view, shown.view.last_turn
    if view.over:
        return "over"
    if view.offer:
        return "offer"
    if not last:
        return "flip"
    return "pair" if last.taken else "left" if last.points else "miss"


def _pause(shown: ShownGame) -> int | None:
    """How long the page waits before it asks for news; None if there can be none."""
    if not (duel := shown.duel):
        return None
    if duel.behind:
        return (FRIEND_PAUSES if duel.opponent == Opponent.FRIEND else COMPUTER_PAUSES)[
            _event(shown)
        ]
    if duel.opponent != Opponent.FRIEND:
        return None
    if duel.stage in (Stage.REMATCH, Stage.CLOSED):
        return None if duel.watching else RARE_POLL_MS
    return QUIET_POLL_MS if duel.can_move or shown.view.over else POLL_MS
