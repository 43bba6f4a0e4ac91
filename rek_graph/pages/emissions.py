"""A recogniser's whole output for a line, and how likely it makes any text.

A network that was trained with connectionist temporal classification (CTC) gives, for each step along a line, a
probability for every letter and for the blank between letters. Its transcription is only the likeliest path through
those. The forward algorithm sums all the paths that spell a text, and so scores the readings that it passed over too.
"""

import base64
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rek_graph.model.alphabets import HEBREW

ALPHABET = " " + HEBREW.letters
LABELS = 1 + len(ALPHABET)
"""The blank, and then the alphabet."""
FLOOR = 14
"""Probabilities below e to the minus this are kept as that. No network is to be believed so far."""
GRADES = 4
"""Logs of probabilities are kept to one part in so many."""
_BATCH = 2000


def pack(probabilities: NDArray[np.floating]) -> str:
    """A short text for an array with a row for each step, in reading order, and a column for each of `LABELS`."""
    grades = np.rint(np.minimum(-np.log(np.maximum(probabilities, 1e-30)), FLOOR) * GRADES).astype(np.uint8)
    return base64.b64encode(zlib.compress(grades.tobytes())).decode()


def unpack(packed: str) -> NDArray[np.float32]:
    """The probabilities that `pack` was given, nearly."""
    grades = np.frombuffer(zlib.decompress(base64.b64decode(packed)), np.uint8).reshape(-1, LABELS)
    return np.exp(grades.astype(np.float32) / -GRADES)


def log_likelihoods(outputs: Sequence[NDArray[np.float32]], texts: Sequence[NDArray[np.int64]]) -> NDArray[np.float64]:
    """For each unpacked output, the log of the probability of its text, with 0 for a space and letters from 1."""
    order, found = np.argsort([len(output) for output in outputs]), np.zeros(len(texts))
    for start in range(0, len(order), _BATCH):
        batch = order[start : start + _BATCH]
        found[batch] = _forward([outputs[at] for at in batch], [texts[at] for at in batch])
    return found


def _forward(outputs: Sequence[NDArray[np.float32]], texts: Sequence[NDArray[np.int64]]) -> NDArray[np.float64]:
    """Many lines at once. Short outputs are filled with blanks, and a text's states are its labels between blanks."""
    rows, ends = np.arange(len(texts)), np.array([2 * len(text) for text in texts])
    steps = np.zeros((max(map(len, outputs)) + 1, len(texts), LABELS), np.float32)
    steps[:, :, 0] = 1
    states = np.zeros((len(texts), ends.max() + 2), np.int64)
    for row, (output, text) in enumerate(zip(outputs, texts, strict=True)):
        steps[: len(output), row] = output
        states[row, 1 : 2 * len(text) : 2] = text + 1
    may_skip = states[:, 2:] != states[:, :-2]
    cells = states + rows[:, None] * LABELS
    reached = np.zeros(states.shape)
    reached[:, 0] = 1
    for step in steps:
        onward = reached.copy()
        onward[:, 1:] += reached[:, :-1]
        onward[:, 2:] += reached[:, :-2] * may_skip
        reached = onward * step.ravel()[cells]
    return np.asarray(np.log(np.maximum(reached[rows, ends], 1e-300)))
