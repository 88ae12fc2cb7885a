"""Errors that services raise to refuse a request. `web/errors.py` gives each an HTTP status."""

from webapp.core.errors import InputError


class NotFound(InputError):
    """What was asked for does not exist, or no longer does."""


class Forbidden(InputError):
    """This visitor may not do what they asked."""


class Conflict(InputError):
    """The error raised when the current state of things does not allow a request.

    Examples are joining a Party that is full, and reviewing a game that is not over.
    """


class TooOften(InputError):
    """The error raised when a request exceeds a rate limit."""
