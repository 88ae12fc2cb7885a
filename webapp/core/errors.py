"""Refusals that name their cause in words that can be translated."""

from functools import partial
from typing import Any


def N_(text: str) -> str:
    """Mark English text for the catalogues, to be translated where it is shown."""
    return text


class WordedError(Exception):
    """`str()` gives English; a page translates `template` and fills in `values`.

    `field` names the input at fault, if any, so that a form can show the message beside it.

    >>> str(InputError("Seat %(seat)s is taken.", seat=3))
    'Seat 3 is taken.'
    """

    def __init__(self, template: str, /, *, field: str | None = None, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.field = field
        self.values = values

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.template, field=self.field, **self.values), ()


class InputError(WordedError, ValueError):
    """Bad input, or a request that cannot be granted: whoever sent it can do something about it."""


class TooLarge(InputError):
    """The input is past a stated limit."""
