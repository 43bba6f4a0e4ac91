"""Agreement in readings, beyond what two witnesses' rates and each reading's frequency predict.

The prediction is a Rasch model: the odds that a witness has a reading are its own rate times the reading's. What is
left over is the residual, and the kinship of two witnesses is the correlation of their residuals (Yen's Q3) over the
places that both have. So neither faithful copies nor careless ones seem akin for that alone.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_ndtr

from rek_graph.pages.align.arrays import Flags, Ints
from rek_graph.study.kinship.distances import Square
from rek_graph.study.kinship.matrix import UNKNOWN, Matrix

SingleFloats = NDArray[np.float32]

STRETCHES = 50
"""Neighbouring variants are not independent, so a half of the text is a half of its stretches."""
DAMPING = 2.0
"""Added to each witness's sum of squares, so that a fragment's two or three readings make no close kin."""
_ROUNDS = 8


class Shared(NamedTuple):
    """The readings that some two witnesses have and some other has not: a column each, in the order of the text.

    `place` and `state` name a column's reading in the matrix, and `stretch` is the part of the text that it lies in.
    """

    has: Flags
    known: Flags
    place: Ints
    state: Ints
    stretch: Ints


class Expectation(NamedTuple):
    """The witnesses' `rates` as odds, and for each pair how many readings they share, and would by chance.

    For each stretch, `products` sums the products of a pair's residuals, and `squares` the first one's squares.
    `variance` and `skew` are the second and third moments of the sum of all the products, if the two are unrelated.
    """

    rates: SingleFloats
    shared: Square
    expected: Square
    products: SingleFloats
    squares: SingleFloats
    variance: Square
    skew: Square

    def surprise(self, one: int, other: int) -> float:
        """Minus the logarithm of the chance that two unrelated witnesses agree as much.

        Rare readings give the sum a longer tail than the normal one, so it is taken for a Poisson count with the same
        three moments, and the root of its deviance for a normal deviate.
        """
        variance = self.variance[one, other] + 1e-9
        step = max(self.skew[one, other] / variance, 0.01)
        mean, excess = variance / step**2, max(self.products[:, one, other].sum(), 0) / step
        return float(-log_ndtr(-np.sqrt(max(2 * ((mean + excess) * np.log1p(excess / mean) - excess), 0))))

    def kinship(self, stretches: Ints | slice = slice(None)) -> Square:
        """From -1 to 1, over all the text or some stretches of it."""
        squares = self.squares[stretches].sum(axis=0) + DAMPING
        kinship: Square = self.products[stretches].sum(axis=0) / np.sqrt(squares * squares.T)
        return kinship

    def halves(self, times: int) -> Iterator[Square]:
        """Kinship in both halves of so many random divisions of the text."""
        draw = np.random.default_rng(0)
        for _ in range(times):
            yield from map(self.kinship, np.array_split(draw.permutation(len(self.products)), 2))


def shared_readings(matrix: Matrix, rows: Sequence[int]) -> Shared:
    """Those of some of a matrix's witnesses. One that omits a longer stretch is not known at the places inside it."""
    states = matrix.states[rows]
    witnesses, places = np.nonzero(states > 0)
    readings, holders = np.unique(places << 16 | states[witnesses, places], return_counts=True)
    known = states > UNKNOWN
    readings = readings[(holders > 1) & (holders < known.sum(axis=0)[readings >> 16])]
    place, state = readings >> 16, readings & 0xFFFF
    stretch = place * min(STRETCHES, states.shape[1]) // states.shape[1]
    return Shared(states.take(place, 1) == state.astype(states.dtype), known.take(place, 1), place, state, stretch)


def agreement(readings: Shared) -> Expectation:
    """Fit the model, and compare every pair of witnesses."""
    count = len(readings.has)
    edges = np.searchsorted(readings.stretch, np.arange(STRETCHES + 1))
    parts = [slice(*ends) for ends in pairwise(edges)]
    rates, frequencies = _fit(readings, parts)
    products, squares = np.empty((2, STRETCHES, count, count), np.float32)
    shared, expected, variance, skew = np.zeros((4, count, count))
    for at, part in enumerate(parts):
        has, known = readings.has[:, part].astype(np.float32), readings.known[:, part].astype(np.float32)
        chances = _chances(rates, frequencies[part], known)
        residuals = has - chances
        products[at], squares[at] = residuals @ residuals.T, residuals**2 @ known.T
        shared += has @ has.T
        expected += chances @ chances.T
        second = chances - chances**2
        third = second * (1 - 2 * chances)
        variance += second @ second.T
        skew += third @ third.T
    return Expectation(rates, shared, expected, products, squares, variance, skew)


def _fit(readings: Shared, parts: Sequence[slice]) -> tuple[SingleFloats, SingleFloats]:
    """Newton's method, on the readings' odds and the witnesses' in turn, until each has as many as it should.

    Half a reading more keeps the rate of a witness that has none above zero.
    """
    held, holders = readings.has.sum(axis=1) + 0.5, readings.has.sum(axis=0)
    frequencies = (holders / (readings.known.sum(axis=0) - holders)).astype(np.float32)
    rates = np.ones(len(held), np.float32)
    for _ in range(_ROUNDS):
        total, variance = np.zeros((2, len(held)))
        for part in parts:
            chances = _chances(rates, frequencies[part], readings.known[:, part])
            spread = chances - chances**2
            step = _step(holders[part], chances.sum(axis=0), spread.sum(axis=0))
            frequencies[part] *= np.exp(step)
            total += chances.sum(axis=1) + spread @ step
            variance += spread.sum(axis=1)
        rates *= np.exp(_step(held, total, variance))
    return rates, frequencies


def _step(wanted: Ints | Square, predicted: Square, variance: Square) -> SingleFloats:
    return np.asarray(np.clip((wanted - predicted) / (variance + 1e-6), -1, 1), np.float32)


def _chances(rates: SingleFloats, frequencies: SingleFloats, known: Flags | SingleFloats) -> SingleFloats:
    odds = np.outer(rates, frequencies)
    odds /= odds + 1
    odds *= known
    return odds
