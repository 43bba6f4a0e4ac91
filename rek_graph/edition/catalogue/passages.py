"""Lists of books and passages, as a catalogue's cells hold them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from rek_graph.edition.witness import Extent
from rek_graph.errors import RekError
from rek_graph.model.books import GROUPS, book_id, books_named, find_book
from rek_graph.model.passage import Passage, WithNextVerse, parse_passage
from rek_graph.model.positions import STEP, chapter_and_verse, position, verse_id

_BETWEEN_PASSAGES = re.compile(r"[;|\n]|,(?=\s*(?:[1-4]\s*)?[^\W\d]|\s*\d+[:.]\d)")
_AFTER_A_BOOK = re.compile(r"((?:^|[;,|\n])\s*(?:\d ?)?[^\d;,|\n]+)[;,\n]\s*(?=\d+(?:[:.\-\u2013]\d|\s*(?:$|[;,|\n])))")
"""`Ruth, 1:1-5` is one passage, and not the whole book beside it."""
_OPEN_START = re.compile(r"^(?:\d ?)?[A-Za-z. ]+ [-\u2013]\d|^[-\u2013]")
_NO_BOOK = re.compile(r"(?i)(?:yes|no|ja|nein|oui|non|si|true|false|[xyn01])\.?|.*\?")
"""Some of these would pass for a book, as `yes` does for Yeshayahu."""
_OSIS_LIST = re.compile(r"\w+\.\d\S*(\s+\w+\.\d\S*)+")


def read_books(cell: str) -> tuple[str, ...]:
    """The books in a cell such as `Ruth, Threni`, `Ruth Lam` or `Torah; Megillot`."""
    books: list[str] = []
    for item in filter(None, map(str.strip, re.split(r"[;,|\n]", cell))):
        if _NO_BOOK.fullmatch(item):
            raise RekError(f"{item!r} does not say which books were collated; name them, or write all or none")
        if item.lower() in GROUPS:
            books += GROUPS[item.lower()]
        elif all(books_named(name).settled for name in item.split()) and not books_named(item).settled:
            books += map(book_id, item.split())
        else:
            books.append(book_id(item))
    return tuple(books)


def read_passages(cell: str) -> Iterator[Passage]:
    """The passages in a cell such as `Ruth 1:1-2:3; 4:18-22; Lam 5`. One without a book is in the book before."""
    book, cell = "", _AFTER_A_BOOK.sub(lambda own: f"{own[1]} " if find_book(own[1].strip(";,|\n ")) else own[0], cell)
    for item in cell.split() if _OSIS_LIST.fullmatch(cell) else map(str.strip, _BETWEEN_PASSAGES.split(cell)):
        if not item or item.lower() == "none":
            continue
        if "," in item:
            raise RekError(f"{item!r} may be one passage or two; write a verse as Ruth 1:3, and ; between passages")
        if _OPEN_START.search(item):
            raise RekError(f"{item!r} does not say where it begins; write it as Ruth 1:1-2:3")
        passage = parse_passage(
            item if re.match(r"[\W\d]*(?![abcf]+\b)[^\W\d]", item) or not book else f"{book} {item}"
        )
        book = passage.book
        yield passage


def passage_id(passage: Passage) -> str:
    """A passage in OSIS, such as `Ruth`, `Ruth.2` or `Ruth.1.1-Ruth.2.3`."""
    if isinstance(passage, WithNextVerse):
        return f"{passage_id(passage.cited)}f"
    if passage.start == position(passage.book):
        return passage.book
    chapter, verse = chapter_and_verse(passage.start)
    first = verse_id(passage.start) if verse else f"{passage.book}.{chapter}"
    if passage.is_open:
        return f"{first}ff"
    chapter, verse = chapter_and_verse(passage.stop)
    last = verse_id(passage.stop - STEP) if verse else f"{passage.book}.{chapter - 1}"
    return first if first == last else f"{first}-{last}"


def verses_id(verses: Sequence[int]) -> str:
    """A run of verses as a passage in OSIS."""
    return verse_id(verses[0]) + (f"-{verse_id(verses[-1])}" if len(verses) > 1 else "")


def lacunae_of(extent: Extent, verses: Sequence[int]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The stated lacunae and the inferred ones among a book's verses, as passages in OSIS."""
    runs = [(inferred, verses_id(list(run))) for inferred, run in groupby(verses, extent.lacks.get)]
    return tuple(run for inferred, run in runs if inferred is False), tuple(run for inferred, run in runs if inferred)
