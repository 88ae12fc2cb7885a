"""One moment of a shortcut filling the matrix."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from webapp.core.errors import TooLarge
from webapp.core.worlds import Step
from webapp.labs.worlds.grid import Cell, Setup

Shortcut = StrEnum("Shortcut", "GREEDY DEALING")
MAX_WATCHED_CARDS = 200  # a frame is worked out in the request, at some 30 µs a card


@dataclass(frozen=True)
class WalkFrame:
    number: int  # of moves made
    last: int
    step: Step | None  # the latest move
    added: dict[Cell, int]  # by that move
    cells: list[list[int]]
    settled: set[Cell]  # where a greedy move has been, even if it left 0
    hands_lack: list[int]
    ranks_left: list[int]


def frame_at(setup: Setup, method: Shortcut, seed: int, number: int) -> WalkFrame:
    """The shortcuts know only the totals, so the facts play no part."""
    if method == Shortcut.DEALING and sum(setup.rows) > MAX_WATCHED_CARDS:
        raise TooLarge("Dealing is shown for up to %(limit)s cards.", limit=MAX_WATCHED_CARDS)
    steps = setup.totals_alone().worlds().steps(method, seed)
    made = steps[: max(number, 0)]
    cells = np.zeros((len(setup.rows), len(setup.cols)), dtype=int)
    added: dict[Cell, int] = {}
    for step in made:
        added = dict(zip(step.cells, step.shares, strict=True))
        for cell, share in added.items():
            cells[cell] += share
    return WalkFrame(
        number=len(made),
        last=len(steps),
        step=made[-1] if made else None,
        added=added,
        cells=cells.tolist(),
        settled={cell for step in made for cell in step.cells},
        hands_lack=(setup.rows - cells.sum(axis=1)).tolist(),
        ranks_left=(setup.cols - cells.sum(axis=0)).tolist(),
    )
