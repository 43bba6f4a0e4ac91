"""The patterns by which readers know a location: as a book prints it, and as an id."""

import re
from typing import NamedTuple

from rek_graph.model.books import find_book
from rek_graph.model.positions import position

NUMBER = r"\d{1,3}"
"""Of a chapter, a verse or a word."""
VERSES = rf"(?P<verse>{NUMBER})(?P<more>(?: ?(?:[,\-\u2013]|et) ?(?:{NUMBER} ?: ?)?{NUMBER}){{0,99}})"
"""What follows a chapter's number: `3`, `3-5`, `3, 4 et 5` or `22-2:1`."""
IDENTIFIER = re.compile(rf"(\w+)\.({NUMBER})\.({NUMBER})(?:\.({NUMBER})|#(\S+))?")
"""`Ruth.1.2` is a verse, `Ruth.1.2.3` a word and `Ruth.1.2#3` an entry."""

_LAST = re.compile(r"(?:(\d+) ?: ?)?(\d+)$")
_VALUES = {
    **dict(zip("ivxlc", (1, 5, 10, 50, 100), strict=True)),
    **dict(zip("אבגדהוזחטיכלמנסעפצק", (*range(1, 10), *range(10, 101, 10)), strict=True)),
}


class Identifier(NamedTuple):
    """The position of an id's verse, that of its word if it names one, and what follows its `#`."""

    verse: int
    word: int | None
    entry: str | None


def last_verse(found: re.Match[str], chapter: int) -> tuple[int, int]:
    """The chapter and number of the last verse in a match of `VERSES` that begins in this chapter."""
    last = _LAST.search(found["more"])
    return (int(last[1] or chapter), int(last[2])) if last else (chapter, int(found["verse"]))


def read_identifier(text: str) -> Identifier | None:
    """What the id of a verse, a word or an entry names, if it is one. The book may go by any name of one word."""
    if not (found := IDENTIFIER.fullmatch(text)) or not (book := find_book(found[1])):
        return None
    verse = position(book, int(found[2]), int(found[3]))
    return Identifier(verse, verse + int(found[4]) if found[4] else None, found[5])


def numeral_value(numeral: str) -> int:
    """Of digits, or of Roman or Hebrew letters. These add up, but a Roman one is taken away before a greater."""
    if numeral.isdecimal():
        return int(numeral)
    values = [_VALUES[letter] for letter in numeral.lower() if letter in _VALUES]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=False))
