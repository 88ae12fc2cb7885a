"""Defines `Visitor`: the player id, IP address and admin status of a request's sender."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Visitor:
    player: str  # the same on all of a player's devices; never shown to anyone
    address: str  # the IP address
    # A function, so that its query runs only for the few requests that need the answer.
    is_admin: Callable[[], bool] = field(default=lambda: False, compare=False)
