"""How far apart witnesses are, over the places that both have."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from rek_graph.study.kinship.matrix import Matrix

Square = NDArray[np.floating[Any]]

MOST_STRETCHES = 100
"""Places are counted and resampled in stretches, since neighbouring variants are not independent."""


class Tally(NamedTuple):
    """For each stretch of the text and pair of witnesses, how many places both have, and at how many they differ."""

    compared: NDArray[np.float32]
    differing: NDArray[np.float32]

    def among(self, kept: Sequence[int]) -> "Tally":
        """The tally of some of the witnesses, in their order."""
        if len(kept) == self.compared.shape[1]:
            return self
        return Tally(*(counts[:, kept][:, :, kept] for counts in self))

    def places(self) -> NDArray[np.int64]:
        """How many places each pair has in common."""
        return np.asarray(self.compared.sum(axis=0, dtype=np.float64), np.int64)

    def distances(self) -> Square:
        """The share of their common places at which each pair differs."""
        return np.asarray(self.differing.sum(axis=0, dtype=np.float64) / np.maximum(self.places(), 1))

    def resampled(self, times: int) -> Iterator[Square]:
        """Distances over stretches drawn at random. A pair that is left with no place keeps its distance."""
        whole, stretches, draw = self.distances(), len(self.compared), np.random.default_rng(0)
        weights = draw.multinomial(stretches, [1 / stretches] * stretches, times).astype(np.float32)
        for compared, differing in zip(*(np.tensordot(weights, counts, 1) for counts in self), strict=True):
            yield np.divide(differing, compared, out=whole.astype(np.float32), where=compared > 0)


def tally(matrix: Matrix) -> Tally:
    """Compare every pair of witnesses."""
    count = len(matrix.witnesses)
    stretches = np.array_split(matrix.states, min(MOST_STRETCHES, len(matrix.places)), axis=1)
    compared, differing = np.empty((2, len(stretches), count, count), np.float32)
    for at, states in enumerate(stretches):
        known, first = (states >= 0).astype(np.float32), (states == 0).astype(np.float32)
        witnesses, places = np.nonzero(states > 0)
        readings = np.unique(places << 16 | states[witnesses, places], return_inverse=True)[1]
        others = csr_array((np.ones(len(readings), np.float32), (witnesses, readings)), (count, len(readings)))
        compared[at] = known @ known.T
        differing[at] = compared[at] - first @ first.T - (others @ others.T).toarray()
    return Tally(compared, differing)


def comparable(places: NDArray[np.int64], fewest: int) -> list[int]:
    """Witnesses of which every pair has at least so many places in common. No distance is ever estimated.

    The one with the most strangers goes first, and among equals the one with the least text.
    """
    kept = [at for at in range(len(places)) if places[at, at] >= fewest]
    while kept and (strangers := (places[np.ix_(kept, kept)] < fewest).sum(axis=1)).any():
        kept.pop(max(range(len(kept)), key=lambda at: (strangers[at], -places[kept[at], kept[at]], at)))
    return kept
