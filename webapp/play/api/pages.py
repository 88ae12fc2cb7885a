"""The JSON that the API answers with. `docs/api.md` describes each field."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from flask import url_for

from webapp.game.pointers import Pointer
from webapp.game.view import CardView, GameView, PairView
from webapp.play.challenges.service import Challenge
from webapp.play.daily.standings import Leaderboard
from webapp.play.games.service import Duel, ShownGame
from webapp.play.ladder.levels import LEVELS, Level, stars_for
from webapp.play.ladder.service import Progress
from webapp.play.my_games.service import GameList, ListedGame
from webapp.play.review.analysis import Review
from webapp.play.statistics.service import Statistics

Json = dict[str, Any]


def game(shown: ShownGame) -> Json:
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
        "level": shown.level,
        "names_only": view.rules.names_only,
        "challenge": shown.challenge_id,
        "cards": [_card(card) for card in view.cards],
        "pairs": [_pair(pair, view) for pair in view.pairs],
    }
    if view.rules.face_up:
        hinted = view.hint and view.hint.pair
        advice: Json = (
            {"action": "flip", "positions": hinted.positions} if hinted else {"action": "undo"}
        )
        if view.hint and view.hint.step:
            advice["idea"] = view.hint.step.idea
        answer |= {"can_undo": view.can_undo, "hint": advice if view.hint else None}
    elif shown.level:
        answer["hint"] = shown.pointer and _pointer(shown.pointer)
    if shown.level:
        stars = stars_for(view.share, shown.assisted) if view.over else None
        answer |= {"stars": stars, "stand_in": shown.stand_in}
    if shown.day:
        answer |= {"day": shown.day, "ranked": shown.ranked}
    return answer | _duel(shown.duel, view) if shown.duel else answer


def _pointer(pointer: Pointer) -> Json:
    answer: Json = {"action": pointer.action, "idea": pointer.idea}
    return answer | {"positions": pointer.positions} if pointer.positions else answer


def game_list(listed: GameList, shelf: str | None) -> Json:
    older = url_for(".list_games", shelf=shelf, before=listed.older, _external=True)
    return {"games": list(map(_summary, listed.games)), "next": listed.older and older}


def _summary(listed: ListedGame) -> Json:
    brief = {key: held for key, held in game(listed.shown).items() if key not in ("cards", "pairs")}
    return brief | {"created_at": datetime.fromtimestamp(listed.created_at, UTC).isoformat()}


def review(found: Review) -> Json:
    turns = [
        {
            "number": step.number,
            "positions": step.pair,
            "points": step.turn.points,
            "taken": step.turn.taken,
            "verdict": step.verdict,
            "loss": step.loss,
        }
        for step in found.turns
    ]
    return {"score": found.game.score, "target": found.board.target, "turns": turns}


def levels(progress: Progress) -> Json:
    return {"levels": [_level(level, progress.stars[level.number]) for level in LEVELS]}


def _level(level: Level, stars: int) -> Json:
    return {
        "number": level.number,
        "chapter": level.chapter,
        "mode": level.rules.mode,
        "cards": level.cards,
        "names_only": level.rules.names_only,
        "stars": stars,
    }


def leaderboard(board: Leaderboard) -> Json:
    return {
        "day": board.day,
        "seconds_left": board.seconds_left,
        "players": board.players,
        "places": [asdict(place) for place in board.places],
    }


def challenge(found: Challenge) -> Json:
    return {
        "id": found.id,
        "url": url_for("challenges.show", challenge_id=found.id, _external=True),
        "mode": found.mode,
        "cards": found.cards,
        "names_only": found.names_only,
        "target": found.target,
        "game": found.own_game,
        "places": [asdict(place) for place in found.places],
    }


def statistics(figures: Statistics) -> Json:
    return {
        "streak": figures.streak,
        "best_streak": figures.best_streak,
        "days": figures.days,
        "shares": {mode: summary.shares for mode, summary in figures.modes.items()},
        "versus": {
            opponent: {outcome: counts[outcome] for outcome in ("won", "drawn", "lost")}
            for opponent, counts in figures.versus.items()
        },
    }


def _duel(duel: Duel, view: GameView) -> Json:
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
