"""Ragged arrays, as values and offsets. A Bible has too many lines to visit one at a time in Python."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Reals = NDArray[np.floating]
"""Of any precision, as the pixels of an image are."""
Flags = NDArray[np.bool_]


def ints(values: Iterable[int]) -> Ints:
    """The values as an array."""
    return np.fromiter(values, np.int64)


def offsets(sizes: Ints) -> Ints:
    """Where each of several pieces begins when they are joined, and then where the last ends."""
    return np.concatenate(([0], np.cumsum(sizes)))


def spread(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number of several ranges: the range that it is in, and the number."""
    sizes = np.maximum(stops - starts, 0)
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - offsets(sizes)[:-1])[owner]


def firsts(groups: Ints) -> Flags:
    """Marks the first of each run of equal values."""
    return np.asarray(np.diff(groups, prepend=groups[:1] - 1) != 0)


def lasts(groups: Ints) -> Flags:
    """Marks the last of each run of equal values."""
    return firsts(groups[::-1])[::-1]


def totals(groups: Ints, values: Floats | Ints | Flags, size: int) -> Floats:
    """The sum of each group's values."""
    return np.bincount(groups, values, size).astype(np.float64)


def highest(groups: Ints, values: Floats | Ints, size: int, otherwise: float = -np.inf) -> Floats:
    """The greatest of each group's values."""
    best = np.full(size, otherwise, np.float64)
    np.maximum.at(best, groups, values.astype(np.float64))
    return best


def quantiles(groups: Ints, values: Floats, size: int, share: float = 0.5) -> Floats:
    """The value below which this share of each group lies, or 0 for an empty group."""
    counts = np.bincount(groups, minlength=size)
    ordered = np.append(values[np.lexsort((values, groups))], 0.0)
    return ordered[np.where(counts > 0, offsets(counts)[:-1] + (counts * share).astype(np.int64), -1)]
