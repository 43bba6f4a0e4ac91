"""The pieces of a rebuilt verse."""

from typing import NamedTuple

from rek_graph.model.witness import Word
from rek_graph.reconstruct.changes import Change


class Segment(NamedTuple):
    """A hand's `words` in place of the reference words from `start` to `stop`, and the `changes` that gave them."""

    start: int
    stop: int
    changes: tuple[Change, ...]
    words: list[Word]
