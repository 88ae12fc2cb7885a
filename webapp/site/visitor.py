"""The sender of a request, as services see them."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Visitor:
    player: str  # the same on all of a player's devices; never shown to anyone
    address: str  # the IP address
    # It costs a query, so it is asked only where it matters.
    is_admin: Callable[[], bool] = field(default=lambda: False, compare=False)
