from dataclasses import replace

import pytest

from webapp.game.deal import NoBoard
from webapp.game.rules import Action, Move
from webapp.play import chosen
from webapp.play.challenges import service as challenges
from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.play.results import store as results_store
from webapp.play.review import service as review
from webapp.rosters import service as rosters
from webapp.site.errors import Conflict, NotFound
from webapp.site.visitor import Visitor

pytestmark = pytest.mark.database

SENDER = Visitor("sender", "127.0.0.1")
FRIEND = replace(SENDER, player="friend")


@pytest.fixture
def head(site):
    return rosters.choose(site)


@pytest.fixture
def club(site, head):
    return max(rosters.graph_of(site, head.revision_id).groups.values(), key=len)[:6]


def finish(site, visitor, game_id):
    for position in range(6):
        stored = games.move(site, visitor, game_id, Move(Action.FLIP, position), None)
    if stored.game.swap_round:
        stored = games.move(site, visitor, game_id, Move(Action.FINISH), None)
    assert stored.game.over


def counted(site, visitor):
    with site.database.read() as connection:
        return results_store.of_player(connection, visitor.player, "classic", 10)


def test_a_chosen_board_counts_for_nobody_and_can_become_a_challenge(site, head, club):
    shown = chosen.start(site, SENDER, head, club)
    cards = rosters.graph_of(site, head.revision_id).cards
    assert set(games.load(site, shown.id).game.board.cards) == {cards[node] for node in club}
    finish(site, SENDER, shown.id)
    challenge_id = challenges.create(site, SENDER, shown.id)
    finish(site, FRIEND, challenges.accept(site, FRIEND, challenge_id).id)
    assert len(challenges.show(site, SENDER, challenge_id).places) == 2
    assert counted(site, SENDER) == counted(site, FRIEND) == []


def test_a_turn_tried_again_cannot_become_a_challenge(site, head, club):
    shown = chosen.start(site, SENDER, head, club)
    finish(site, SENDER, shown.id)
    again = review.try_again(site, SENDER, shown.id, 1)
    finish(site, SENDER, again.id)
    with pytest.raises(Conflict, match="practice"):
        challenges.create(site, SENDER, again.id)


def test_a_challenge_needs_no_game_from_its_sender_and_outlives_the_sweep(site, head, club):
    challenge_id = chosen.challenge(site, SENDER, head, club)
    assert chosen.challenge(site, SENDER, head, club[::-1]) == challenge_id
    unplayed = chosen.start(site, SENDER, head, club)
    with site.database.write() as connection:
        games_store.delete_idle(connection, games_store.Status.DEALT, site.now() + 1)
    with pytest.raises(NotFound):
        games.load(site, unplayed.id)
    seen = challenges.show(site, SENDER, challenge_id)
    assert (seen.yours, seen.chosen, seen.places) == (True, True, [])


def test_a_board_that_cannot_be_played_says_why(site, head, club):
    with pytest.raises(NoBoard, match="from 6 to 24, and it has 4"):
        chosen.start(site, SENDER, head, club[:4])
    graph = rosters.graph_of(site, head.revision_id)
    loner = next(n for n in range(len(graph.cards)) if graph.neighbours(n).isdisjoint(club))
    with pytest.raises(NoBoard, match="cannot all be paired"):
        chosen.challenge(site, SENDER, head, [*club[:5], loner])
