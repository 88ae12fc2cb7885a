"""A typed graph in an address: readable while it is short, and else as one packed word."""

from contextlib import suppress
from itertools import combinations
from urllib.parse import quote_plus

from webapp.core.errors import InputError
from webapp.labs.deflated import deflate, inflate
from webapp.labs.matching.graphs import edge_lists
from webapp.labs.matching.graphs.plain import PlainGraph

READABLE_LENGTH = 400


def parameters_of(graph: PlainGraph) -> dict[str, str]:
    text = edge_lists.write_edges(graph)
    with suppress(InputError):  # a name may read as something else in another place of the list
        if len(quote_plus(text)) <= READABLE_LENGTH and edge_lists.read_edges(text) == graph:
            return {"edges": text}
    weights = (graph.matrix[a][b] for a, b in combinations(range(len(graph.cards)), 2))
    return {"packed": deflate("\n".join([*graph.cards, " ".join(map(str, weights))]))}


def unpack(word: str) -> PlainGraph:
    """A line for each name, then one with the weights above the matrix's diagonal."""
    *names, weights = inflate(word).split("\n")
    with suppress(ValueError):
        if _are_names(names):
            pairs = map(frozenset, combinations(names, 2))
            edges = dict(zip(pairs, map(int, weights.split()), strict=True))
            if min(edges.values()) >= 0 and max(edges.values()) in edge_lists.WEIGHTS:
                return PlainGraph.of(names, edges)
    raise InputError("The graph in this address is damaged. The link may have been cut short.")


def _are_names(names: list[str]) -> bool:
    fitting = {name for name in names if 0 < len(name) <= edge_lists.MAX_NAME}
    return len(fitting) == len(names) <= edge_lists.MAX_VERTICES
