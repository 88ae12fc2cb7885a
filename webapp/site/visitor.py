"""Whoever sent the request in hand."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Visitor:
    player: str  # from a signed cookie; never shown to anyone
    address: str
    # It costs a query, so it is asked only where it matters.
    is_admin: Callable[[], bool] = field(default=lambda: False, compare=False)
