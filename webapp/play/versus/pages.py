"""A cookie notes how far this browser has been shown its latest games for two.

So a player who reloads, or comes back later, is still shown every flip of the other side.
"""

import re

from flask import Response, request

from webapp.play.board.pages import render
from webapp.play.games.service import ShownGame
from webapp.web.sessions import COOKIE_LIFETIME

COOKIE = "seen"
GAMES_NOTED = 8
_NOTE = re.compile(r"([0-9a-f]{24})-([0-9]{1,4})")


def versions_seen() -> dict[str, int]:
    """By game id, the latest last."""
    return {game: int(version) for game, version in _NOTE.findall(request.cookies.get(COOKIE, ""))}


def render_and_note(shown: ShownGame, refusal: str = "", status: int = 200) -> Response:
    response = render(shown, refusal, status)
    if shown.duel and shown.duel.seat is not None:
        notes = [note for note in versions_seen().items() if note[0] != shown.id]
        if not shown.view.over:
            notes.append((shown.id, shown.view.version))
        text = ".".join(f"{game}-{version}" for game, version in notes[-GAMES_NOTED:])
        response.set_cookie(
            COOKIE, text, COOKIE_LIFETIME, secure=request.is_secure, httponly=True, samesite="Lax"
        )
    return response
