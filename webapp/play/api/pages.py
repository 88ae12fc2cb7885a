"""Converts a game to the JSON that the API returns. `docs/api.md` describes each field."""

from flask import url_for

from webapp.game.view import CardView, GameView, PairView, ParView
from webapp.play.api.forms import Created, Json
from webapp.play.games import service as games
from webapp.play.games.feature import ShownGame
from webapp.play.games.store import StoredGame
from webapp.web.context import current_site, current_visitor


def game_json(stored: StoredGame, version: int | None = None, with_hint: bool = False) -> Json:
    """Return the game `stored` as a JSON object, with only what the visitor may see.

    Features such as Versus add their own fields to the object.

    Pass `version` to show a two-player game as it stood after that many moves.

    Set `with_hint` if the visitor has just asked for a hint. A hint about face-down cards
    is included only when it is set.
    """
    site, visitor = current_site(), current_visitor()
    shown = games.show(site, visitor, stored, version, with_hint)
    view = shown.view
    answer = {
        "id": shown.id,
        "url": url_for("play.show", game_id=shown.id, _external=True),
        "mode": view.mode,
        "roster": shown.roster_key,
        "version": view.version,
        "status": "over" if view.over else "playing",
        "ending": view.ending,
        "score": view.score,
        "target": view.target,
        "reach": view.reach,
        "best_clear": view.best_clear,
        "turns": view.turns,
        "turns_left": view.turns_left,
        "offer": view.offer,
        "first": view.first.position if view.first else None,
        "assisted": shown.assisted,
        "practice": shown.practice,
        "level": stored.level,
        "names_only": view.rules.names_only,
        "challenge": stored.challenge_id,
        "cards": [_card(card) for card in view.cards],
        "pairs": [_pair(pair, view) for pair in view.pairs],
    }
    answer |= _swap_fields(shown)
    if view.rules.face_up or view.rules.swaps:
        answer |= {"can_undo": view.can_undo, "hint": _hint(view)}
    elif shown.conditions.teaching:
        answer["hint"] = _hint(view)
    for feature in games.features_in(site, stored):
        answer |= feature.json_fields(site, visitor, stored, shown)
    return answer


def created(stored: StoredGame) -> Created:
    """Return the API's "201 Created" response for the new game `stored`.

    The body is the game as JSON, and the Location header is its URL.
    """
    return game_json(stored), 201, {"Location": url_for("api.show", game_id=stored.id)}


def _swap_fields(shown: ShownGame) -> Json:
    view = shown.view
    if not view.par:
        return dict.fromkeys(("phase", "rows", "stars", *ParView._fields))
    return view.par._asdict() | {
        "phase": "swap" if view.swap_round else "flip",
        "rows": [row.positions for row in view.rows] if view.swap_round else None,
        "stars": shown.stars,
    }


def _hint(view: GameView) -> Json | None:
    if view.swap_round and view.swap_round.hinted:
        return {"action": "swap", "positions": view.swap_round.hinted}
    if pointer := view.pointer:
        advice: Json = {"action": pointer.action, "idea": pointer.idea}
        return advice | {"positions": pointer.positions} if pointer.positions else advice
    if not (hint := view.hint):
        return None
    if not hint.pair:
        return {"action": "undo"}
    advice = {"action": "flip", "positions": hint.pair.positions}
    return advice | {"idea": hint.step.idea} if hint.step else advice


def _pair(pair: PairView, view: GameView) -> Json:
    taken = {"positions": pair.positions, "shared": pair.shared, "points": pair.points}
    return taken | {"player": pair.player} if view.rules.players > 1 else taken


def _card(seen: CardView) -> Json:
    card: Json = {"position": seen.position, "state": seen.state}
    if seen.card:
        parts = {slot: part.name for slot, part in seen.card.parts.items()}
        card["weapon"] = {"key": seen.card.weapon.key, "name": seen.card.weapon.name, **parts}
    elif seen.label:
        card["weapon"] = {"key": seen.label.key, "name": seen.label.name}
    return card
