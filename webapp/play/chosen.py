"""Starts games and challenges on cards that a player picked, instead of a random deal.

These games are marked as practice, so they count for nothing, since a player could pick a
very easy board.
"""

from collections.abc import Sequence
from dataclasses import replace

from webapp.core.matching import tutte
from webapp.game.deal import SIZES, NoBoard, board_of, openings
from webapp.game.graph import RosterGraph
from webapp.game.rules import Game, Mode, rules_of
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.rosters.service import graph_of
from webapp.rosters.store import RosterHead
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


def why_unplayable(graph: RosterGraph, nodes: Sequence[int]) -> NoBoard | None:
    if len(nodes) not in SIZES:
        return NoBoard(
            "This board cannot be played: a game takes an even number of cards from %(low)s to "
            "%(high)s, and it has %(count)s.",
            low=SIZES[0],
            high=SIZES[-1],
            count=len(nodes),
        )
    if not tutte(graph.weights([graph.cards[node] for node in nodes])).perfect:
        return NoBoard("This board cannot be played: its cards cannot all be paired.")
    return None


def start(site: Site, visitor: Visitor, head: RosterHead, nodes: Sequence[int]) -> StoredGame:
    return games.add(site, visitor, _dealt(site, visitor, head, nodes))


def challenge(site: Site, visitor: Visitor, head: RosterHead, nodes: Sequence[int]) -> str:
    """Create a challenge on cards that the visitor has picked, and return its id.

    `head` identifies a roster and its published revision. `nodes` are the picked cards,
    as indices into that revision's list of cards (`RosterGraph.cards`).

    The visitor does not have to play the cards first. If they pick the same cards again,
    the same challenge is returned.
    """
    words = visitor.player, head.revision_id, *map(str, sorted(nodes))
    game_id = games.id_for(site, "chosen", *words)
    stored = replace(_dealt(site, visitor, head, nodes), id=game_id, challenge_id=games.new_id())
    return str(games.add(site, visitor, stored).challenge_id)


def _dealt(site: Site, visitor: Visitor, head: RosterHead, nodes: Sequence[int]) -> StoredGame:
    """Build a practice game from cards that a player chose, without storing it.

    `head` identifies a roster and its published revision. `nodes` are the chosen cards,
    as indices into that revision's list of cards (`RosterGraph.cards`).

    The game is in Classic mode, with the swap round. The cards are shuffled, and two of
    them may begin face up. Raise `NoBoard` if the cards cannot all be paired, or if there
    are too few or too many.
    """
    graph, rng = graph_of(site, head.revision_id), games.unpredictable()
    if refusal := why_unplayable(graph, nodes):
        raise refusal
    board = board_of(graph, rng.sample(nodes, len(nodes)))
    opening = rng.choice(found) if (found := openings(board.weights)) else ()
    game = Game(replace(board, opening=opening, chosen=True), rules_of(Mode.CLASSIC, swaps=True))
    return StoredGame(
        games.new_id(), visitor.player, head.key, head.revision_id, game, practice=True
    )
