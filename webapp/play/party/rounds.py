"""Deals the rounds of a Party, in which a room of friends play the same board at once.

Each player gets a stored game of their own on that board. The module also checks whether a round
accepts moves, and loads the best pairs to show once it has ended.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from webapp.db.database import Connection
from webapp.game.board import Board
from webapp.game.deal import NoBoard, deal, deal_with_opening
from webapp.game.graph import RosterGraph
from webapp.game.rules import Game, Mode, layout_of_pairs, new_game, rules_of
from webapp.game.scoring import shared_slots
from webapp.game.swaps import rows_of, score_of, shortest_way
from webapp.game.view import PairView, share_of
from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.play.games.store import StoredGame
from webapp.play.party import store
from webapp.play.party.state import (
    Party,
    PartyRound,
    PartySettings,
    PartyStage,
    RoundEntry,
    RoundResult,
)
from webapp.rosters import service as rosters
from webapp.rosters.store import RosterHead
from webapp.site.errors import Conflict
from webapp.site.installation import Site
from webapp.site.limits import service as limits
from webapp.site.visitor import Visitor

SERIES = "party:"
FIRST_CARDS, LAST_CARDS = 8, 12
BOARDS_TRIED, SHUFFLES_TRIED = 20, 12


class DealtRound(NamedTuple):
    head: RosterHead
    game: Game


class RoundAnswer(NamedTuple):
    """The solution that a player is shown after a Party round has ended.

    `best` is the board's best matching. `own` is the highest-scoring set of pairs that
    the player made during the round. It is empty if they did not play.
    """

    revision_id: str
    target: int
    best: list[PairView]
    own: list[PairView]  # the best that the visitor reached; empty if they did not play


def cards_in_round(settings: PartySettings, number: int) -> int:
    """Return how many cards to deal in round `number` of a Party, counting rounds from 1.

    Unless `settings` fixes the number, it grows from 8 in the first round to 12 in the last.

    >>> [cards_in_round(PartySettings(rounds=5), number) for number in range(1, 6)]
    [8, 8, 10, 10, 12]
    """
    grown = (LAST_CARDS - FIRST_CARDS) * (number - 1) // max(1, settings.rounds - 1)
    return settings.cards or FIRST_CARDS + grown // 2 * 2


def deal_round(site: Site, settings: PartySettings, number: int) -> DealtRound:
    """Deal the board for round `number` of a Party, and return an unplayed game on that board.

    The game is not stored. Each player gets a copy of it when the round begins. Raise
    `NoBoard` if no suitable board can be dealt from the roster.
    """
    head = rosters.choose(site, settings.roster)
    graph = rosters.graph_of(site, head.revision_id)
    size = cards_in_round(settings, number)
    size = rosters.nearest_size(graph, size) if settings.cards is None else settings.cards
    if settings.face_up:
        board = _deal_in_rows(graph, size)
    else:
        board = deal_with_opening(graph, size, games.unpredictable())
    return DealtRound(head, new_game(board, rules_of(Mode.CLASSIC, swaps=True)))


def _deal_in_rows(graph: RosterGraph, size: int) -> Board:
    """Deal a face-up board of `size` cards for a round that is played only by swapping.

    The cards come from `graph`, and are laid out so that the starting score is low.
    Several boards are tried. Return the first that needs at least two swaps to reach the
    target, or else one that needs a single swap. Raise `NoBoard` if every board tried
    starts at its target.
    """
    rng, found = games.unpredictable(), None
    for _ in range(BOARDS_TRIED):
        board = deal(graph, size, rng)
        layouts = [tuple(rng.sample(range(size), size)) for _ in range(SHUFFLES_TRIED)]
        layout = min(layouts, key=partial(score_of, board.weights))
        if needed := len(shortest_way(board.weights, layout)):
            found = replace(board.rearranged(layout), in_rows=True)
            if needed > 1:
                break
    if found:
        return found
    raise NoBoard(
        "In this roster the cards reach the target however they lie, so a face-up round has "
        "nothing to solve. Choose another roster, or flip-and-swap rounds."
    )


def begin(
    site: Site,
    connection: Connection,
    host: Visitor,
    party: Party,
    begun: PartyRound,
    dealt: DealtRound,
) -> None:
    """Store a new Party round, and a game for each player who is in the room.

    `begun` gives the round's number and its start and end times. Each player's game is a
    copy of `dealt.game`.

    An IP address may create only so many games an hour. All these games are charged to the
    host's address.
    """
    head, game = dealt
    share, series = share_of(game.score, game.board.target), SERIES + party.id
    seated = {
        member.seat: StoredGame(
            games.new_id(), member.player, head.key, head.revision_id, game, series=series
        )
        for member in party.present
    }
    limits.spend(
        site, connection, "game", host.address, site.settings.games_per_hour, amount=len(seated)
    )
    for stored in seated.values():
        games_store.insert(connection, stored, party.now)
    text = games_store.encode_board(game.board)
    board = store.StoredBoard(head.revision_id, text, game.board.target)
    results = {seat: RoundResult(stored.id, 0, share) for seat, stored in seated.items()}
    store.add_round(connection, party.id, begun, board, results)


def entry_of(site: Site, game_id: str) -> RoundEntry:
    with site.database.read() as connection:
        return store.entry_of(connection, game_id)


def is_being_played(site: Site, game_id: str) -> bool:
    """Say whether anybody can still move in the Party round that this game belongs to."""
    with site.database.read() as connection:
        entry = store.entry_of(connection, game_id)
        party = store.by_id(connection, entry.room_id, site.now())
    return bool(party and party.stage == PartyStage.ROUND and party.round == entry.round)


def is_counting_in(site: Site, stored: StoredGame) -> bool:
    """Say whether a Party game is still in the countdown before its round starts."""
    # A game with a move must have started, which saves reading the database.
    return not stored.game.moves and entry_of(site, stored.id).round.is_counting_in(site.now())


def check_open(site: Site, game_id: str) -> None:
    """Raise `Conflict` unless a player's game in a Party may accept moves at this moment.

    It may if the Party's round has started, time is not up, and the player has not finished the
    round.
    """
    entry = entry_of(site, game_id)
    if entry.round.is_counting_in(site.now()):
        raise Conflict("Wait for the count-in: this round has not started yet.")
    if site.now() >= entry.round.ends_at:
        raise Conflict("Time is up: this round has ended.")
    if entry.result.finished_at:
        raise Conflict("Your part in this round is over.")


def answer_to(site: Site, party: Party, result: RoundResult | None) -> RoundAnswer:
    """Load the best matching for a Party's latest round, and one player's pairs to compare with it.

    `result` is that player's result in the round. Pass None if they did not play. Their
    list of pairs is then empty.
    """
    with site.database.read() as connection:
        revision_id, text, target = store.board_of(connection, party.id, party.round_number)
    board = games_store.decode_board(text, rosters.graph_of(site, revision_id).roster)
    own = []
    if result and (stored := games.find(site, result.game_id)):
        game = stored.game
        flipped = layout_of_pairs(game)[: len(game.taken)]
        own = rows_of(game.swap_round.best if game.swap_round else flipped)

    def drawn(pairs: list[tuple[int, int]]) -> list[PairView]:
        views = []
        for a, b in map(sorted, pairs):
            cards = board.cards[a], board.cards[b]
            views.append(PairView((a, b), cards, shared_slots(*cards), board.weights[a][b]))
        return sorted(views, key=lambda pair: -pair.points)

    return RoundAnswer(revision_id, target, drawn(list(board.pairs)), drawn(own))
