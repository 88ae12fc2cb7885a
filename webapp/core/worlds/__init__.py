"""Counts and samples worlds: the ways in which hidden cards could be shared among hands.

A world is a matrix of non-negative integers, with a row for each hand and a column for each rank.
The row and column totals are known, and each cell may have a lower and an upper bound.

A *split* is one column of a world. A *state* is what each hand still lacks after some ranks have
been dealt. A *law* gives every world a weight, the product of one weight per cell.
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
