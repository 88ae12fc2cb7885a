"""Functions that find and test matchings in a weighted graph.

They are `best_matching`, `worst_matching`, `always_clears` and `tutte`. Each takes the graph as a
symmetric square matrix of non-negative integer weights, where 0 means no edge. Each also accepts a
`networkx.Graph`, and its result then names vertices by that graph's node labels.
"""

from webapp.core.matching.best import best_matching
from webapp.core.matching.graph import Matching
from webapp.core.matching.maximal import always_clears, worst_matching
from webapp.core.matching.perfect import TutteResult, tutte

__all__ = ["Matching", "TutteResult", "always_clears", "best_matching", "tutte", "worst_matching"]
