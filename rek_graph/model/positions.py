"""Every verse and word has an id for people and a position for sorting and arithmetic.

A position is book, chapter, verse and word in three digits each. `Ruth.1.2.3` is 31_001_002_003, and the verse
`Ruth.1.2` is 31_001_002_000. A stretch of words runs from `start` up to but not including `stop`, which is one more
than its last word's position. Adding a word to one verse moves no word of another.
"""

from collections.abc import Collection

from rek_graph.model.books import BOOK_NUMBER, NUMBERED_BOOK

STEP = 1000
"""One more than the highest chapter, verse and word number."""
END = 2**53
"""Beyond every position of every work."""


def position(book: str, chapter: int = 0, verse: int = 0, word: int = 0) -> int:
    """The position of a book, chapter, verse or word. Words count from 1."""
    return ((BOOK_NUMBER[book] * STEP + chapter) * STEP + verse) * STEP + word


def span_of_books(books: Collection[str]) -> range:
    """All positions from the first of these books to the last."""
    return range(min(map(position, books)), max(position(book, STEP) for book in books)) if books else range(0)


def position_of(identifier: str) -> int:
    """The position of a verse or token id."""
    book, *numbers = identifier.split(".")
    return position(book, *map(int, numbers))


def verse_of(at: int) -> int:
    """The position of the verse that holds a word."""
    return at - at % STEP


def chapter_of(at: int) -> int:
    """The position of the chapter that holds a position."""
    return at - at % STEP**2


def book_of(at: int) -> str:
    """The book that holds a position."""
    return NUMBERED_BOOK[at // STEP**3]


def chapter_and_verse(at: int) -> tuple[int, int]:
    """The numbers of the chapter and verse that hold a position."""
    return at // STEP**2 % STEP, at // STEP % STEP


def verse_id(at: int) -> str:
    """The id of the verse that holds a position, such as `Ruth.1.2`."""
    chapter, verse = chapter_and_verse(at)
    return f"{book_of(at)}.{chapter}.{verse}"


def token_id(at: int) -> str:
    """The id of the word at a position, such as `Ruth.1.2.3`."""
    return f"{verse_id(at)}.{at % STEP}"
