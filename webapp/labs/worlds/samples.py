"""Sampled worlds as files."""

import json
from collections.abc import Iterator, Sequence

from webapp.labs.worlds.grid import Setup
from webapp.sheets.writing import Cell, write_table

Sample = Sequence[Sequence[Sequence[int]]]  # by world, hand and rank


def samples_csv(worlds: Sample, hands: Sequence[str], ranks: Sequence[str]) -> bytes:
    """A row for each hand of each world, and a column for each rank."""

    def rows() -> Iterator[Sequence[Cell]]:
        yield "world", "hand", *ranks
        for number, world in enumerate(worlds, 1):
            for name, cards in zip(hands, world, strict=True):
                yield number, name, *cards

    return write_table(rows(), bom=True)


def samples_json(
    worlds: Sample, hands: Sequence[str], ranks: Sequence[str], setup: Setup, method: str, seed: int
) -> bytes:
    """The worlds, with the arguments of `Worlds` and `sample` that gave them."""
    about = {"hands": hands, "ranks": ranks, **vars(setup), "method": method, "seed": seed}
    document = json.dumps(about | {"worlds": worlds}, ensure_ascii=False, separators=(",", ":"))
    return document.encode("utf-8", "replace")
