"""The XML of the Unicode/XML Leningrad Codex (tanach.us)."""

from collections.abc import Iterator
from pathlib import Path

from rek_graph.edition.reference.verses import CLOSED, OPEN, FoundVerse, add_punctuation, add_qere, add_word, gather
from rek_graph.errors import InputError
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.text import Book, Token
from rek_graph.xmlfiles import Element

_MARKS = {"pe": OPEN, "samekh": CLOSED, "reversednun": "\u05c6"}


def read_uxlc(path: Path, root: Element) -> list[Book]:
    """The books of a UXLC document."""
    return gather(path, "Unicode/XML Leningrad Codex", _verses(path, root))


def _verses(path: Path, root: Element) -> Iterator[FoundVerse]:
    for book in root.iter("book"):
        name = book.findtext("names/name", "").strip()
        for chapter in book.iterchildren("c"):
            for verse in chapter.iterchildren("v"):
                yield FoundVerse(name, _number(path, chapter), _number(path, verse), _tokens(verse), verse.sourceline)


def _number(path: Path, element: Element) -> int:
    number = element.get("n", "").strip()
    if not number.isdecimal() or len(number) > 9:
        raise InputError(path, f"<{element.tag!s}> needs its number as n", element.sourceline)
    return int(number)


def _tokens(verse: Element) -> list[Token]:
    tokens: list[Token] = []
    after_ketiv = False
    for word in verse.iterchildren("w", "k", "q", *_MARKS):
        # <x> holds the code of a note; <s> holds a large or small letter.
        parts = [word.text or "", *(((part.tag == "s" and part.text) or "") + (part.tail or "") for part in word)]
        written, signs = HEBREW.parted(_MARKS.get(str(word.tag)) or "".join(parts).replace("/", ""))
        written = "".join(HEBREW.split(written))
        if word.tag == "q":
            add_qere(tokens, written + signs, has_ketiv=after_ketiv)
        else:
            add_word(tokens, written)
            add_punctuation(tokens, signs)
            after_ketiv = word.tag == "k"
    return tokens
