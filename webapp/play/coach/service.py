"""Switches on the coach for a game, and gets its advice.

After the first flip of a turn, the coach gives the chance that an unseen card pairs
with the flipped card. It also says which of the cards already seen pair with it.

The coach gives no advice until it is switched on. Switching it on marks the game as
played with help.
"""

from dataclasses import dataclass
from functools import lru_cache

from webapp.core.errors import TooLarge
from webapp.game.graph import RosterGraph
from webapp.game.rules import Rules
from webapp.game.verdicts import safe_cards
from webapp.game.view import Conditions
from webapp.play.coach.odds import Clues, clues_of, pair_chance
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.rosters.service import graph_of
from webapp.site.errors import Forbidden
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


@dataclass(frozen=True)
class Coaching:
    version: int  # of the game that it is about
    revision_id: str
    clues: Clues
    chance: float | None = None  # that an unseen card pairs with the first
    safe: tuple[int, ...] = ()  # the seen cards on the table that do not pair with the first
    partners: tuple[tuple[int, int], ...] = ()  # those that do, with their points, highest first


def is_coachable(rules: Rules, conditions: Conditions) -> bool:
    """Say whether a game may use the coach, which tells a player the odds about unseen cards.

    The game must be solo, unranked and played face down. It must not use the Names only option,
    which hides a card's parts until the card is taken.
    """
    return rules.players == 1 and not (rules.face_up or rules.names_only or conditions.ranked)


def switch_on(site: Site, visitor: Visitor, game_id: str) -> None:
    """Switch on the coach for one of the visitor's games.

    This marks the game as played with help. Raise `Forbidden` if `is_coachable` rejects
    the game. Also raise it if the game's swap round has begun.
    """
    if _load(site, visitor, game_id).game.swap_round:
        raise Forbidden("The Odds coach helps only in unranked solo games with hidden cards.")
    games.assist(site, game_id)


def advise(site: Site, visitor: Visitor, game_id: str) -> Coaching | None:
    """Return the coach's advice on the visitor's game, such as the chance of making a pair.

    Return None unless the game is marked as played with help. Switching the coach on sets that
    mark.
    """
    stored = _load(site, visitor, game_id)
    if not stored.assisted:
        return None
    game, clues = stored.game, clues_of(stored.game)
    if game.first is None:
        return Coaching(game.version, stored.revision_id, clues)
    known, points = game.seen - game.taken, game.board.weights[game.first]
    partners = sorted((p for p in known if points[p]), key=lambda p: (-points[p], p))
    return Coaching(
        game.version,
        stored.revision_id,
        clues,
        chance=_chance(clues, graph_of(site, stored.revision_id)),
        safe=safe_cards(game.board, game.first, known),
        partners=tuple((position, points[position]) for position in partners),
    )


def _load(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    stored = games.load_own(site, visitor, game_id)
    if stored.game.rules.names_only:
        raise Forbidden("Under Names only the Odds coach would give the kits away.")
    if not is_coachable(stored.game.rules, games.conditions_of(site, stored)):
        raise Forbidden("The Odds coach helps only in unranked solo games with hidden cards.")
    return stored


@lru_cache(maxsize=256)
def _chance(clues: Clues, graph: RosterGraph) -> float | None:
    try:
        return pair_chance(clues, graph)
    except TooLarge:  # a large board from a roster with very many subs and specials
        return None
