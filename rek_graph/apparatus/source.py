"""What every reader of an apparatus gives: entries as printed, each with its place in the file."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rek_graph.edition.witness import Description
from rek_graph.model.positions import chapter_of
from rek_graph.model.text import Book, Reference

MAX_ENTRY_CHARACTERS = 10_000
MAX_VERSES_OF_AN_ENTRY = 60

Location = tuple[int, int]
"""A chapter and a verse."""

_INVISIBLE = re.compile("[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


class RawEntry(NamedTuple):
    """One entry before it is parsed. `first` and `last` are the verses that it stands under, where the file says."""

    printed: str
    first: Location | None
    last: Location | None
    file: str
    line: int


class ApparatusFile(NamedTuple):
    """One book's entries from one file, in printed order.

    `book` is None where the content does not name it. `reversed` is how phrases are taken to be stored unless the
    lemmas show otherwise. An edition may bring its own reference `text` and `catalogue`.
    """

    path: str
    book: str | None
    entries: Sequence[RawEntry]
    reversed: bool
    text: Book | None = None
    catalogue: Sequence[Description] = ()


def unreached(reference: Reference, first: int, last: int) -> list[int]:
    """The verses outside the chapters from an apparatus's first entry to its last."""
    return [verse for verse in reference if not chapter_of(first) <= chapter_of(verse) <= chapter_of(last)]


def visible(text: str) -> str:
    """The text without direction marks."""
    return _INVISIBLE.sub("", text.replace("\u200e", ""))


def single_spaced(text: str) -> str:
    """The text with one space between words and none around them."""
    return " ".join(text.split())
