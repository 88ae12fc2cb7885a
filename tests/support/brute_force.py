"""A game's reach and verdicts, worked out from their definitions by trying everything."""

from functools import cache
from itertools import combinations


@cache
def most_points(weights, cards, turns):
    """The most that up to `turns` pairs of these cards score."""
    pairs = [(a, b) for a, b in combinations(cards, 2) if weights[a][b]] if turns else []
    scores = (weights[a][b] + most_points(weights, cards - {a, b}, turns - 1) for a, b in pairs)
    return max(scores, default=0)


class Moment:
    """A game just before its turn `number`, or at its end if there is no such turn."""

    def __init__(self, game, number):
        board, earlier = game.board, game.turns[: number - 1]
        size = len(board.cards)
        self.game, self.number, self.weights = game, number, board.weights
        self.score = sum(turn.points for turn in earlier if turn.taken)
        taken = {card for turn in earlier if turn.taken for card in (turn.first, turn.second)}
        self.table = frozenset(range(size)) - taken
        self.seen = {card for turn in earlier for card in (turn.first, turn.second)}
        self.seen |= set(range(size) if game.rules.face_up else board.opening)
        self.turns_left = size - len(earlier) if game.rules.optional else size
        self.reach = self.score + most_points(self.weights, self.table, self.turns_left)
        if number <= len(game.turns):
            self._judge(game.turns[number - 1])

    def loss_of(self, *pair):
        """What taking this pair now costs, or with no pair, what taking nothing does."""
        points = self.weights[pair[0]][pair[1]] if pair else 0
        rest = most_points(self.weights, self.table - set(pair), self.turns_left - 1)
        return self.reach - self.score - points - rest

    def _judge(self, turn):
        self.turn, self.pair = turn, (turn.first, turn.second)
        self.loss = self.loss_of(*self.pair) if turn.taken else self.loss_of()
        at_once = not self.game.rules.optional
        self.new = set(self.pair) - self.seen
        self.blind = turn.second in self.new and len(self.table) > 2
        self.unseen = self.table - self.seen - ({turn.first} if at_once else set(self.pair))
        known = self.table & self.seen - {turn.first}
        self.safe = {card for card in known if not self.weights[turn.first][card]}
        if not turn.taken:
            self.verdict = "look" if self.new else "slip"
        elif not self.loss:
            self.verdict = "fluke" if self.blind and at_once else "sound"
        elif self.blind and at_once and not self.safe:
            self.verdict = "luck"
        else:
            self.verdict = "gamble" if self.unseen else "mistake"


def moments_of(game):
    return [Moment(game, number) for number in range(1, len(game.turns) + 1)]
