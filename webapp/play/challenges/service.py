"""Creates challenges, lets friends play them, and compares the players' results.

A challenge is a link that deals the same cards as a game that its sender finished.
"""

from dataclasses import dataclass, replace

from webapp.db.database import Connection
from webapp.game.rules import Game
from webapp.play.challenges import store
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.play.results import store as results_store
from webapp.play.results.places import Place, ranked
from webapp.play.results.store import GameRecord
from webapp.site.errors import Conflict, NotFound
from webapp.site.installation import Site
from webapp.site.news import State, Topic
from webapp.site.visitor import Visitor

ENTRIES_COMPARED = 100


@dataclass(frozen=True)
class Challenge:
    id: str
    mode: str
    cards: int
    target: int
    places: list[Place]
    own_game: str | None
    yours: bool
    revision_id: str
    names_only: bool
    swaps: bool
    chosen: bool  # the sender picked the cards

    @property
    def challenger(self) -> Place | None:
        """Return the entry in the results table for the player who sent this challenge.

        Return None while that player's game is unfinished.
        """
        return next((place for place in self.places if place.challenger), None)

    @property
    def own(self) -> Place | None:
        return next((place for place in self.places if place.yours), None)


def _states(connection: Connection, challenge_ids: list[str], _now: float) -> dict[str, State]:
    return {
        challenge_id: {"version": results, "named": named, "renamed_at": renamed_at}
        for challenge_id, results, named, renamed_at in store.activity(connection, challenge_ids)
    }


CHALLENGES = Topic("challenge", _states, least_seconds=0.5)


def create(site: Site, visitor: Visitor, game_id: str) -> str:
    """Make a challenge from a finished game, and return the challenge's id.

    If the game already belongs to a challenge, return that one's id.
    """
    stored = games.load_own(site, visitor, game_id)
    if refusal := why_no_challenge(stored):
        raise refusal
    games.check_reveal(site, visitor, stored)
    with site.database.quick_write() as connection:
        results_store.open_challenge(connection, game_id, games.new_id())
    return str(games.load(site, game_id).challenge_id)


def why_no_challenge(stored: StoredGame) -> Conflict | None:
    """Return the error to raise if this game cannot become a challenge, or None if it can.

    The game must be finished, have one player, and belong to no Party or Run. A practice game
    is refused too, unless its board was put together by hand instead of being dealt at random.
    """
    if stored.opponent or stored.series or not stored.game.over:
        return Conflict("Only a finished solo game can become a challenge.")
    if stored.practice and not stored.game.board.chosen:
        return Conflict("A practice game cannot become a challenge.")
    return None


def show(site: Site, visitor: Visitor, challenge_id: str) -> Challenge:
    entries = _entries(site, visitor, challenge_id)
    origin = entries[0]
    stored = games.load(site, origin.game_id)
    game = stored.game
    finished = sorted((e for e in entries if e.over), key=lambda e: e.rank_key)
    places = [
        replace(place, challenger=entry is origin)
        for place, entry in zip(ranked(finished, visitor), finished, strict=True)
    ]
    own_game = next((entry.game_id for entry in entries if entry.player == visitor.player), None)
    cards, yours = len(game.board.cards), origin.player == visitor.player
    mode, names_only = game.rules.mode, game.rules.names_only
    return Challenge(
        challenge_id,
        mode,
        cards,
        origin.target,
        places,
        own_game,
        yours,
        stored.revision_id,
        names_only,
        game.rules.swaps,
        game.board.chosen,
    )


def accept(site: Site, visitor: Visitor, challenge_id: str) -> StoredGame:
    """Return the visitor's game of a challenge, creating it if they have none yet.

    A challenge is a link that invites others to play the same board as its sender. Each player gets
    only one game of it.
    """
    entries = _entries(site, visitor, challenge_id)
    for entry in entries:
        if entry.player == visitor.player:
            return games.load(site, entry.game_id)
    origin = games.load(site, entries[0].game_id)
    games.check_reveal(site, visitor, origin)
    answer = StoredGame(
        _entry_id(site, visitor, challenge_id),
        visitor.player,
        origin.roster_key,
        origin.revision_id,
        Game(origin.game.board, origin.game.rules),
        day=origin.day,
        challenge_id=challenge_id,
        practice=origin.practice,
    )
    return games.add(site, visitor, answer)


def _entry_id(site: Site, visitor: Visitor, challenge_id: str) -> str:
    return games.id_for(site, "challenge", challenge_id, visitor.player)


def _entries(site: Site, visitor: Visitor, challenge_id: str) -> list[GameRecord]:
    """Load the games of a challenge, starting with the game that it was made from.

    The other players' finished games follow, in the order they were dealt. The list is cut
    off at `ENTRIES_COMPARED` games. If the visitor has a game that is not in the list, it is
    added at the end. Raise `NotFound` if there is no such challenge.
    """
    with site.database.read() as connection:
        entries = results_store.of_challenge(connection, challenge_id, ENTRIES_COMPARED)
        if not entries:
            raise NotFound("There is no such challenge. Check the link.")
        if all(entry.player != visitor.player for entry in entries):
            entries += results_store.own_entry(connection, challenge_id, visitor.player)
    return entries
