"""How far one law is from another."""

import numpy as np
from numpy.typing import ArrayLike

from webapp.core.errors import InputError
from webapp.core.worlds.chances import Chances
from webapp.core.worlds.problem import Floats, Ints


def total_variation(first: ArrayLike, second: ArrayLike) -> float:
    """The most that two distributions differ on any event: 0 if equal, 1 if disjoint."""
    return float(np.abs(np.subtract(first, second)).sum() / 2)


def cell_distance(first: Chances, second: Chances) -> float:
    """The largest total variation in any one cell. The laws of whole worlds differ no less."""
    depth = min(first.table.shape[2], second.table.shape[2])
    overlap = np.minimum(first.table[:, :, :depth], second.table[:, :, :depth]).sum(axis=2)
    return max(float(1 - overlap.min()), 0.0)


def frequencies(samples: Ints, worlds: Ints) -> Floats:
    """The share of the samples that equal each of `worlds`, which must include them all."""
    both = np.concatenate([worlds, samples]).reshape(len(worlds) + len(samples), -1)
    keys = np.ascontiguousarray(both).view(f"V{both.shape[1] * both.itemsize}").ravel()
    order = np.argsort(keys[: len(worlds)])
    known, drawn = keys[order], keys[len(worlds) :]
    places = np.searchsorted(known, drawn).clip(max=len(worlds) - 1)
    if (known[places] != drawn).any():
        raise InputError("A sample is not among the listed worlds.")
    return np.bincount(order[places], minlength=len(worlds)) / max(len(samples), 1)
