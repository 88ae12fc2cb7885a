"""Counts, lists and looks up integer vectors whose entries add up to a fixed total.

For example, (2, 0, 1) is one way to share three cards of a rank among three hands.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import DTypeLike

from webapp.core.worlds.problem import Ints

COUNTLESS = 10**12  # counts stop here, far past every limit and far short of overflow
LOOKUP_SLOTS = 1 << 20


@dataclass(frozen=True, eq=False)
class Box:
    """The set of integer vectors that sum to `total`, with entry i from `low[i]` to `high[i]`.

    If `ascending`, it holds only the vectors whose entries never decrease.
    """

    low: Ints
    high: Ints
    total: int
    ascending: bool = False

    @cached_property
    def size(self) -> int:
        """Count the vectors in this set, without listing them.

        They are the integer vectors that sum to `total` and lie between `low` and `high`. If
        `ascending` is set, only those whose entries never decrease count.
        """
        return self._count_ascending() if self.ascending else self._count_all()

    def _count_all(self) -> int:
        *spans, widest = sorted((self.high - self.low).tolist())
        spare = self.total - int(self.low.sum())
        spare = min(spare, sum(spans) + widest - spare)  # counting down from `high` is the same
        if spare < 0:
            return 0
        ways = np.zeros(min(spare, sum(spans)) + 1, dtype=np.int64)  # by sum so far
        ways[0] = 1
        for span in filter(None, spans):
            ways = ways.cumsum()
            ways[span + 1 :] -= ways[: -span - 1].copy()
            if ways.max() >= COUNTLESS:
                return COUNTLESS
        return int(ways[max(spare - widest, 0) :].sum())

    def _count_ascending(self) -> int:
        ways = np.zeros((int(self.high[-1]) + 1, self.total + 1), dtype=np.int64)
        ways[0, 0] = 1  # by latest entry and sum so far
        for low, high in zip(self.low.tolist(), self.high.tolist(), strict=True):
            up_to = np.minimum(ways.cumsum(axis=0), COUNTLESS)
            ways[:] = 0
            for value in range(low, min(high, self.total) + 1):
                ways[value, value:] = up_to[value, : self.total + 1 - value]
        return int(ways[:, -1].sum())

    def vectors(self, dtype: DTypeLike) -> Ints:
        """List every integer vector that sums to `self.total` and lies within this object's bounds.

        Entry i ranges from `self.low[i]` to `self.high[i]`. If `self.ascending`, only vectors whose
        entries never decrease are included. The vectors are returned as the rows of an array, in
        lexicographic order.
        """
        length = len(self.low)
        left = np.array([self.total])
        entry = np.array([0])
        levels = []
        for i in range(length):
            least = np.maximum(left - self.high[i + 1 :].sum(), self.low[i])
            most = np.minimum(left - self.low[i + 1 :].sum(), self.high[i])
            if self.ascending:
                least, most = np.maximum(least, entry), np.minimum(most, left // (length - i))
            choices = np.maximum(most - least + 1, 0)
            parent = np.repeat(np.arange(len(left)), choices)
            entry = np.arange(len(parent)) + (least - choices.cumsum() + choices)[parent]
            left = left[parent] - entry
            levels.append((parent, entry.astype(dtype)))
        found = np.empty((len(left), length), dtype=dtype)
        node = np.arange(len(left))
        for i, (parent, entries) in reversed(list(enumerate(levels))):
            found[:, i] = entries[node]
            node = parent[node]
        return found


def sort_columns(columns: Ints) -> None:
    """Sort each column of an array in place, so that its smallest value is in the first row.

    >>> columns = np.array([[3, 1], [2, 4]])
    >>> sort_columns(columns)
    >>> columns.tolist()
    [[2, 1], [3, 4]]
    """
    length = len(columns)
    if length > 24:
        columns.sort(axis=0)
        return
    # Odd-even transposition works on whole rows; `sort` would pay a call for each short column.
    for turn in range(length):
        left, right = columns[turn % 2 : length - 1 : 2], columns[turn % 2 + 1 :: 2]
        smaller = np.minimum(left, right)
        np.maximum(left, right, out=right)
        left[...] = smaller


class Index:
    """A fast look-up from an integer vector to its row number in the array `vectors`.

    The array's rows must be in lexicographic order. Every row, and every vector that is
    looked up, must have the same sum. Looking up a vector that is not in the array gives
    `len(vectors)`.

    Set `ascending` if each row's entries are sorted, smallest first. A vector is then
    sorted before it is looked up, so [2, 0, 1] finds the row [0, 1, 2].
    """

    def __init__(self, vectors: Ints, ascending: bool) -> None:
        self._ascending = ascending
        # Each entry's range gets one more value at each end, which stands for all beyond it.
        self._floor = (vectors.min(axis=0) - 1).tolist()
        self._ceiling = (vectors.max(axis=0) + 1).tolist()
        # The look-up is a trie. Each level covers as many entries as fit in one table, so a short
        # vector needs only one level. The last entry follows from the sum and is never read.
        self._levels: list[tuple[range, Ints]] = []
        node: Ints = np.zeros(len(vectors), dtype=np.int32)
        start, stop, nodes = 0, 0, 0
        last = vectors.shape[1] - 1
        while stop < last:
            slots = (nodes + 1) * self._radix(stop)
            stop += 1
            while stop < last and slots * self._radix(stop) <= LOOKUP_SLOTS:
                slots *= self._radix(stop)
                stop += 1
            keys = self._extend(node, vectors.T, range(start, stop))
            node = (np.diff(keys, prepend=-1) > 0).cumsum(dtype=np.int32) - 1
            nodes = int(node[-1]) + 1
            table = np.full(slots, nodes, dtype=np.int32)
            table[keys] = node
            self._levels.append((range(start, stop), table))
            start = stop

    def find(self, columns: Ints) -> Ints:
        """Look up many vectors at once, and return each one's row number in the indexed array.

        Each column of `columns` is one vector. If the index was built with `ascending=True`,
        each column is first sorted in place.
        """
        if self._ascending:
            sort_columns(columns)
        node: Ints = np.zeros(columns.shape[1:], dtype=np.int32)
        for entries, table in self._levels:
            node = table.take(self._extend(node, columns, entries), mode="clip")
        return node

    def _radix(self, entry: int) -> int:
        return int(self._ceiling[entry] - self._floor[entry] + 1)

    def _extend(self, key: Ints, columns: Ints, entries: range) -> Ints:
        small = columns.dtype.type
        for entry in entries:
            digit = columns[entry].clip(small(self._floor[entry]), small(self._ceiling[entry]))
            digit -= self._floor[entry]
            key *= self._radix(entry)
            key += digit
        return key
