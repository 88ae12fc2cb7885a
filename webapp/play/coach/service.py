"""The Odds coach. Nothing is told before the game is marked as assisted."""

from dataclasses import dataclass
from functools import lru_cache

from webapp.core.errors import TooLarge
from webapp.game.graph import RosterGraph
from webapp.play.coach.odds import Clues, clues_of, pair_chance
from webapp.play.coach.store import mark_assisted
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.rosters.service import graph_of
from webapp.site.errors import Conflict, Forbidden
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


@dataclass(frozen=True)
class Advice:
    clues: Clues
    chance: float | None  # that an unseen card pairs with the first


def switch_on(site: Site, visitor: Visitor, game_id: str) -> None:
    _load(site, visitor, game_id)
    with site.database.write() as connection:
        if not mark_assisted(connection, game_id):
            raise Conflict("This game is over.")


def advise(site: Site, visitor: Visitor, game_id: str) -> Advice | None:
    """None until the coach is switched on."""
    stored = _load(site, visitor, game_id)
    if not stored.assisted:
        return None
    return _advice(clues_of(stored.game), graph_of(site, stored.revision_id))


def _load(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    stored = games.load_own(site, visitor, game_id)
    if not games.is_coachable(stored):
        raise Forbidden("The Odds coach helps only in unranked solo games with hidden cards.")
    return stored


@lru_cache(maxsize=256)
def _advice(clues: Clues, graph: RosterGraph) -> Advice:
    try:
        return Advice(clues, pair_chance(clues, graph.roster))
    except TooLarge:  # a large board from a roster with very many subs and specials
        return Advice(clues, None)
