"""Reading the reference text from the graph."""

import json
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from rek_graph.errors import RekError
from rek_graph.model.books import BOOK_NUMBER, ENGLISH, FIRST_OWN, add_own_book
from rek_graph.model.passage import Passage, WithNextVerse, parse_passage
from rek_graph.model.positions import STEP, book_of, verse_id, verse_of
from rek_graph.model.text import Reference, Token
from rek_graph.store.graph import Reader


class LoadedBook(NamedTuple):
    """What the graph records of a book."""

    id: str
    edition: str
    file: str
    verses: int
    words: int


def loaded_books(reader: Reader) -> dict[str, LoadedBook]:
    """The books that have a reference text, in order. Those that their files named become known to this process."""
    books = list(map(LoadedBook._make, reader.select("Book", LoadedBook._fields)))
    # Only these are asked for their alphabet, which a database of format 1 does not have before it is migrated.
    if own := [book.id for book in books if BOOK_NUMBER.get(book.id, FIRST_OWN) >= FIRST_OWN]:
        for row in reader.select("Book", ["id", "name", "script"], id=own):
            add_own_book(*row)
    return {book.id: book for book in sorted(books, key=lambda book: BOOK_NUMBER[book.id])}


def require_text(reader: Reader, books: Iterable[str] = ()) -> dict[str, LoadedBook]:
    """The loaded books, which must include these and must not be none."""
    loaded = loaded_books(reader)
    if missing := [ENGLISH.get(book, book) for book in books if book not in loaded]:
        raise RekError(f"no reference text of {', '.join(missing)} is loaded; run `rek load text` first")
    if not loaded:
        raise RekError("no reference text is loaded; run `rek load text` first")
    return loaded


def passage_in(reader: Reader, text: str) -> Passage:
    """A passage as it was typed. `f.` takes the verse that comes next in the text, which may open a chapter."""
    if not isinstance(passage := parse_passage(text), WithNextVerse):
        return passage
    verses = sorted(verse for (verse,) in reader.select("Verse", ["position"], book=passage.book))
    last = passage.cited.stop - STEP
    return Passage(passage.book, passage.start, dict(pairwise(verses)).get(last, last) + STEP)


def read_references(reader: Reader, books: Iterable[str] | None = None) -> dict[str, Reference]:
    """The words of these books or of all, in order. A book that is not loaded is left out."""
    where = {} if books is None else {"book": list(books)}
    references: dict[str, dict[int, list[str]]] = defaultdict(dict)
    for at, text in sorted(reader.select("Verse", ["position", "text"], **where), key=lambda row: row[0]):
        references[book_of(at)][at] = text.split()
    return dict(references)


def read_reference(reader: Reader, book: str) -> Reference:
    """The words of one book, which are none if it is not loaded."""
    return read_references(reader, [book]).get(book, {})


def read_passage(reader: Reader, passage: Passage) -> dict[int, list[Token]]:
    """The tokens of each verse of a passage, by the verse's position."""
    require_text(reader, [passage.book])
    verses: dict[int, list[Token]] = defaultdict(list)
    for at, *token in reader.traverse("passage-tokens", **passage._asdict()):
        verses[verse_of(at)].append(Token(*token))
    return dict(verses)


def read_uncorrected(reader: Reader, verse: int) -> list[Token]:
    """A verse's tokens as the edition has them; none if there is no such verse."""
    for (uncorrected,) in reader.select("Verse", ["uncorrected"], id=verse_id(verse)):
        if uncorrected:
            return [Token(*token) for token in json.loads(uncorrected)]
        return read_passage(reader, Passage(book_of(verse), verse, verse + STEP))[verse]
    return []


def read_uncorrected_words(reader: Reader, book: str) -> dict[int, str]:
    """The consonants of each verse of a book as the edition has them, by position."""
    return {
        at: " ".join(Token(*token).text for token in json.loads(uncorrected)) if uncorrected else text
        for at, text, uncorrected in reader.select("Verse", ["position", "text", "uncorrected"], book=book)
    }
