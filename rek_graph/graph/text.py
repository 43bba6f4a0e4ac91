"""The reference text in the graph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rek_graph.errors import RekError
from rek_graph.graph.engine import Reader, Transaction
from rek_graph.model.books import BOOK_NUMBER, ENGLISH
from rek_graph.model.positions import STEP, book_of, chapter_and_verse, position, verse_id, verse_of
from rek_graph.model.text import Book, Reference, Token


class LoadedBook(NamedTuple):
    """What the graph records of a book."""

    id: str
    edition: str
    file: str
    verses: int
    words: int


def loaded_books(reader: Reader) -> dict[str, LoadedBook]:
    """The books that have a reference text, in order."""
    books = map(LoadedBook._make, reader.select("Book", LoadedBook._fields))
    return {book.id: book for book in sorted(books, key=lambda book: BOOK_NUMBER[book.id])}


def require_text(reader: Reader, books: Iterable[str] = ()) -> dict[str, LoadedBook]:
    """The loaded books, which must include these and must not be none."""
    loaded = loaded_books(reader)
    if missing := [book for book in books if book not in loaded]:
        raise RekError(f"no reference text of {', '.join(missing)} is loaded; run `rek load text` first")
    if not loaded:
        raise RekError("no reference text is loaded; run `rek load text` first")
    return loaded


def read_references(reader: Reader, books: Iterable[str] | None = None) -> dict[str, Reference]:
    """The words of these books or of all, in order. A book that is not loaded is left out."""
    where = {} if books is None else {"book": list(books)}
    references: dict[str, dict[int, list[str]]] = defaultdict(dict)
    for at, text in sorted(reader.select("Verse", ["position", "text"], **where), key=lambda row: row[0]):
        references[book_of(at)][at] = text.split()
    return dict(references)


def read_book(reader: Reader, book: str) -> Book:
    """A book with everything that its tokens keep."""
    loaded = require_text(reader, [book])[book]
    verses: dict[int, list[Token]] = {at: [] for at in read_references(reader, [book])[book]}
    for at, *token in sorted(reader.select("Token", ["position", *Token._fields], book=book), key=lambda row: row[0]):
        verses[verse_of(at)].append(Token(*token))
    return Book(book, loaded.edition, loaded.file, verses)


def delete_books(transaction: Transaction, books: Sequence[str]) -> None:
    """Remove books with their verses and tokens, and every relationship to those."""
    transaction.delete("Token", book=books)
    transaction.delete("Verse", book=books)
    transaction.delete("Book", id=books)


def store_books(transaction: Transaction, books: Sequence[Book]) -> None:
    """Add books that are not in the graph."""
    verses = [(book.id, verse_id(at), at, tokens) for book in books for at, tokens in book.verses.items()]

    def tokens_of(book: Book) -> Iterator[str]:
        for at, tokens in book.verses.items():
            verse = verse_id(at)
            yield from (f"{verse}.{number}" for number in range(1, len(tokens) + 1))

    transaction.create("Book", map(_book_row, books))
    transaction.create("Verse", (_verse_row(*verse) for verse in verses))
    transaction.create(
        "Token",
        (
            {"id": f"{verse}.{at % STEP}", "book": book, "position": at, **token._asdict()}
            for book, verse, start, tokens in verses
            for at, token in enumerate(tokens, start + 1)
        ),
    )
    transaction.link("HAS_VERSE", ({"from": book, "to": verse} for book, verse, _, _ in verses))
    token_ids = [list(tokens_of(book)) for book in books]
    transaction.link(
        "HAS_TOKEN", ({"from": token.rpartition(".")[0], "to": token} for ids in token_ids for token in ids)
    )
    transaction.link("NEXT", ({"from": a, "to": b} for ids in token_ids for a, b in pairwise(ids)))


def _book_row(book: Book) -> dict[str, object]:
    return {
        "id": book.id,
        "position": position(book.id),
        "name": ENGLISH[book.id],
        "edition": book.edition,
        "file": book.file,
        "verses": len(book.verses),
        "words": sum(map(len, book.verses.values())),
    }


def _verse_row(book: str, verse: str, at: int, tokens: Sequence[Token]) -> dict[str, object]:
    chapter, number = chapter_and_verse(at)
    text = " ".join(token.text for token in tokens)
    return {
        "id": verse,
        "book": book,
        "chapter": chapter,
        "number": number,
        "position": at,
        "text": text,
        "words": len(tokens),
    }
