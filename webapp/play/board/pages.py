"""Rendering the board, for every mode: the whole page, or for htmx the table alone."""

from collections.abc import Callable
from typing import Any

from flask import (
    Response,
    make_response,
    redirect,
    render_template,
    url_for,
)

from webapp.game.deal import OFFERED_SIZES, NoBoard
from webapp.game.rules import Mode
from webapp.play.games import service as games
from webapp.play.games.service import Stage, Table
from webapp.play.games.store import Opponent
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.web.context import current_site, current_visitor, is_htmx

# Milliseconds that a flip stays before the next is shown. The computer must be easy to follow;
# a friend's flips have to keep up with the friend, but a miss is gone once the next card turns.
COMPUTER_PAUSES = {"flip": 900, "pair": 1400, "miss": 1700}
FRIEND_PAUSES = {"flip": 100, "pair": 200, "miss": 700}
POLL_MS = 600
QUIET_POLL_MS = 2000  # when only a resignation or a rematch can come


def render(table: Table, refusal: str = "", status: int = 200) -> Response:
    context: dict[str, Any] = {"table": table, "view": table.view, "match": table.match}
    context |= {"refusal": refusal, "event": _event(table), "pause": _pause(table)}
    if not is_htmx():
        return make_response(
            render_template("play/board/page.html", **context, **_page(table)), status
        )
    response = make_response(render_template("play/board/table.html", **context), status)
    if table.view.over:  # reloading `/` would deal anew and lose the result
        response.headers["HX-Replace-Url"] = url_for("play.show", game_id=table.id)
    return response


def redirect_to(table: Table) -> Response:
    behind = table.match and table.match.behind
    address = url_for(
        "play.show", game_id=table.id, after=table.view.version - 1 if behind else None
    )
    return make_response(redirect(address, 303))


def or_no_board(mode: str, respond: Callable[[], Response], **choices: object) -> Response:
    """Where no board can be dealt, say why beside the means to choose another."""
    try:
        return respond()
    except NoBoard as error:
        context = deal_choices(mode) | choices
        return make_response(
            render_template("play/board/no_board.html", error=error, **context), 400
        )


def deal_choices(mode: str) -> dict[str, object]:
    """What the mode tabs and a form for a new game need."""
    return {"mode": mode, "rosters": rosters.offered(current_site()), "sizes": OFFERED_SIZES}


def _page(table: Table) -> dict[str, object]:
    site, view = current_site(), table.view
    first_look = view.mode == Mode.CLASSIC and not view.version
    return deal_choices(view.mode) | {
        "whole_page": True,
        "graph": graph_of(site, table.revision_id),
        "newcomer": first_look and games.is_newcomer(site, current_visitor()),
    }


def _event(table: Table) -> str:
    view, last = table.view, table.view.last_turn
    if view.over:
        return "over"
    if view.offer:
        return "offer"
    if not last:
        return "flip"
    return "pair" if last.taken else "left" if last.points else "miss"


def _pause(table: Table) -> int | None:
    """How long the page waits before it asks for news; None if there can be none."""
    if not (match := table.match):
        return None
    if match.behind:
        return (FRIEND_PAUSES if match.opponent == Opponent.FRIEND else COMPUTER_PAUSES)[
            _event(table)
        ]
    if match.opponent != Opponent.FRIEND or match.stage in (Stage.REMATCH, Stage.CLOSED):
        return None
    return QUIET_POLL_MS if match.can_move or table.view.over else POLL_MS
