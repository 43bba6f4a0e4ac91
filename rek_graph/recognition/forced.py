"""Forced alignment: the likeliest way for a known text to lie along a line."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rek_graph.pages.align.arrays import Reals
from rek_graph.pages.emissions import ALPHABET

MIN_FIT = -4.0
"""Below this, a text is not what the image shows."""

_LEAST_PROBABILITY = 1e-7
_STRETCH = 6


class Forced(NamedTuple):
    """Where a model sees each letter of a text, as a share of the way along the crop, and how well the text fits.

    `fit` is the logarithm of how much less likely the text is than the model's own reading, for each character of the
    six in a row that fit worst: over a whole line, one wrong word would be lost among the right ones.
    """

    peaks: Reals
    fit: float


def force(emissions: Reals, text: str) -> Forced:
    """Align a consonantal text to a recogniser's emissions. Spaces count towards the fit, but have no peak."""
    costs = -np.log(np.maximum(emissions, _LEAST_PROBABILITY))
    labels = np.zeros(2 * len(text) + 1, int)
    labels[1::2] = [ALPHABET.index(character) + 1 for character in text]
    # CTC may pass over the blank between two characters, unless they are the same.
    skips = np.where((labels > 0) & (labels != np.roll(labels, 2)) | (np.arange(len(labels)) == 1), 0, np.inf)
    path = best_path(costs[:, labels], np.zeros(len(labels)), skips)
    if path is None:
        return Forced(np.zeros(0), float(np.log(_LEAST_PROBABILITY)))
    states = np.flatnonzero(labels > 1)
    middles = (np.searchsorted(path, states) + np.searchsorted(path, states, "right")) / 2
    shortfalls = costs[np.arange(len(path)), labels[path]] - costs.min(1)
    by_character = np.bincount(np.minimum(path // 2, len(text) - 1), shortfalls, len(text))
    return Forced(middles / len(path), -float(np.convolve(by_character, np.ones(_STRETCH)).max()) / _STRETCH)


def best_path(costs: Reals, stays: Reals, skips: Reals) -> NDArray[np.intp] | None:
    """The cheapest state for each step, from one of the first two states to one of the last two (Viterbi).

    At each step the path stays, moves on by one state for nothing, or reaches a state by skipping the one before it.
    There is no path if the steps are too few.
    """
    steps, states = costs.shape
    totals = np.full((steps, states + 2), np.inf)
    totals[0, 2:4] = costs[0, :2]
    for before, now, cost in zip(totals, totals[1:], costs[1:], strict=False):
        now[2:] = np.minimum(np.minimum(before[2:] + stays, before[1:-1]), before[:-2] + skips) + cost
    state = states - 2 + int(totals[-1, -2:].argmin())
    if np.isinf(totals[-1, state + 2]):
        return None
    path = [state]
    for before in totals[-2::-1]:
        ways = (before[state + 2] + stays[state], before[state + 1], before[state] + skips[state])
        state -= ways.index(min(ways))
        path.append(state)
    return np.array(path[::-1])
