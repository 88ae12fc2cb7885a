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
    """When a poker player acts in the next hand, and how soon they must post the big blind.

    - `p`: how many players act after this one once the flop is dealt. It is -1 if this
      player sits the hand out.
    - `b`: how many hands come before this player's big blind. 0 means that they post it in
      the next hand.
    - `blind`: whether they post the small or the big blind in the next hand.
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
    """One poker table: who sits where, and where the blinds were in the last hand.

    `players` maps seat numbers to players' names. Seats are numbered clockwise from 1.
    `last_sb_seat` and `last_bb_seat` are the seats of the last small and big blinds. Either
    seat may be empty by now.

    Normally the big blind moves on to the next player after each hand. If `big_blind_stays`
    is true, a newcomer has taken `last_bb_seat` and will post the next big blind there.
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
        """Return {seat number: Position} for the table's players in the next hand.

        To try out a different seating, pass `occupied`: the numbers of all the seats that would
        have a player.

        In this example, Cy posts a blind (`blind`). It is the big blind, so he has 0 hands to
        wait for it (`b`). One player acts after him once the flop is dealt (`p`).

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
    """Return a `Position` for each of a table's `size` players in the next hand.

    The big blind comes first, and the other players follow clockwise. `between` is the
    number of players who sit after the dealer button but before the small blind's seat.
    `live_small_blind` is false if nobody posts the small blind, as when that seat is empty.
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
