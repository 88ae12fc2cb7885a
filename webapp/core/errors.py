"""The basic exception classes, whose messages can be translated into the visitor's language."""

from functools import partial
from typing import Any


def N_(text: str) -> str:
    """Mark English text for translation, and return it unchanged. It is translated when shown.

    >>> N_("Choose a seat.")
    'Choose a seat.'
    """
    return text


class WordedError(Exception):
    """The base class of errors whose messages can be translated for the visitor.

    It keeps the English message template and its values apart, so that a page can translate the
    template before filling it in. `str()` gives the English message. `field` names the input at
    fault, if any, so that a form can show the message beside it.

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
    """An error that the user can act on: their input is bad, or their request cannot be granted."""


class TooLarge(InputError):
    """The error raised when an input exceeds a size limit."""
