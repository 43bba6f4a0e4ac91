"""Putting the reference text into the graph."""

import json
from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from rek_graph.edition.reference.storage import loaded_books
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.books import ENGLISH, WORK_OF
from rek_graph.model.positions import book_of, chapter_and_verse, position, verse_id
from rek_graph.model.text import Book, Token
from rek_graph.store.columns import Packed, by_field, joined, links, of_columns, packed
from rek_graph.store.graph import Transaction

_UNWITNESSED = {"witnesses": 0, "supplied": 0, "known": False}


class PackedBook(NamedTuple):
    """A book as it is stored. The `digest` is equal for two loads of the same edition, file and words."""

    id: str
    edition: str
    file: str
    verses: Collection[int]
    digest: str
    rows: Packed


def pack_book(book: Book) -> PackedBook:
    """The rows of a book, its verses and their tokens."""
    digest = sha256(json.dumps([book.edition, book.file, list(book.verses.items())]).encode()).hexdigest()
    tokens = _tokens(book.verses)
    own = {"id": book.id, "position": position(book.id), "name": ENGLISH[book.id], **_work_of(book.id)}
    own |= {"edition": book.edition, "file": book.file, "digest": digest}
    rows = {
        "Book": packed("Book", [own | {"verses": len(book.verses), "words": tokens["Token"].num_rows}]),
        "Verse": packed("Verse", (_verse_row(at, words, words) | _UNWITNESSED for at, words in book.verses.items())),
        "HAS_VERSE": links([book.id] * len(book.verses), list(map(verse_id, book.verses))),
    }
    return PackedBook(book.id, book.edition, book.file, list(book.verses), digest, {**rows, **tokens})


def store_books(transaction: Transaction, books: Sequence[PackedBook]) -> None:
    """Add books that are not in the graph."""
    transaction.add(joined([book.rows for book in books]))


def delete_books(transaction: Transaction, books: Sequence[str]) -> None:
    """Remove books with their verses and tokens, and every relationship to those."""
    transaction.delete("Token", book=books)
    transaction.delete("Verse", book=books)
    transaction.delete("Book", id=books)


def correct_verse(transaction: Transaction, verse: int, tokens: Sequence[Token], uncorrected: Sequence[Token]) -> None:
    """Give a verse other words, of which there is at least one. Tokens whose ids remain keep their relationships."""
    book, name = book_of(verse), verse_id(verse)
    ((had,),) = transaction.select("Verse", ["words"], id=name)
    rows, last = _tokens({verse: tokens}), f"{name}.{len(tokens)}"
    transaction.update("Verse", [_verse_row(verse, tokens, uncorrected)])
    transaction.update("Token", rows["Token"][:had])
    if len(tokens) != had:
        following = [token for (token,) in transaction.traverse("next-token", token=f"{name}.{had}")]
        transaction.unlink("NEXT", source={"book": book, "id": f"{name}.{had}"})
        transaction.delete("Token", book=book, id=[f"{name}.{number}" for number in range(len(tokens) + 1, had + 1)])
        transaction.add({own: table[had - (own == "NEXT") :] for own, table in rows.items()})
        transaction.link("NEXT", links([last] * len(following), following))
        transaction.update("Book", [{"id": book, "words": loaded_books(transaction)[book].words + len(tokens) - had}])


def name_works(transaction: Transaction, books: Sequence[str]) -> None:
    """Give books that were stored in format 1 their work and script."""
    transaction.update("Book", ({"id": book, **_work_of(book)} for book in books))


def _work_of(book: str) -> dict[str, Any]:
    return {"work": WORK_OF[book].name, "script": WORK_OF[book].alphabet}


def _verse_row(at: int, tokens: Sequence[Token], uncorrected: Sequence[Token]) -> dict[str, Any]:
    chapter, number = chapter_and_verse(at)
    return {
        "id": verse_id(at),
        "book": book_of(at),
        "chapter": chapter,
        "number": number,
        "position": at,
        "text": " ".join(token.text for token in tokens),
        "words": len(tokens),
        "uncorrected": "" if uncorrected == tokens else json.dumps(uncorrected, ensure_ascii=False),
    }


def _tokens(verses: Mapping[int, Sequence[Token]]) -> Packed:
    tokens = [token for own in verses.values() for token in own]
    places = [(verse_id(verse), verse, range(1, len(own) + 1)) for verse, own in verses.items()]
    own = {
        **by_field(Token._fields, tokens),
        "id": [f"{name}.{number}" for name, _, numbers in places for number in numbers],
        "book": [book_of(min(verses))] * len(tokens),
        "position": [verse + number for _, verse, numbers in places for number in numbers],
        "read": [_read(token) if token.qere or token.qere_after else "" for token in tokens],
    }
    table = of_columns("Token", own)
    return {
        "Token": table,
        "HAS_TOKEN": links([name for name, _, numbers in places for _ in numbers], table["id"]),
        "NEXT": links(table["id"][:-1], table["id"][1:]),
    }


def _read(token: Token) -> str:
    return " ".join(HEBREW.words(f"{token.qere or token.text} {token.qere_after}"))
