"""The levels, in chapters that each teach one idea, and what earns a star."""

from dataclasses import dataclass
from enum import StrEnum, auto

from webapp.core.errors import InputError
from webapp.game.ideas import Idea
from webapp.game.rules import MODES, Mode, Rules, rules_of

GUIDED_LEVELS = 3
PASS_SHARE = 80  # per cent of the target, for the first star
MOST_STARS = 3


class Chapter(StrEnum):
    """A face-up chapter has the name of its `Idea`."""

    ONE_PARTNER = auto()
    WORTH_BOTH = auto()
    TRAP = auto()
    ODD_GROUP = auto()
    SWAP = auto()
    REMEMBER = auto()
    SAFE_CARD = auto()
    NAMES_ONLY = auto()
    TAKE_OR_LEAVE = auto()
    SIXTEEN = auto()

    @property
    def number(self) -> int:
        return list(Chapter).index(self) + 1


@dataclass(frozen=True)
class Level:
    number: int
    chapter: Chapter
    cards: int
    rules: Rules
    luck: tuple[float, float] = 0, 1  # bounds on how often random play reaches the target

    @property
    def idea(self) -> Idea | None:
        return Idea(self.chapter) if self.rules.face_up else None

    @property
    def guided(self) -> bool:
        return self.number <= GUIDED_LEVELS

    @property
    def opens_chapter(self) -> bool:
        return self.number == 1 or LEVELS[self.number - 2].chapter != self.chapter

    @property
    def next(self) -> "Level | None":
        return LEVELS[self.number] if self.number < len(LEVELS) else None


# Cards, and the least and the most luck in per cent.
_FACE_UP: dict[Chapter, list[tuple[int, int, int]]] = {
    Chapter.ONE_PARTNER: [(6, 100, 100), (6, 40, 70), (6, 25, 50), (8, 20, 45), (10, 12, 35)],
    Chapter.WORTH_BOTH: [(6, 28, 55), (8, 18, 40), (8, 16, 32), (10, 10, 25)],
    Chapter.TRAP: [(6, 12, 35), (8, 10, 24), (8, 6, 18), (10, 3, 14)],
    Chapter.ODD_GROUP: [(8, 8, 22), (8, 5, 18), (10, 3, 13), (10, 1, 12)],
    Chapter.SWAP: [(8, 2, 4), (10, 1, 3), (10, 0, 2), (12, 0, 1)],
}
_RELAXED, _CLASSIC, _TACTICS = MODES[Mode.RELAXED], MODES[Mode.CLASSIC], MODES[Mode.TACTICS]
_NAMES = rules_of(Mode.CLASSIC, names_only=True)
_FACE_DOWN = {
    Chapter.REMEMBER: [(6, _RELAXED), (8, _RELAXED), (12, _RELAXED)],
    Chapter.SAFE_CARD: [(6, _CLASSIC), (8, _CLASSIC), (12, _CLASSIC)],
    Chapter.NAMES_ONLY: [(8, _NAMES), (10, _NAMES), (12, _NAMES)],
    Chapter.TAKE_OR_LEAVE: [(8, _TACTICS), (10, _TACTICS), (12, _TACTICS)],
    Chapter.SIXTEEN: [(16, _CLASSIC), (16, _NAMES), (16, _TACTICS)],
}


def _numbered() -> tuple[Level, ...]:
    levels: list[Level] = []
    for chapter, graded in _FACE_UP.items():
        for cards, least, most in graded:
            luck = least / 100, most / 100
            levels.append(Level(len(levels) + 1, chapter, cards, MODES[Mode.PUZZLE], luck))
    for chapter, hidden in _FACE_DOWN.items():
        for cards, rules in hidden:
            levels.append(Level(len(levels) + 1, chapter, cards, rules))
    return tuple(levels)


LEVELS = _numbered()


def level_of(number: int) -> Level:
    if not 1 <= number <= len(LEVELS):
        raise InputError(
            "The ladder has levels 1 to %(last)s, not %(number)s.",
            field="level",
            last=len(LEVELS),
            number=number,
        )
    return LEVELS[number - 1]


def stars_for(share: int, assisted: bool) -> int:
    """Of a finished game."""
    if share < 100:
        return int(share >= PASS_SHARE)
    return MOST_STARS - assisted
