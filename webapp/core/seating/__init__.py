"""Plans which players move to which seats, to keep a poker tournament's tables balanced."""

from webapp.core.seating.cost import PRESETS, Terms, Weights
from webapp.core.seating.field import MAX_PLAYERS, MAX_SEATS, Field
from webapp.core.seating.plan import Move, Plan, price
from webapp.core.seating.policies import POLICIES, outline, rebalance
from webapp.core.seating.sizes import Outline
from webapp.core.seating.table import Hand, Position, Table

__all__ = [
    "MAX_PLAYERS",
    "MAX_SEATS",
    "POLICIES",
    "PRESETS",
    "Field",
    "Hand",
    "Move",
    "Outline",
    "Plan",
    "Position",
    "Table",
    "Terms",
    "Weights",
    "outline",
    "price",
    "rebalance",
]
