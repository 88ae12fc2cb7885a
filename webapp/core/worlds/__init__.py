"""Counts and samples worlds: the ways in which hidden cards could be shared among hands.

A world is a matrix with a row for each hand and a column for each rank. A cell says how
many cards of that rank the hand holds. The row and column totals are known, and each
cell may have a lower and an upper bound.

The package uses three more terms:

- A *split* is one column of a world. It says how one rank is shared among the hands.
- A *state* lists how many more cards each hand needs, partway through a deal.
- A *law* is a probability distribution over worlds. Each cell's value has a weight, and
  a world's probability is proportional to the product of those weights.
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
