"""The board's cards as buttons. A loop in the template would be a tenth of a move's cost."""

from collections.abc import Sequence

from flask import Blueprint
from markupsafe import Markup

from webapp.game.view import CardView, GameView
from webapp.web.macro_cache import cached_macro

blueprint = Blueprint("card_buttons", __name__)


@blueprint.app_template_global()
def card_buttons(view: GameView, locked: bool, seat_names: Sequence[str]) -> Markup:
    lit = view.last_turn.positions if view.last_turn else ()

    def button(seen: CardView) -> Markup:
        owner = "" if seen.owner is None else seat_names[seen.owner]
        is_last, is_locked = seen.position in lit, bool(locked) or seen.state == "taken"
        looks = _mark(view, seen), is_last, is_locked, view.rules.face_up, owner
        return cached_macro("game/card_button.html", "card_button", seen, *looks)

    return Markup("".join(map(button, view.cards)))


def _mark(view: GameView, seen: CardView) -> str:
    if seen.state == "taken":
        return ""
    if view.ending == "no_pairs":
        return "stranded"
    if view.over and seen.card:
        return "shown"
    if seen is view.first:
        return "chosen"
    hinted = view.hint and view.hint.pair
    return "hinted" if hinted and seen.position in hinted.positions else ""
