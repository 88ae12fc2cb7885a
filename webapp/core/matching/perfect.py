"""Deciding whether a graph has a perfect matching, by Tutte's theorem.

The theorem says that a graph has one unless, for some k, removing k of its vertices leaves more
than k connected components with an odd number of vertices.
"""

import random
from dataclasses import dataclass

from webapp.core.matching.graph import Matrix, Vertex, odd_components, read_weights
from webapp.core.matching.networkx_graphs import AnyGraph, read_network

PRIME = 1_000_000_007
# An attempt on n vertices settles nothing with a chance below n * n / PRIME.
ATTEMPTS = 32


@dataclass(frozen=True)
class TutteResult:
    """The answer to whether a graph has a perfect matching, with a proof if it has none.

    The proof is a set of vertices, `witness`, and the `odd_components` left when they are removed.
    There are more of those odd-sized components than removed vertices.
    """

    perfect: bool
    witness: frozenset[Vertex] | None = None  # may be empty: an odd component needs no removal
    odd_components: tuple[tuple[Vertex, ...], ...] = ()


def tutte(weights: AnyGraph) -> TutteResult:
    """Decide whether a graph has a perfect matching, in O(n^3) time for n vertices.

    `weights` is a weight matrix, in which 0 means no edge, or an undirected networkx graph.
    Raise `InputError` if it is not valid.

    The result's `perfect` is the answer. If it is False, the result's `witness` proves it.
    That is a set of k vertices whose removal leaves more than k components of odd size.
    Here, removing vertex 0 leaves three single vertices:

    >>> tutte([[0, 1, 1, 1], [1, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]]).witness
    frozenset({0})
    """
    if network := read_network(weights):
        found = tutte(network.structure())
        named = None if found.witness is None else frozenset(network.named(found.witness))
        return TutteResult(found.perfect, named, tuple(map(network.named, found.odd_components)))
    matrix = read_weights(weights)
    rng = random.Random(0)
    for _ in range(ATTEMPTS):
        skew = _tutte_matrix(matrix, rng)
        if _has_full_rank(skew):
            return TutteResult(perfect=True)
        # The null space gives the vertices that some maximum matching leaves unpaired. By the
        # Gallai-Edmonds decomposition, their neighbours outside that set form a witness.
        # The matrix is random and may mislead, so the odd components are counted to confirm it.
        missable = _null_space_support(skew)
        witness = frozenset(
            vertex
            for vertex, row in enumerate(matrix)
            if vertex not in missable and any(row[other] for other in missable)
        )
        odd = odd_components(matrix, witness)
        if len(odd) > len(witness):
            return TutteResult(False, witness, tuple(map(tuple, odd)))
    raise ArithmeticError(f"{ATTEMPTS} random Tutte matrices in a row proved nothing")


def _tutte_matrix(matrix: Matrix, rng: random.Random) -> Matrix:
    size = len(matrix)
    skew = [[0] * size for _ in range(size)]
    for a, row in enumerate(matrix):
        for b in range(a):
            if row[b]:
                skew[a][b] = entry = rng.getrandbits(40) % (PRIME - 1) + 1
                skew[b][a] = PRIME - entry
    return skew


def _has_full_rank(skew: Matrix) -> bool:
    """Return whether the skew-symmetric matrix `skew` has full rank modulo `PRIME`.

    `skew` stands for a graph: `skew[a][b]` is nonzero only if an edge joins vertices a and
    b. Full rank proves that the graph has a perfect matching. `skew` is not modified.
    """
    # Eliminate two vertices at a time. That keeps the matrix skew-symmetric, and changes only
    # their neighbours' entries. It is the recurrence for the Pfaffian, whose square is the
    # determinant.
    rows = [row[:] for row in skew]
    left = list(range(len(rows)))
    while left:
        first = rows[left.pop()]
        partner = next((vertex for vertex in left if first[vertex]), None)
        if partner is None:
            return False
        left.remove(partner)
        second, inverse = rows[partner], pow(first[partner], -1, PRIME)
        near_second = [vertex for vertex in left if second[vertex]]
        for a in left:
            if factor := first[a] * inverse % PRIME:
                row = rows[a]
                for b in near_second:
                    if a != b:
                        row[b] = entry = (row[b] - factor * second[b]) % PRIME
                        rows[b][a] = -entry
    return True


def _null_space_support(rows: Matrix) -> set[int]:
    """Return the indices at which some vector in a square matrix's null space is nonzero.

    The matrix is given as its `rows`, which may be overwritten. All arithmetic is modulo the large
    prime `PRIME`.
    """
    size = len(rows)
    pivots: list[tuple[int, int, list[int]]] = []  # column, 1 / pivot, the row right of it
    free = []
    for column in range(size):
        # Each row in `rows` holds only the columns from `column` on.
        index = next((i for i, row in enumerate(rows) if row[0]), None)
        if index is None:
            free.append(column)
            rows = [row[1:] for row in rows]
            continue
        head, *tail = rows.pop(index)
        inverse = pow(head, -1, PRIME)
        pivots.append((column, inverse, tail))
        for row in rows:
            if factor := row.pop(0) * inverse % PRIME:
                row[:] = [(x - factor * y) % PRIME for x, y in zip(row, tail, strict=True)]

    support: set[int] = set()
    for chosen in free:
        vector = [int(column == chosen) for column in range(size)]
        for column, inverse, tail in reversed(pivots):
            total = sum(x * y for x, y in zip(tail, vector[column + 1 :], strict=True))
            vector[column] = -total * inverse % PRIME
        support.update(column for column, value in enumerate(vector) if value)
    return support
