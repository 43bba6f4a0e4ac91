"""The reference text as the pages of Kennicott's edition print it, in the graph."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from rek_graph.model.positions import book_of
from rek_graph.store.graph import Reader, Transaction


class PrintedText(NamedTuple):
    """What one page prints of one book: from somewhere in the verse at `verse` to somewhere in `last_verse`.

    `words` are consonantal, and `lines` holds the number of each one's line on the page.
    """

    file: str
    verse: int
    last_verse: int
    words: tuple[str, ...]
    lines: tuple[int, ...]


def read_printed(reader: Reader, books: Collection[str]) -> list[PrintedText]:
    """What the loaded pages print of these books, in order."""
    rows = reader.select("PrintedText", PrintedText._fields, book=list(books))
    texts = (PrintedText(file, verse, last, tuple(words), tuple(lines)) for file, verse, last, words, lines in rows)
    return sorted(texts, key=lambda text: (text.verse, text))


def replace_printed(transaction: Transaction, books: Collection[str], texts: Iterable[PrintedText] = ()) -> None:
    """Keep, for these books, only what is among these texts."""
    transaction.delete("PrintedText", book=list(books))
    transaction.create(
        "PrintedText",
        (
            {"id": f"{book}/{text.file}", "book": book, **text._asdict()}
            for text in texts
            if (book := book_of(text.verse)) in books
        ),
    )
