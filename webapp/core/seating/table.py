"""One poker table, and where its button and blinds fall in the next hand.

It follows the dead-button rule: the big blind moves on to the next player, even if that leaves the
button or the small blind at an empty seat.
"""

from bisect import bisect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple


class Position(NamedTuple):
    """A poker player's place in the betting order, and relative to the blinds, in the next hand.

    `p` is the number of players in the hand who act after this one once the flop is dealt, or -1 if
    this player sits the hand out. `b` is the number of hands until this player's big blind. `blind`
    is true if they post either the small or the big blind.
    """

    p: int
    b: int
    blind: bool

    @property
    def waits(self) -> bool:
        return self.p < 0


class Hand(NamedTuple):
    """The seat numbers of the dealer button and the two blinds in a table's next hand.

    The button's or the small blind's seat may be empty, which poker calls dead. `small_blind` is
    None if the big blind stays in the same seat for a second hand.
    """

    button: int
    small_blind: int | None
    big_blind: int | None


@dataclass(frozen=True)
class Table:
    """One poker table. `players` maps seat numbers, counted clockwise from 1, to players' names.

    `last_sb_seat` and `last_bb_seat` are the seats of the small and big blinds in the hand just
    finished, and may be empty by now. Normally the big blind moves on to the next player for the
    next hand. `big_blind_stays` says that it does not, because a newcomer has sat down in
    `last_bb_seat` and will post the big blind there.
    """

    number: int
    players: Mapping[int, str]
    last_sb_seat: int = 1
    last_bb_seat: int = 2
    server: str | int | None = None
    big_blind_stays: bool = False

    @property
    def size(self) -> int:
        return len(self.players)

    def empty_seats(self, seats_per_table: int) -> list[int]:
        """List the seats that nobody has.

        >>> Table(1, {1: "Ann", 3: "Bob"}).empty_seats(4)
        [2, 4]
        """
        return [seat for seat in range(1, seats_per_table + 1) if seat not in self.players]

    def blind_order(self, seats: Iterable[int]) -> list[int]:
        """Sort `seats` into the order in which the big blind will reach them.

        >>> Table(1, {}, last_sb_seat=2, last_bb_seat=3).blind_order([1, 3, 5])
        [5, 1, 3]
        """
        ordered = sorted(seats)
        first = bisect(ordered, self.last_bb_seat - self.big_blind_stays)
        return ordered[first:] + ordered[:first]

    def positions(self, occupied: Iterable[int] | None = None) -> dict[int, Position]:
        """Return each seated player's Position in the next hand, by seat.

        In a Position, `p` counts the players who act later after the flop, `b` counts the hands
        until the player's big blind, and `blind` says whether they post a blind. Give `occupied`, a
        collection of seat numbers, to learn what the positions would be if those seats were the
        taken ones.

        >>> Table(1, {1: "Ann", 2: "Bob", 3: "Cy"}).positions()[3]
        Position(p=1, b=0, blind=True)
        """
        seats = sorted(self.players if occupied is None else occupied)
        button, small = self.last_sb_seat, self.last_bb_seat
        between = bisect(seats, small - 1) - bisect(seats, button)
        if small < button:
            between += len(seats)  # the gap runs past the last seat
        positions = _positions(len(seats), between, small in seats and not self.big_blind_stays)
        return dict(zip(self.blind_order(seats), positions, strict=True))

    def next_hand(self) -> Hand:
        """Return the seats of the button and the blinds in the next hand.

        >>> Table(1, {1: "Ann", 2: "Bob", 3: "Cy"}, last_sb_seat=1, last_bb_seat=2).next_hand()
        Hand(button=1, small_blind=2, big_blind=3)
        """
        order = self.blind_order(self.players)
        if len(order) == 2:
            return Hand(order[1], order[1], order[0])
        small = None if self.big_blind_stays else self.last_bb_seat
        return Hand(self.last_sb_seat, small, order[0] if order else None)

    def after_hand(self) -> "Table":
        """Return the table one hand later. With fewer than two players, it stays as it is.

        >>> later = Table(1, {1: "Ann", 2: "Bob", 3: "Cy"}).after_hand()
        >>> later.last_sb_seat, later.last_bb_seat
        (2, 3)
        """
        if self.size < 2:
            return self
        order = self.blind_order(self.players)
        small = order[1] if self.size == 2 else self.last_bb_seat
        if small == order[0]:
            # The big blind stayed. So does the button, unless a player has sat down behind it.
            small = self.blind_order({*order, self.last_sb_seat})[-1]
        return replace(self, last_sb_seat=small, last_bb_seat=order[0], big_blind_stays=False)


@lru_cache(maxsize=1024)
def _positions(size: int, between: int, live_small_blind: bool) -> tuple[Position, ...]:
    """Describe each player's position in the next poker hand, clockwise from the next big blind.

    A position says how many players act later, how many hands remain until the player's big blind,
    and whether they post a blind. The table has `size` players, of whom `between` sit between the
    button and the small blind. `live_small_blind` says whether any player posts the small blind.
    """
    if size == 2:
        return Position(1, 0, True), Position(0, 1, True)
    ahead = size - between - live_small_blind
    if ahead == 0 or size - between < 2:
        # Nobody waits: those behind the button are dealt in and act first.
        acting = [*range(ahead, size), *range(ahead)]
    else:
        acting = [*range(ahead + between, size), *range(ahead)]
    later = {b: len(acting) - 1 - turn for turn, b in enumerate(acting)}
    return tuple(
        Position(later.get(b, -1), b, b == 0 or (live_small_blind and b == size - 1))
        for b in range(size)
    )
