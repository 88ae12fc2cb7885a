"""Validates the description of a card deal, and stores it as arrays in a `Problem`.

The description says how many cards each hand holds, how many there are of each rank, and the fewest
and most cards of each rank that each hand may hold.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from webapp.core.errors import InputError, TooLarge
from webapp.core.worlds import limits

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Bounds = ArrayLike | Sequence[Sequence[int | None]] | None


@dataclass(frozen=True, eq=False)
class Problem:
    """The constraints that a deal of cards must meet, as arrays.

    - `rows[hand]` is the number of cards in that hand.
    - `cols[rank]` is the number of cards of that rank.
    - `lower[hand, rank]` is the fewest cards of that rank that the hand may hold, and
      `upper[hand, rank]` is the most.
    - `stock` is None in an ordinary deal, where all hands draw from one deck. Otherwise,
      each hand draws each rank from a separate pile, and `stock[hand, rank]` is the number
      of cards in that pile.
    """

    rows: Ints
    cols: Ints
    lower: Ints
    upper: Ints  # no greater than the stock
    stock: Ints | None

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.cols)

    @cached_property
    def cards(self) -> int:
        return int(self.rows.sum())

    @cached_property
    def room(self) -> Ints:
        """Return a matrix of the most cards of each rank that would fit in each hand.

        Each entry is the smaller of the hand's size and the rank's number of cards. Any other
        limits are ignored.
        """
        return np.minimum.outer(self.rows, self.cols)

    @cached_property
    def plain(self) -> bool:
        """Return whether the hand sizes and rank totals are the only constraints on the deal.

        It is False if `lower` or `upper` restricts any hand further, or if `stock` is not
        None.
        """
        return self.stock is None and not self.lower.any() and bool((self.upper >= self.room).all())

    @cached_property
    def only_voids(self) -> bool:
        """Return whether the only limits are voids, meaning "this hand has none of this rank".

        The hand sizes and rank totals do not count as limits. A problem with no limits at all
        gives True. Any of these gives False:

        - a minimum above 0 in `lower`;
        - a maximum in `upper` that is not 0, and is less than would otherwise fit in the hand;
        - a `stock` that is not None.
        """
        free_or_void = (self.upper == 0) | (self.upper >= self.room)
        return self.stock is None and not self.lower.any() and bool(free_or_void.all())

    @property
    def dtype(self) -> type[np.signedinteger[Any]]:
        """Return a small numpy integer type for a world's counts of cards.

        It can hold any count, and the sum or difference of two counts.
        """
        return np.int16 if self.cards < 2**14 else np.int32


def read_problem(
    rows: ArrayLike,
    cols: ArrayLike,
    lower: Bounds,
    upper: Bounds,
    stock: ArrayLike | None,
) -> Problem:
    """Validate the description of a deal, and return it as a `Problem` that holds numpy arrays.

    `rows` gives the size of each hand, and `cols` the number of cards of each rank. The
    other arguments are matrices indexed by [hand][rank], and each may be None:

    - `lower` and `upper` give the fewest and the most cards of the rank in the hand.
    - `stock` is for deals in which each hand draws each rank from a separate pile, rather
      than from one deck. It gives the number of cards in each pile.

    Raise `InputError` for a bad number or shape, or if `rows` and `cols` have different
    sums. Raise `TooLarge` if there are too many hands, ranks, cells or cards.

    In this example, `room` is the most cards of each rank that would fit in each hand:

    >>> read_problem([2, 1], [1, 2], lower=None, upper=None, stock=None).room.tolist()
    [[1, 2], [1, 1]]
    """
    hands, ranks = _totals(rows, "rows"), _totals(cols, "cols")
    shape = len(hands), len(ranks)
    if math.prod(shape) > limits.CELLS:
        raise TooLarge(
            "The grid has %(cells)s cells; the limit is %(limit)s.",
            cells=math.prod(shape),
            limit=limits.CELLS,
        )
    if max(hands.sum(), ranks.sum()) > limits.CARDS:
        raise TooLarge("There are more than %(limit)s cards.", limit=limits.CARDS)
    if hands.sum() != ranks.sum():
        raise InputError(
            "The totals differ: the hands hold %(rows)s cards, but the ranks have %(cols)s.",
            rows=int(hands.sum()),
            cols=int(ranks.sum()),
        )
    least = _grid(lower, "lower", shape, 0)
    most = _grid(upper, "upper", shape, limits.CARDS)
    if stock is None:
        return Problem(hands, ranks, least, most, None)
    choices = _grid(stock, "stock", shape, None)
    if choices.max() > limits.CARDS:
        raise TooLarge("There are more than %(limit)s cards.", limit=limits.CARDS, field="stock")
    return Problem(hands, ranks, least, np.minimum(most, choices), choices)


def whole_number(value: Any, name: str) -> int:
    """Check that `value` is a whole number of 0 or more, and return it as an int.

    3.0 is accepted, but True and "3" are not. Raise `InputError` for a bad value. `name` is
    what the error message calls the value.

    >>> whole_number(3.0, "seed")
    3
    """
    field = name.partition("[")[0]
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise InputError(
            "%(name)s must be a number, not %(value)s.",
            name=name,
            value=repr(value)[:40],
            field=field,
        )
    number: Any = value
    if number != number or abs(number) == math.inf or number != int(number):
        raise InputError(
            "%(name)s must be a whole number, not %(value)s.",
            name=name,
            value=str(value),
            field=field,
        )
    if number < 0:
        raise InputError(
            "%(name)s must not be negative, but is %(value)s.",
            name=name,
            value=str(value),
            field=field,
        )
    return int(number)


def _length(values: Any) -> int | None:
    """Return the length of a list, a tuple or an array, and None for anything else."""
    if isinstance(values, str | bytes | dict | set | frozenset):
        return None
    try:
        return len(values)
    except TypeError:
        return None


def _totals(values: Any, name: str) -> Ints:
    length = _length(values)
    if not length:
        raise InputError("%(name)s must be a list of at least one total.", name=name, field=name)
    if length > limits.LINES:
        raise TooLarge(
            "%(name)s has %(length)s totals; the limit is %(limit)s.",
            name=name,
            length=length,
            limit=limits.LINES,
            field=name,
        )
    return np.array(_entries(values, name, None))


def _grid(values: Any, name: str, shape: tuple[int, int], default: int | None) -> Ints:
    if values is None:
        return np.full(shape, default, dtype=np.int64)
    if _length(values) != shape[0] or any(_length(row) != shape[1] for row in values):
        raise InputError(
            "%(name)s must have %(rows)s rows of %(cols)s numbers, one for each cell.",
            name=name,
            rows=shape[0],
            cols=shape[1],
            field=name,
        )
    return np.array([_entries(row, f"{name}[{i}]", default) for i, row in enumerate(values)])


def _entries(values: Any, name: str, default: int | None) -> list[int]:
    """Validate a list of card counts, and return it as a list of ints.

    Each None in the list is replaced by `default`. Raise `InputError` for a bad count.
    `name` is what the error message calls the list.
    """
    if isinstance(values, np.ndarray):
        values = values.tolist()
    filled = [default if value is None else value for value in values]
    # Ordinary ints skip the full check, which could take longer than sampling the worlds.
    return [
        value
        if type(value) is int and 0 <= value <= limits.CARDS
        else _entry(value, f"{name}[{place}]", default)
        for place, value in enumerate(filled)
    ]


def _entry(value: Any, name: str, default: int | None) -> int:
    unbounded = default == limits.CARDS and isinstance(value, Real) and value == math.inf
    if unbounded:
        return limits.CARDS
    # Anything past the limit behaves alike, and this much fits in 64 bits.
    return min(whole_number(value, name), limits.CARDS + 1)
