"""The ladder's levels and chapters, and the stars that a level's game earns."""

from dataclasses import dataclass
from enum import StrEnum, auto

from webapp.core.errors import InputError
from webapp.game.ideas import Idea
from webapp.game.rules import MODES, Game, Mode, Rules, par_stars, rules_of
from webapp.game.view import share_of

GUIDED_LEVELS = 3
PASS_SHARE = 80  # per cent of the target that earns the first star, on a level without par
MOST_STARS = 3


class Chapter(StrEnum):
    """The chapters of the ladder. Each is a group of levels that teach one skill.

    Some chapters are played with the cards face up. Each of those teaches one idea for
    choosing a pair, and is named after it. For example, `Chapter.ONE_PARTNER` teaches
    `Idea.ONE_PARTNER`: look for a card that has only one possible partner.
    """

    ONE_PARTNER = auto()
    WORTH_BOTH = auto()
    TRAP = auto()
    ODD_GROUP = auto()
    SWAP = auto()
    REMEMBER = auto()
    SIXTEEN = auto()
    SAFE_CARD = auto()
    NAMES_ONLY = auto()
    TAKE_OR_LEAVE = auto()

    @property
    def number(self) -> int:
        return list(Chapter).index(self) + 1

    @property
    def is_side(self) -> bool:
        """Say whether this is an optional chapter for experts, outside the main order of levels."""
        return self in (Chapter.SAFE_CARD, Chapter.NAMES_ONLY, Chapter.TAKE_OR_LEAVE)

    @property
    def levels(self) -> list["Level"]:
        return [level for level in LEVELS if level.chapter == self]


@dataclass(frozen=True)
class Level:
    """One level of the ladder: its number, chapter, number of cards, rules and difficulty.

    `luck` and `ease` set the difficulty. Each is the (lowest, highest) range that a
    probability should have on this level's boards.

    - `luck` applies to face-up levels. It is the probability that pairing the cards at
      random reaches the target.
    - `ease` applies to levels with a swap round. Imagine a player who starts with random
      pairs and always makes the swap that gains the most points. It is the probability
      that this player reaches the target.
    """

    number: int
    chapter: Chapter
    cards: int
    rules: Rules
    luck: tuple[float, float] = 0, 1  # face up: how often random pairs reach the target
    ease: tuple[float, float] = 0, 1  # swap round: how often gaining swaps alone reach it

    @property
    def idea(self) -> Idea | None:
        return Idea(self.chapter) if self.rules.face_up else None

    @property
    def guided(self) -> bool:
        return self.number <= GUIDED_LEVELS

    @property
    def opens_chapter(self) -> bool:
        return self == self.chapter.levels[0]

    @property
    def next(self) -> "Level | None":
        """Return the level to play after this one, or None after the last.

        The main levels and the optional side levels are two separate sequences.
        """
        line = SIDE_LEVELS if self.chapter.is_side else MAIN_LINE
        return next((level for level in line if level.number > self.number), None)


# Each level's cards, and its least and most luck in per cent.
_FACE_UP: dict[Chapter, list[tuple[int, int, int]]] = {
    Chapter.ONE_PARTNER: [(6, 100, 100), (6, 40, 70), (6, 25, 50), (8, 20, 45), (10, 12, 35)],
    Chapter.WORTH_BOTH: [(6, 28, 55), (8, 18, 40), (8, 16, 32), (10, 10, 25)],
    Chapter.TRAP: [(6, 12, 35), (8, 10, 24), (8, 6, 18), (10, 3, 14)],
    Chapter.ODD_GROUP: [(8, 8, 22), (8, 5, 18), (10, 3, 13), (10, 1, 12)],
    Chapter.SWAP: [(8, 2, 4), (10, 1, 3), (10, 0, 2), (12, 0, 1)],
}

_RELAXED, _CLASSIC = (rules_of(mode, swaps=True) for mode in (Mode.RELAXED, Mode.CLASSIC))
_NAMES = rules_of(Mode.CLASSIC, names_only=True, swaps=True)
# A safe card, or a pair that is left, matters only where a bad pair cannot be swapped away.
_ORIGINAL, _TACTICS = MODES[Mode.CLASSIC], MODES[Mode.TACTICS]

# Each level's cards and rules, and its least and most ease in per cent. Players' stars are stored
# by level number, so the order must not change.
_FACE_DOWN: dict[Chapter, list[tuple[int, Rules, int, int]]] = {
    Chapter.REMEMBER: [(6, _RELAXED, 0, 100), (8, _CLASSIC, 85, 100), (12, _CLASSIC, 65, 100)],
    Chapter.SAFE_CARD: [(cards, _ORIGINAL, 0, 100) for cards in (6, 8, 12)],
    Chapter.NAMES_ONLY: [(cards, _NAMES, 0, 100) for cards in (8, 10, 12)],
    Chapter.TAKE_OR_LEAVE: [(cards, _TACTICS, 0, 100) for cards in (8, 10, 12)],
    Chapter.SIXTEEN: [(16, _CLASSIC, 75, 100), (16, _CLASSIC, 60, 80), (16, _CLASSIC, 45, 65)],
}


def _number_levels() -> tuple[Level, ...]:
    levels: list[Level] = []
    for chapter, face_up in _FACE_UP.items():
        for cards, least, most in face_up:
            luck = least / 100, most / 100
            levels.append(Level(len(levels) + 1, chapter, cards, MODES[Mode.PUZZLE], luck=luck))
    for chapter, face_down in _FACE_DOWN.items():
        for cards, rules, least, most in face_down:
            ease = least / 100, most / 100
            levels.append(Level(len(levels) + 1, chapter, cards, rules, ease=ease))
    return tuple(levels)


LEVELS = _number_levels()
MAIN_LINE = tuple(level for level in LEVELS if not level.chapter.is_side)
SIDE_LEVELS = tuple(level for level in LEVELS if level.chapter.is_side)


def level_of(number: int) -> Level:
    """Return the level with this number, or raise `InputError` if there is none."""
    if not 1 <= number <= len(LEVELS):
        raise InputError(
            "The ladder has levels 1 to %(last)s, not %(number)s.",
            field="level",
            last=len(LEVELS),
            number=number,
        )
    return LEVELS[number - 1]


def stars_of(game: Game, assisted: bool) -> int | None:
    """Return the 0 to 3 stars earned by a ladder game, or None if the game is not over.

    `assisted` is true if the player had help, such as a hint. Such a game cannot earn all
    three stars.
    """
    if not game.over:
        return None
    # Use the game's own rules: the level's may have changed since the game was dealt.
    if game.rules.swaps:
        return par_stars(game.over_par, assisted)
    return stars_for(share_of(game.score, game.board.target), assisted)


def stars_for(share: int, assisted: bool) -> int:
    """Return the stars, 0 to 3, for scoring `share` per cent of the target.

    This is for levels without the swap round. Reaching the target earns three stars, or two if the
    player was `assisted`, for example by a hint. A lower score earns one star if it reaches the
    pass mark, `PASS_SHARE` per cent, and otherwise none.
    """
    if share < 100:
        return int(share >= PASS_SHARE)
    return MOST_STARS - assisted
