"""Functions that find and test matchings in a weighted graph.

- `best_matching` finds a matching of the greatest weight.
- `worst_matching` finds a maximal matching with the fewest pairs.
- `always_clears` says whether every maximal matching is perfect.
- `tutte` says whether a perfect matching exists.

Each takes the graph as a symmetric matrix of non-negative integer weights, where 0 means
no edge. Each also accepts a `networkx.Graph`. Vertices in the result are then that graph's
node labels instead of indices.
"""

from webapp.core.matching.best import best_matching
from webapp.core.matching.graph import Matching
from webapp.core.matching.maximal import always_clears, worst_matching
from webapp.core.matching.perfect import TutteResult, tutte

__all__ = ["Matching", "TutteResult", "always_clears", "best_matching", "tutte", "worst_matching"]
