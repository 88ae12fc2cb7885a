"""Building the view of a game: only the cards and figures that a player may see.

Pages and JSON are given the view instead of the game, so a face-down card has no way to leak.
"""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import starmap
from typing import NamedTuple

from webapp.game.ideas import Deduction, next_step, odd_group
from webapp.game.pointers import Pointer, pointer_for
from webapp.game.reach import best_left, reach_before_last_turn, reach_of
from webapp.game.roster import Card, Slot
from webapp.game.rules import Action, Game, Mode, Rules, has_pair, layout_of_pairs
from webapp.game.scoring import shared_slots
from webapp.game.swaps import rows_of, score_of, shortest_way, swapped
from webapp.game.verdicts import Cause, JudgedTurn, costliest, judge


class CardState(StrEnum):
    DOWN = auto()
    UP = auto()
    TAKEN = auto()


class Ending(StrEnum):
    CLEARED = auto()
    NO_PAIRS = auto()
    NO_TURNS = auto()
    STALEMATE = auto()
    RESIGNED = auto()
    ABANDONED = auto()
    TARGET = auto()  # reached, in a game with the swap round
    FINISHED = auto()  # by the player, short of the target


class Conditions(NamedTuple):
    """Boolean options that a feature, such as the Daily, sets for one of its games.

    They apply in addition to the rules of the game's mode. They say, for example, whether
    undo and hints are allowed, whether the result is ranked, and whether others may watch.
    """

    private: bool = False  # the end of the game reveals no card that its play did not
    final: bool = False  # the first result stands, so nothing can be undone after the end
    teaching: bool = False  # hints give their reason, and face-down cards have hints too
    ranked: bool = False  # the result counts for a ranking, so there is no outside help
    undo: bool = True  # whether moves can be taken back, where the rules have undo
    hints: bool = True  # likewise
    watchable: bool = False  # anyone with the link may watch
    covered: bool = False  # play has yet to begin, so every card lies face down


USUAL_CONDITIONS = Conditions()


class Label(NamedTuple):
    """A weapon's key and its English and Japanese names, without its parts.

    With the game option "Names only", a face-up card shows only its label until it is taken.
    """

    key: str
    name: str
    name_ja: str


class CardView(NamedTuple):
    position: int
    state: CardState
    card: Card | None  # None while it is face down and the game goes on, or shows only a label
    matched: tuple[Slot, ...] = ()  # what it shared with the card it was taken with
    owner: int | None = None  # the player who took it
    worth: int = 0  # on a face-up board, what it would score with the chosen card
    seen: bool = True  # whether it has been face up in play
    label: Label | None = None


class PairView(NamedTuple):
    positions: tuple[int, int]
    cards: tuple[Card, ...]  # both; or none, while they show only their labels
    shared: tuple[Slot, ...]
    points: int  # 0 for a miss
    taken: bool = False
    player: int = 0


@dataclass(frozen=True)
class Hint:
    pair: PairView | None  # a pair that keeps the target in reach; None if it is out of reach
    step: Deduction | None = None  # on the ladder, the idea that shows it
    cut_off: tuple[int, ...] = ()  # on the ladder, an odd group that keeps the table from clearing


class ParView(NamedTuple):
    """The counts that decide how many stars a player earns in a game with a swap round.

    `slips` is the number of wasted turns: those that took no pair and showed no new card.
    `fewest_swaps` is par. `over_par` is `slips + swaps + hints` minus par, but at least 0.
    """

    slips: int
    swaps: int
    hints: int
    fewest_swaps: int | None  # None until the flips have ended
    over_par: int | None  # None unless the target has been reached

    @property
    def moves(self) -> int:
        """Return the number of swaps, hints and wasted turns, added together.

        A turn is wasted if it takes no pair and shows no new card. This total is compared
        with par to award stars.
        """
        return self.slips + self.hints + self.swaps


class SwapView(NamedTuple):
    """What a player is shown during the swap round.

    It holds the player's best score so far, and the points for each possible pair. After a
    hint, it also holds the suggested swap. After a swap, it holds that swap and the change
    in score.
    """

    best_score: int
    points: tuple[tuple[int, ...], ...]  # between any two cards, by position
    hinted: tuple[int, int] | None  # a swap on a shortest way, once a hint has been asked for
    last_swap: tuple[int, int] | None  # if the last move was one
    gain: int  # of that swap, which may be negative


@dataclass(frozen=True)
class Shortfall:
    """A summary of the player's worst turn, for a solo game that ended below the target.

    `number` says which turn it was. `loss` is the points that it cost. For example, if
    the player could still score 20 before the turn but only 17 after it, `loss` is 3.
    """

    number: int
    loss: int
    cause: Cause | None  # None where no one reason explains the whole loss
    taken: bool
    unavoidable: int  # the part of the loss that neither taking nor leaving the pair could save

    @classmethod
    def of(cls, worst: JudgedTurn) -> "Shortfall":
        return cls(worst.number, worst.loss, worst.cause, worst.turn.taken, worst.unavoidable)


@dataclass(frozen=True)
class GameView:
    rules: Rules
    version: int
    over: bool
    score: int
    target: int
    best_clear: int
    turns: int
    cards: tuple[CardView, ...]
    pairs: tuple[PairView, ...]  # taken, in order
    first: CardView | None  # the card that opened the turn in progress
    last_turn: PairView | None  # until the next flip
    best_pairs: tuple[PairView, ...]  # empty until the game is over
    last_action: Action | None
    offer: int | None
    turns_left: int | None
    can_undo: bool
    hint: Hint | None  # just after one was asked for
    pointer: Pointer | None  # the same, where the cards are face down
    player: int  # who is to move
    scores: tuple[int, ...]
    winner: int | None
    ending: Ending | None
    opening: tuple[int, ...]
    reach: int | None  # None in Versus, and in a Puzzle, where it would be a hint
    loss: int  # how far `last_turn` lowered the reach
    shortfall: Shortfall | None
    par: ParView | None  # in a game with the swap round
    swap_round: SwapView | None  # once that round has begun
    rows: tuple[PairView, ...]  # in the swap round, and at the end of any game
    changed: frozenset[int] | None  # the cards that the last move may have changed; None for all

    @property
    def mode(self) -> Mode:
        return self.rules.mode

    @property
    def flipped(self) -> CardView | None:
        """Return the card that the last move turned face up, or None if it was not a flip."""
        if self.last_action != Action.FLIP:
            return None
        return self.cards[self.last_turn.positions[1]] if self.last_turn else self.first

    @property
    def event(self) -> str:
        """Return a word that names what the last move did.

        - "flip": it turned over the first card of a turn.
        - "pair": it took a pair.
        - "miss": it turned over a second card that does not pair with the first.
        - "offer": it found a pair that the player may choose to take or leave.
        - "left": it declined such a pair.
        - "rows": it began the swap round.
        - "gain": it was a swap that raised the score.
        - "swap": it was any other swap.
        - "over": it ended the game.
        """
        if self.over:
            return "over"
        if self.swap_round:
            if self.last_action in (None, Action.FLIP):
                return "rows"
            return "gain" if self.swap_round.gain > 0 else "swap"
        if self.offer:
            return "offer"
        if not (last := self.last_turn):
            return "flip"
        return "pair" if last.taken else "left" if last.points else "miss"

    @property
    def layout(self) -> tuple[int, ...]:
        return tuple(position for row in self.rows for position in row.positions)

    @property
    def share(self) -> int:
        return share_of(self.score, self.target)

    @property
    def stranded(self) -> tuple[CardView, ...]:
        """Return the untaken cards of a game that ended because no two of them pair.

        The tuple is empty if the game is still being played, or ended for another reason.
        """
        stuck = self.ending == Ending.NO_PAIRS
        return tuple(card for card in self.cards if stuck and card.state != CardState.TAKEN)

    def mark_on(self, seen: CardView) -> str:
        """Return the name of the highlight to draw on the card `seen`, or "" for none.

        It is "chosen" for the first card flipped in this turn, "hinted" for a card of the pair that
        a hint suggests, and "noted" for another card that the hint's explanation mentions. This is
        for the part of the game in which cards are flipped, not for the swap round.
        """
        if seen.state == CardState.TAKEN:
            return ""
        if seen is self.first:
            return "chosen"
        if not (hint := self.hint):
            return ""
        if hint.pair and seen.position in hint.pair.positions:
            return "hinted"
        return "noted" if seen.position in (hint.step.cards if hint.step else hint.cut_off) else ""


def share_of(score: int, target: int) -> int:
    """Return the score as a percentage of the target, rounded down, so that 99.9 becomes 99."""
    return 100 * score // target


def view_of(
    game: Game, conditions: Conditions = USUAL_CONDITIONS, with_hint: bool = False
) -> GameView:
    """Return what a player may see of the game.

    Set `with_hint` when the player has just asked for a hint. If they are still flipping
    face-down cards, the view's `pointer` then suggests their next move.
    """
    if conditions.covered:
        game = Game(replace(game.board, opening=()), game.rules)
    board, rules, face_up = game.board, game.rules, game.face_up
    reveal, seen = game.over and not conditions.private, game.seen
    can_undo = game.can_undo and conditions.undo and not (conditions.final and game.over)
    # A Puzzle that can still be undone keeps its answer.
    answered = reveal and not can_undo
    kits_hidden = rules.names_only and not (answered or game.swap_round)

    def pair(a: int, b: int, taken: bool = False, player: int = 0) -> PairView:
        cards = board.cards[a], board.cards[b]
        shown = () if kits_hidden and not taken else cards
        return PairView((a, b), shown, shared_slots(*cards), board.weights[a][b], taken, player)

    pairs = tuple(pair(t.first, t.second, True, t.player) for t in game.turns if t.taken)
    pair_of = {position: taken for taken in pairs for position in taken.positions}

    def card(position: int) -> CardView:
        face = board.cards[position]
        if game.swap_round:
            return CardView(position, CardState.UP, face)
        if taken := pair_of.get(position):
            return CardView(position, CardState.TAKEN, face, taken.shared, taken.player)
        if kits_hidden and (rules.face_up or position in face_up):
            label = Label(face.weapon.key, face.weapon.name, face.weapon.name_ja)
            return CardView(position, CardState.UP, None, label=label)
        if rules.face_up and game.first is not None:
            return CardView(position, CardState.UP, face, worth=board.weights[game.first][position])
        if rules.face_up or position in face_up:
            return CardView(position, CardState.UP, face)
        return CardView(position, CardState.DOWN, face if reveal else None, seen=position in seen)

    cards = tuple(map(card, range(len(board.cards))))
    fresh = game.first is None and game.last_action in (Action.FLIP, Action.TAKE, Action.LEAVE)
    last = game.turns[-1] if game.turns and fresh else None
    hint = None
    if game.last_action == Action.HINT and not game.swap_round:
        teaching = conditions.teaching
        hinted, step = _hinted_pair(game, teaching)
        cut_off = odd_group(board.weights, game.remaining) if teaching and not hinted else ()
        hint = Hint(pair(*hinted) if hinted else None, step, cut_off)
    answer = board.pairs if answered else ()
    # With the swap round no flip can put the target out of reach, so no flip has a cost.
    judged = rules.players == 1 and not rules.swaps
    reach = reach_of(game) if judged and not rules.face_up else None

    def row(a: int, b: int) -> PairView:
        if not (cards[a].card and cards[b].card):
            return PairView((a, b), (), (), 0)
        taken = pair_of.get(a)
        return taken if taken and not game.swap_round else pair(a, b)

    layout = (
        game.swap_round.layout if game.swap_round else layout_of_pairs(game) if game.over else ()
    )
    return GameView(
        rules=rules,
        version=game.version,
        over=game.over,
        score=game.score,
        target=board.target,
        best_clear=board.best_clear,
        turns=len(game.turns),
        cards=cards,
        pairs=pairs,
        first=None if game.first is None else cards[game.first],
        last_turn=pair(last.first, last.second, last.taken, last.player) if last else None,
        best_pairs=tuple(pair(a, b) for a, b in answer),
        last_action=game.last_action,
        offer=game.offer,
        turns_left=game.turns_left,
        can_undo=can_undo,
        hint=hint,
        # The game does not record a request for a face-down hint, so the caller must say.
        pointer=pointer_for(game) if with_hint and is_face_down(game) else None,
        player=game.player,
        scores=game.scores,
        winner=game.winner,
        ending=_ending(game) if game.over else None,
        opening=board.opening,
        reach=reach,
        loss=reach_before_last_turn(game) - reach if last and reach is not None else 0,
        shortfall=_shortfall(game) if game.over and judged and not can_undo else None,
        par=_par(game) if rules.swaps else None,
        swap_round=_swap_round(game),
        rows=tuple(starmap(row, rows_of(layout))),
        changed=None if conditions.teaching else _changed_by_flip(game),
    )


def is_face_down(game: Game) -> bool:
    """Say whether the player is still flipping face-down cards in this game.

    It is False if the game is over, has reached its swap round, or is played face up.
    """
    return not (game.over or game.rules.face_up or game.swap_round)


def _changed_by_flip(game: Game) -> frozenset[int] | None:
    """Return the positions of the cards that may need redrawing after the last flip.

    They include every card that the flip turned up, turned down or took away. Return None, meaning
    that any card may have changed, if the last move was not a flip or the cards are not being
    played face down.
    """
    if game.last_action != Action.FLIP or not is_face_down(game):
        return None
    last = game.turns[-1] if game.turns else None
    last_shown = (last.first, last.second) if last else game.board.opening
    return frozenset((*last_shown, *game.face_up))


def _par(game: Game) -> ParView:
    return ParView(game.slips, game.swaps, game.hints, game.fewest_swaps, game.over_par)


def _swap_round(game: Game) -> SwapView | None:
    if not (state := game.swap_round):
        return None
    points = game.board.weights
    hinted = shortest_way(points, state.layout)[0] if state.hinted else None
    last = state.undoable[-1] if game.last_action == Action.SWAP else None
    gain = game.score - score_of(points, swapped(state.layout, *last)) if last else 0
    return SwapView(game.best_score, points, hinted, last, gain)


def _hinted_pair(game: Game, teaching: bool) -> tuple[tuple[int, int] | None, Deduction | None]:
    """Choose a pair to suggest as a hint, and return (its two positions, an explanation).

    The target can still be reached after taking this pair. If the target is already out
    of reach, return (None, None).

    The explanation says why the pair is right. It is None unless both of these hold:

    - `teaching` is true.
    - The best matching of the remaining cards uses all of them.
    """
    best = best_left(game.board, game.taken)
    if game.score + best.weight < game.board.target:
        return None, None
    if teaching and 2 * len(best.pairs) == len(game.remaining):
        step = next_step(game.board.weights, best.pairs)
        return step.pair, step
    return max(best.pairs, key=lambda pair: game.board.weights[pair[0]][pair[1]]), None


def _shortfall(game: Game) -> Shortfall | None:
    worst = costliest(judge(game))
    return Shortfall.of(worst) if worst else None


def _ending(game: Game) -> Ending:
    if game.last_action in (Action.RESIGN, Action.CLAIM):
        return Ending.RESIGNED if game.last_action == Action.RESIGN else Ending.ABANDONED
    if game.rules.swaps:
        return Ending.TARGET if game.score == game.board.target else Ending.FINISHED
    if not has_pair(game):
        return Ending.NO_PAIRS if game.remaining else Ending.CLEARED
    return Ending.NO_TURNS if game.rules.optional else Ending.STALEMATE
