"""The worlds lab's input grid, with a row for each hand and a column for each rank.

Each cell says how many cards of that rank the hand may hold, such as "1+" or "0-2".
The code calls this text a fact. `Grid` holds the text as typed, so that the form can
be shown again after an error. `Setup` holds the numbers parsed from that text.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from webapp.core.errors import N_, InputError, TooLarge
from webapp.core.spelling import read_whole
from webapp.core.worlds import Worlds
from webapp.core.worlds.feasibility import Naming, check_feasible
from webapp.core.worlds.problem import Problem, read_problem

MAX_HANDS, MAX_RANKS = 16, 20
MAX_CARDS = 1_000
MAX_NAME = 40

Bounds = tuple[int, int | None]
Cell = tuple[int, int]

_NUMBER = "([0-9]{1,9}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2})"
_FACTS = {
    "exactly": re.compile(rf"=?{_NUMBER}(?:\.0+)?"),
    "at least": re.compile(rf"{_NUMBER}(?:\+|以上)|(?:>=|≥|≧){_NUMBER}"),
    "at most": re.compile(rf"{_NUMBER}以下|(?:<=|≤|≦){_NUMBER}"),
    "more than": re.compile(rf">{_NUMBER}"),
    "fewer than": re.compile(rf"<(?!0+$){_NUMBER}"),
    "between": re.compile(rf"{_NUMBER}(?:[-–~〜ー]|\.\.){_NUMBER}"),
}
_VOIDS = ("void", "none", "x", "×", "✕", "✗", "なし", "ボイド")
_DATE = re.compile(r"\d+-[a-z]{3}|[a-z]{3}-\d+|\d+月\d+日|\d+/\d+/\d+|\d{4}-\d+-\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """One hand or one rank in the lab's input form: its name, and its number of cards as typed.

    The form is a grid, with a row for each hand and a column for each rank.
    """

    name: str = ""
    cards: str = "0"


@dataclass(frozen=True)
class Setup:
    """The numbers parsed from the worlds lab's grid, which define the possible worlds.

    `rows` has the size of each hand. `cols` has the number of cards of each rank. Hand
    `i` holds from `lower[i][j]` to `upper[i][j]` cards of rank `j`. An upper limit of None
    means no limit.

    `stock` is usually None. If it is given, `stock[i][j]` is the number of different cards that
    could fill cell (i, j). The cell cannot hold more than that, and a larger stock makes it
    likelier to be filled.
    """

    rows: list[int]
    cols: list[int]
    lower: list[list[int]]
    upper: list[list[int | None]]
    stock: list[list[int]] | None

    @classmethod
    def of_totals(cls, rows: list[int], cols: list[int]) -> "Setup":
        """Return a `Setup` that has no limits on its individual cells.

        `rows` has the size of each hand. `cols` has the number of cards of each rank.
        """
        lower = [[0] * len(cols) for _ in rows]
        return cls(rows, cols, lower, [[None] * len(cols) for _ in rows], None)

    def worlds(self) -> Worlds:
        return Worlds(self.rows, self.cols, self.lower, self.upper, stock=self.stock)

    def problem(self) -> Problem:
        return read_problem(self.rows, self.cols, self.lower, self.upper, self.stock)

    def span(self, hand: int, rank: int) -> range:
        """Return a range that covers every number of cards of `rank` that `hand` could hold.

        `hand` is a row index, and `rank` is a column index. For example, `range(1, 3)`
        means one or two cards. The range may include impossible numbers, because the limits
        on other cells are ignored.
        """
        size, total = self.rows[hand], self.cols[rank]
        caps = size, total, self.upper[hand][rank], self.stock[hand][rank] if self.stock else None
        least = max(self.lower[hand][rank], size + total - sum(self.rows))
        return range(least, min(cap for cap in caps if cap is not None) + 1)

    def totals_alone(self) -> "Setup":
        return Setup.of_totals(self.rows, self.cols)


@dataclass(frozen=True)
class Grid:
    hands: tuple[Line, ...]
    ranks: tuple[Line, ...]
    facts: Mapping[Cell, str] = field(default_factory=dict)
    stock: str = ""  # as "1.0-2.3": dots between cells and dashes between hands
    roster: str = ""  # whose subs and specials the names are

    def __post_init__(self) -> None:
        if len(self.hands) > MAX_HANDS or len(self.ranks) > MAX_RANKS:
            raise TooLarge(
                "The lab takes up to %(hands)s hands and %(ranks)s ranks.",
                hands=MAX_HANDS,
                ranks=MAX_RANKS,
            )
        if not self.hands or not self.ranks:
            raise InputError("The grid needs at least one hand and one rank.")

    @property
    def is_board(self) -> bool:
        """Say whether this grid describes an Inkmatch board rather than an ordinary card game.

        In such a grid the rows are subs instead of hands, and the columns are specials instead of
        ranks.
        """
        return bool(self.stock or self.roster)

    @property
    def naming(self) -> Naming:
        hands, ranks = ([line.name for line in lines] for lines in (self.hands, self.ranks))
        if self.is_board:
            return Naming(
                hands, ranks, N_("sub %(name)s"), N_("subs %(name)s"), N_("special %(name)s")
            )
        return Naming(hands, ranks)

    def without_hand(self, hand: int) -> "Grid":
        facts = {(i - (i > hand), j): fact for (i, j), fact in self.facts.items() if i != hand}
        return replace(self, hands=self.hands[:hand] + self.hands[hand + 1 :], facts=facts)

    def without_rank(self, rank: int) -> "Grid":
        facts = {(i, j - (j > rank)): fact for (i, j), fact in self.facts.items() if j != rank}
        return replace(self, ranks=self.ranks[:rank] + self.ranks[rank + 1 :], facts=facts)

    def read(self) -> Setup:
        """Convert the grid's typed text to numbers: hand sizes, rank totals and each cell's bounds.

        Raise `InputError` if something is mistyped or no world fits. The error's `field` names the
        form input at fault, such as "size-1" (first hand's size), "total-1" (first rank's total) or
        "fact-1-1" (first cell).
        """
        if not all(line.cards for line in (*self.hands, *self.ranks)):
            # One mistyped count leaves a pasted table without its sums, so it is named first.
            for hand, rank in self.facts:
                self._bounds(hand, rank)
        rows = [_cards(hand.cards, f"size-{n}") for n, hand in enumerate(self.hands, 1)]
        cols = [_cards(rank.cards, f"total-{n}") for n, rank in enumerate(self.ranks, 1)]
        if max(sum(rows), sum(cols)) > MAX_CARDS:
            raise TooLarge("The lab takes up to %(limit)s cards.", limit=MAX_CARDS)
        bounds = [[self._bounds(i, j) for j in range(len(cols))] for i in range(len(rows))]
        lower = [[least for least, _ in row] for row in bounds]
        upper = [[most for _, most in row] for row in bounds]
        setup = Setup(rows, cols, lower, upper, self.read_stock())
        if self.is_board and sum(rows) != sum(cols):
            raise InputError(
                "The totals differ: %(rows)s cards by sub, but %(cols)s by special.",
                rows=sum(rows),
                cols=sum(cols),
            )
        check_feasible(setup.problem(), self.naming)
        return setup

    def read_stock(self) -> list[list[int]] | None:
        if not self.stock:
            return None
        row = r"\.".join(["[0-9]{1,9}"] * len(self.ranks))
        if not re.fullmatch("-".join([row] * len(self.hands)), self.stock):
            raise InputError("The weapons per kit do not fit this grid.", field="stock")
        return [[int(cell) for cell in cells.split(".")] for cells in self.stock.split("-")]

    def _bounds(self, hand: int, rank: int) -> Bounds:
        text = self.facts.get((hand, rank), "")
        bounds = read_fact(text)
        place = f"fact-{hand + 1}-{rank + 1}"
        if _DATE.fullmatch(text):
            raise InputError(
                "“%(text)s” looks like a range that a spreadsheet turned into a date. "
                "Write 1..3 in place of 1-3.",
                text=text,
                field=place,
            )
        if bounds is None:
            raise InputError(
                "“%(text)s” is not a fact, for %(hand)s and %(rank)s. "
                "Write a whole number from 0, or a range such as 1+ or 0-2, or leave it blank.",
                hand=self.naming.hand(hand),
                rank=self.naming.rank(rank),
                text=text,
                field=place,
            )
        return bounds


def read_fact(text: str) -> Bounds | None:
    """Parse a typed limit on how many cards of a rank a hand holds, such as "1+" or "0-2".

    Return (least, most), where `most` is None if there is no upper limit. Return None if the
    text cannot be parsed.

    >>> [read_fact(text) for text in ("", "0", "1+", "<=2", "1-3", "-1")]
    [(0, None), (0, 0), (1, None), (0, 2), (1, 3), None]
    """
    text = _plain(text)
    if text in ("", "?", "-", "*", "."):
        return 0, None
    if text.lower() in _VOIDS:
        return 0, 0
    for kind, pattern in _FACTS.items():
        if match := pattern.fullmatch(text):
            numbers = [read_whole(group) or 0 for group in match.groups() if group]
            least, most = numbers[0], numbers[-1]
            one_sided: dict[str, Bounds] = {
                "at least": (least, None),
                "more than": (least + 1, None),
                "at most": (0, most),
                "fewer than": (0, most - 1),
            }
            return one_sided.get(kind, (least, most))
    return None


def _cards(text: str, field: str) -> int:
    if (cards := read_whole(_plain(text).removeprefix("="))) is not None and cards >= 0:
        return cards
    if not text:
        raise InputError("Every row and every column needs its number of cards.", field=field)
    raise InputError(
        "A number of cards is a whole number from 0 to %(limit)s, not “%(text)s”.",
        limit=MAX_CARDS,
        text=text,
        field=field,
    )


def _plain(text: str) -> str:
    """Turn full-width characters into ASCII, and drop spaces except between two numbers."""
    return re.sub(r"\s+(?!\d)|(?<![\d\s])\s+", "", unicodedata.normalize("NFKC", text))
