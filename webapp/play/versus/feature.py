"""The hooks that make a game work for two players, in the mode called Versus.

They mark each move with which of the two players made it, play the computer's turns, and let a
player's page show the opponent's flips one at a time.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

from flask import after_this_request, get_template_attribute, request
from werkzeug.sansio.response import Response

from webapp.core.errors import InputError
from webapp.game.rules import Mode, Move
from webapp.game.view import Conditions
from webapp.play.board.pages import deal_choices
from webapp.play.games import service as games
from webapp.play.games.feature import Feature, GameOptions, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.play.versus import service, views
from webapp.play.versus.duel import Duel, duel_of, seat_of
from webapp.play.versus.store import Cancellation, Opponent
from webapp.site.installation import Site
from webapp.site.news import Topic
from webapp.site.visitor import Visitor
from webapp.web.context import is_htmx
from webapp.web.sessions import COOKIE_LIFETIME

# Milliseconds that a flip stays before the next is shown. The computer must be easy to follow;
# a friend's flips have to keep up with the friend, but a miss is gone once the next card turns.
COMPUTER_PAUSES = {"flip": 900, "pair": 1400, "miss": 1700}
FRIEND_PAUSES = {"flip": 100, "pair": 200, "miss": 700}

# This cookie notes how far the browser has been shown its latest games for two. So a player who
# reloads, or comes back later, is still shown every flip of the other side.
SEEN_COOKIE = "seen"
GAMES_NOTED = 8
_NOTE = re.compile(r"([0-9a-f]{24})-([0-9]{1,4})")


@dataclass(frozen=True, kw_only=True)
class VersusPanel(Panel):
    duel: Duel
    rematch: Duel | None  # the visitor's place in the rematch, once one has been asked for
    cancelled: Cancellation | None  # why the last rematch did not come about
    choices: dict[str, object]  # for the New game sheet, which only a whole page has
    pause: int | None  # milliseconds that this table stays in view; None if no other can follow


class Versus(Feature):
    def check_options(self, options: GameOptions) -> None:
        if options.opponent is not None and options.mode != Mode.VERSUS:
            raise InputError("Only Versus takes an opponent.")
        if options.opponent not in (None, *Opponent):
            raise InputError("The opponent must be one of: %(names)s.", names=", ".join(Opponent))

    def start(self, site: Site, visitor: Visitor, options: GameOptions) -> StoredGame | None:
        return service.start(site, visitor, options) if options.mode == Mode.VERSUS else None

    def takes_part(self, stored: StoredGame) -> bool:
        return stored.opponent is not None

    def conditions(self, site: Site, stored: StoredGame, conditions: Conditions) -> Conditions:
        return conditions._replace(watchable=stored.opponent == Opponent.FRIEND)

    def before_move(self, site: Site, visitor: Visitor, stored: StoredGame, move: Move) -> Move:
        signed = replace(move, player=seat_of(stored, visitor))
        service.check_move(site, stored, signed)
        return signed

    def after_move(self, site: Site, before: StoredGame, after: StoredGame) -> StoredGame:
        return service.follow_move(site, before, after)

    def topic(self, stored: StoredGame) -> Topic | None:
        return service.LINKED_GAMES if stored.opponent == Opponent.FRIEND else None

    def resume_at(self, visitor: Visitor, stored: StoredGame) -> int | None:
        return service.version_to_resume(stored, visitor, _versions_seen().get(stored.id))

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        duel = duel_of(stored, visitor, site.now(), shown.behind)
        if duel.seat is not None:
            after_this_request(lambda response: _note_as_seen(response, shown))
        rematch = games.find(site, stored.rematch_id) if stored.rematch_id else None
        seat_name = get_template_attribute("play/names.html", "seat_name")
        return VersusPanel(
            locked=not duel.can_move,
            seat_names=(seat_name(duel, 0), seat_name(duel, 1)),
            duel=duel,
            rematch=duel_of(rematch, visitor, site.now()) if rematch else None,
            cancelled=service.cancelled_rematch(site, stored),
            choices={} if is_htmx() else deal_choices("versus"),
            pause=_pause(shown, duel),
        )

    def json_fields(
        self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame
    ) -> dict[str, Any]:
        duel, view = duel_of(stored, visitor, site.now(), shown.behind), shown.view
        return {
            "opponent": duel.opponent,
            "seat": duel.seat,
            "turn": None if view.over else view.player,
            "score": view.scores[duel.seat or 0],
            "scores": view.scores,
            "winner": view.winner,
            "stage": duel.stage,
            "can_move": duel.can_move,
            "can_claim": duel.can_claim,
            "can_cancel": duel.can_cancel,
            "rematch": duel.rematch_id,
        }


def _pause(shown: ShownGame, duel: Duel) -> int | None:
    if duel.opponent == Opponent.FRIEND:
        return FRIEND_PAUSES.get(shown.view.event, 0)
    return COMPUTER_PAUSES[shown.view.event] if shown.behind else None


def _versions_seen() -> dict[str, int]:
    """Read from a cookie how many moves of each recent game this browser has been shown.

    Return a dict from game id to that number, with the most recently shown game last.
    """
    notes = _NOTE.findall(request.cookies.get(SEEN_COOKIE, ""))
    return {game: int(version) for game, version in notes}


def _note_as_seen(response: Response, shown: ShownGame) -> Response:
    notes = [note for note in _versions_seen().items() if note[0] != shown.id]
    if not shown.view.over:
        notes.append((shown.id, shown.view.version))
    text = ".".join(f"{game}-{version}" for game, version in notes[-GAMES_NOTED:])
    response.set_cookie(
        SEEN_COOKIE,
        text,
        COOKIE_LIFETIME,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response


versus = Versus(views.blueprint, views.api, slots="play/versus/slots.html")
