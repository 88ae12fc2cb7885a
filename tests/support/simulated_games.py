"""Whole games played by the computer, with a memory of a given size."""

import math

from tests.support.rosters import seed_graph
from webapp.core.matching import best_matching
from webapp.game.mode_deals import deal_for
from webapp.game.rules import MODES, Game, Move, play
from webapp.game.view import view_of
from webapp.play.versus.opponents import Computer

CARDS = 12


class Tactician(Computer):
    """Once its memory can hold the table, it looks at every card before taking the best pairs."""

    def choose(self, view):
        left = [card.position for card in view.cards if card.state != "taken"]
        unknown = [position for position in left if position not in self.known]
        turns_needed = math.ceil((len(unknown) + bool(view.first)) / 2) + len(left) // 2
        if not view.rules.optional or (self.memory is not None and self.memory < len(left)):
            return super().choose(view)
        if not unknown:
            return self.follow_best_matching(view)
        if view.turns_left < turns_needed:
            return super().choose(view)
        return Move("flip", self.rng.choice(unknown))

    def follow_best_matching(self, view):
        positions = sorted(self.known)
        cards = [self.known[position] for position in positions]
        table = [[0 if a is b else self.points(a, b) for b in cards] for a in cards]
        pairs = sorted(best_matching(table).pairs, key=lambda pair: -table[pair[0]][pair[1]])
        pairs = [{positions[a], positions[b]} for a, b in pairs]
        if view.offer and (set(view.last_turn.positions) in pairs or not view.turns_left):
            return Move("take")
        if not view.first:
            return Move("flip", min(pairs[0]))
        for pair in pairs:
            if view.first.position in pair:
                return Move("flip", *pair - {view.first.position})
        return super().choose(view)


def play_out(board, mode, players):
    game = Game(board, MODES[mode])
    view = view_of(game)
    while not game.over:
        game = play(game, players[game.player].choose(view))
        view = view_of(game)
        for player in players:
            player.watch(view)
    return game


def boards_for(mode, count, rng):
    return [deal_for(MODES[mode].boards, seed_graph(), CARDS, rng) for _ in range(count)]


def shares(boards, mode, memory, rng):
    """Per cent of the target, on each board."""
    scoring = seed_graph().scoring
    games = (play_out(board, mode, [Tactician(memory, scoring, rng)]) for board in boards)
    return [100 * game.score / game.board.target for game in games]


def wins(boards, memory, other, rng):
    """100 for each game won, with every board played from both sides. A draw is not a win."""
    results = []
    for board in boards:
        for seat in (0, 1):
            memories = (other, memory) if seat else (memory, other)
            players = [Computer(size, seed_graph().scoring, rng) for size in memories]
            results.append(100 * (play_out(board, "versus", players).winner == seat))
    return results
