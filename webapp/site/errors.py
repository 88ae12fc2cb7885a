"""Refusals of a use case. The web layer gives each its HTTP status."""

from webapp.core.errors import InputError


class NotFound(InputError):
    pass


class Forbidden(InputError):
    pass


class Conflict(InputError):
    """Someone else, or an earlier copy of this request, got there first."""


class TooOften(InputError):
    pass
