"""Gathers the verses that a reader finds into books."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from rek_graph.errors import InputError
from rek_graph.model.books import find_book
from rek_graph.model.positions import STEP, position
from rek_graph.model.text import Book, Token


class FoundVerse(NamedTuple):
    """A verse and the line of the file where it stands. `book` is any of the book's names."""

    book: str
    chapter: int
    number: int
    tokens: Sequence[Token]
    line: int | None


def gather(path: Path, edition: str, found: Iterable[FoundVerse]) -> list[Book]:
    """The file's books, each with its verses in order."""
    books: dict[str, dict[int, Sequence[Token]]] = {}
    for name, chapter, number, tokens, line in found:
        if (book := name if name in books else find_book(name)) is None:
            raise InputError(path, f"unknown book {name!r}", line)
        if max(chapter, number, len(tokens)) >= STEP - 1:
            raise InputError(path, f"chapters, verses and the words of a verse are limited to {STEP - 2}", line)
        verses, at = books.setdefault(book, {}), position(book, chapter, number)
        if at in verses:
            raise InputError(path, f"{book} {chapter}:{number} is given twice", line)
        if not tokens:
            raise InputError(path, f"{book} {chapter}:{number} has no Hebrew words", line)
        verses[at] = tokens
    if not books:
        raise InputError(path, "no verses found; a reference text is OSIS, UXLC, or one verse a line as `1:1 text`")
    return [Book(book, edition, path.name, dict(sorted(verses.items()))) for book, verses in books.items()]
