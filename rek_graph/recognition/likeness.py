"""Whether the ink that was cut out for a letter looks like that letter, judged by its other instances in the hand.

This is a nearest-centroid classifier that leaves the instance itself out. It owes nothing to the recogniser.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.align.arrays import Flags, Reals

_PLACES = (np.arange(10) + 0.5) / 10  # where across a letter its ink is compared
_WIDTH_WEIGHT = 3
_RIVALS = 2
"""So many other letters may be nearer to an instance than its own: ב, כ and נ differ by a few pixels."""
_FEWEST = 3


def resembling(lines: Sequence[tuple[str, Reals, NDArray[np.intp]]]) -> list[Flags]:
    """For lines given as their letters, their strip's ink and the letters' columns, which letters look like their own.

    A letter that is too rare to have a usual shape passes, unless most of these letters are so rare.
    """
    looks = np.concatenate([_looks(ink, spans) for _, ink, spans in lines])
    letters = np.array([HEBREW.letters.index(letter) for text, *_ in lines for letter in text])
    members = np.eye(len(HEBREW.letters), dtype=np.float32)[letters]
    counts = members.sum(0)
    means = members.T @ looks / np.maximum(counts, 1)[:, None]
    distances = (looks**2).sum(1)[:, None] - 2 * looks @ means.T + (means**2).sum(1)
    own = distances[np.arange(len(letters)), letters] * (counts / np.maximum(counts - 1, 1))[letters] ** 2
    nearer = ((distances < own[:, None]) & (counts >= _FEWEST) & (members == 0)).sum(1)
    rare = counts[letters] < _FEWEST
    alike = np.where(rare, rare.mean() < 0.25, nearer <= _RIVALS)
    return np.split(alike, np.cumsum([len(text) for text, *_ in lines])[:-1])


def _looks(ink: Reals, spans: NDArray[np.intp]) -> Reals:
    """Each letter's ink at one size, less its mean and in its own contrast, and then its width."""
    widths = np.maximum(spans[:, 1:] - spans[:, :1], 1)
    columns = (spans[:, :1] + _PLACES * widths).astype(int).clip(0, len(ink) - 1)
    looks = (ink[columns, :-1:2] + ink[columns, 1::2]).reshape(len(spans), -1).astype(np.float32)
    looks -= looks.mean(1, keepdims=True)
    looks *= 5 / (np.linalg.norm(looks, axis=1, keepdims=True) + 1)
    return np.hstack([looks, _WIDTH_WEIGHT * np.log(widths, dtype=np.float32).clip(0, np.log(ink.shape[1]))])
