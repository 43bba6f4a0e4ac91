"""The reference text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.model.positions import STEP, verse_of


class Token(NamedTuple):
    """One written word (ketiv). `text` is its consonants, and is never empty.

    `qere_after` is a word that is read after this one but not written.
    """

    text: str
    pointed: str = ""
    qere: str = ""
    lexeme: str = ""
    qere_after: str = ""


class Book(NamedTuple):
    """One book of one edition. `verses` is keyed by position, in order."""

    id: str
    edition: str
    file: str
    verses: Mapping[int, Sequence[Token]]


Reference = Mapping[int, Sequence[str]]
"""One book's consonantal words, keyed by the position of their verse, in order."""


def words_between(reference: Reference, start: int, stop: int) -> Iterator[tuple[int, str]]:
    """The position and text of each word of a stretch, which may cross verses."""
    for verse in range(verse_of(start), stop, STEP):
        for at, word in enumerate(reference.get(verse, ()), verse + 1):
            if start <= at < stop:
                yield at, word
