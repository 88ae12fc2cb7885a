"""Matchings in a weighted graph.

`weights` is a symmetric square matrix of non-negative integers, where 0 means no edge. The four
functions here also take a `networkx.Graph`, and then answer in its node labels.
"""

from webapp.core.matching.best import best_matching
from webapp.core.matching.graph import Matching
from webapp.core.matching.maximal import always_clears, worst_matching
from webapp.core.matching.perfect import TutteResult, tutte

__all__ = ["Matching", "TutteResult", "always_clears", "best_matching", "tutte", "worst_matching"]
