"""Errors whose messages can be translated."""

from functools import partial
from typing import Any


def N_(text: str) -> str:
    """Mark English text for translation, and return it unchanged. It is translated when shown.

    >>> N_("Choose a seat.")
    'Choose a seat.'
    """
    return text


class WordedError(Exception):
    """An error with a message template. `str()` gives English, and a page translates it.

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
    """Bad input, or a request that cannot be granted. Its sender can do something about it."""


class TooLarge(InputError):
    """The input is larger than a stated limit."""
