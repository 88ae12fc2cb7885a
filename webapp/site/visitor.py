"""Whoever sent the request in hand."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Visitor:
    player: str  # from a signed cookie; never shown to anyone
    address: str
