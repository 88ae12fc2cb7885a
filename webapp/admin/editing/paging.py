"""One page of a long list."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

Item = TypeVar("Item")


def page_of(items: Sequence[Item], wanted: int, size: int) -> tuple[Sequence[Item], int, int]:
    """The items of the page nearest to the one wanted, its number from 1, and how many there are.

    >>> page_of("abcde", 9, 2), page_of("", 0, 2)
    (('e', 3, 3), ('', 1, 1))
    """
    pages = max(1, ceil(len(items) / size))
    number = min(max(1, wanted), pages)
    return items[(number - 1) * size : number * size], number, pages
