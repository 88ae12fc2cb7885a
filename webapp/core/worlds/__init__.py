"""Who holds which cards? Count and sample matrices with fixed margins and bounds per cell.

A *hand* is a row and a *rank* is a column; their totals are public. A *world* is a matrix of
non-negative integers with those totals. A *split* is one column of a world: how one rank's cards
fall among the hands. A *state* is what each hand still lacks after some ranks have been split.
A *law* gives every world a weight, the product of one weight per cell.
"""

from webapp.core.worlds.chances import Chances, cell_distance, frequencies, total_variation
from webapp.core.worlds.feasibility import NoWorld
from webapp.core.worlds.hands import deal_hands
from webapp.core.worlds.shortcuts import Step
from webapp.core.worlds.worlds import EXACT_METHODS, METHODS, Worlds

__all__ = [
    "EXACT_METHODS",
    "METHODS",
    "Chances",
    "NoWorld",
    "Step",
    "Worlds",
    "cell_distance",
    "deal_hands",
    "frequencies",
    "total_variation",
]
