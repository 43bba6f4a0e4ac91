"""OSIS, as the Open Scriptures Hebrew Bible writes it."""

import re
from collections.abc import Iterator
from pathlib import Path

from rek_graph.edition.reference.verses import (
    CLOSED,
    OPEN,
    FoundVerse,
    add_punctuation,
    add_qere,
    add_word,
    alphabet_for,
    gather,
)
from rek_graph.errors import InputError
from rek_graph.model.alphabets import HEBREW, Alphabet
from rek_graph.model.text import Book, Token
from rek_graph.xmlfiles import Element

_PARAGRAPHS = {"x-pe": OPEN, "x-samekh": CLOSED}
_VERSE_ID = re.compile(r"(\w+)\.(\d{1,9})\.(\d{1,9})")


def read_osis(path: Path, root: Element) -> list[Book]:
    """The books of an OSIS document."""
    text = root.find("{*}osisText")
    work = "OSIS" if text is None else text.get("osisIDWork", "OSIS")
    edition = "Westminster Leningrad Codex" if work in ("OSHB", "WLC") else work
    return gather(path, edition, _verses(path, root))


def _verses(path: Path, root: Element) -> Iterator[FoundVerse]:
    for verse in root.iter("{*}verse"):
        if not (match := _VERSE_ID.fullmatch(verse.get("osisID", "").strip())):
            raise InputError(
                path, "a verse needs an osisID such as Ruth.1.1, and its words inside it", verse.sourceline
            )
        yield FoundVerse(
            match[1], int(match[2]), int(match[3]), _tokens(verse, alphabet_for(match[1])), verse.sourceline
        )


def _tokens(verse: Element, alphabet: Alphabet) -> list[Token]:
    tokens: list[Token] = []
    for element in verse.iterchildren("{*}w", "{*}seg", "{*}note"):
        if (tag := str(element.tag)).endswith("w"):
            add_word(tokens, _written(element), alphabet, element.get("lemma", ""))
        elif tag.endswith("seg"):
            add_punctuation(tokens, _PARAGRAPHS.get(element.get("type", ""), element.text or ""), alphabet)
        else:
            qere = " ".join(map(_written, element.iterfind("{*}rdg[@type='x-qere']/{*}w")))
            add_qere(tokens, qere, has_ketiv=element.find("{*}catchWord") is not None)
        if alphabet is not HEBREW:
            add_punctuation(tokens, element.tail or "", alphabet)
    return tokens


def _written(word: Element) -> str:
    """A word without the slashes between its morphemes. Large and small letters are elements inside it."""
    return "".join(("".join(word.itertext()) if len(word) else word.text or "").replace("/", "").split())
