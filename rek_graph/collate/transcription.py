"""Full transcriptions of Hebrew witnesses, with verse numbers or without."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from rek_graph import hebrew
from rek_graph.collate.sources import read_plain
from rek_graph.collate.words import Text
from rek_graph.errors import InputError
from rek_graph.files import read_lines
from rek_graph.model.books import book_in_file_name
from rek_graph.model.positions import chapter_and_verse
from rek_graph.model.text import Book
from rek_graph.reference.formats import read_text
from rek_graph.reference.lines import read_verse_lines

SUFFIXES = (".txt", ".utf8_txt", ".csv", ".tsv", ".xml", ".osis")

# The reader of verses keeps only Hebrew words, so the two marks pass through it as words that cannot occur.
_LOST, _OMITTED = "ץץץאץץץ", "ץץץבץץץ"
_OMISSION = re.compile(r"\[omitted\]", re.IGNORECASE)
_LETTER = "[\u0591-\u05bd\u05bf-\u05c2\u05c4-\u05ea\ufb1d-\ufb4f]"
_DAMAGE = re.compile(
    rf"(?<!{_LETTER}){_LETTER}*+(?:(?:\[[^\[\]\n]*+\]|[\[\]*?\u2026\u25cb\u25e6]|\.{{3,}}){_LETTER}*+)++"
)
_NUMBERED = re.compile(r"[^\u05d0-\u05ea]{0,40}?\d[\s,;|:.\"]{1,4}\d")
_PARAGRAPH_MARKS = ("פ", "ס")


class Transcription(NamedTuple):
    """One book of a witness, as its file gives it."""

    book: str
    file: str
    numbered: bool
    text: str

    def verses(self) -> Mapping[int, Text]:
        """The consonantal words of a numbered transcription, by the position of their verse."""
        (book,) = read_verse_lines(Path(self.file), _marked(self.text).split("\n"), self.book)
        return {at: _text(token.text for token in tokens) for at, tokens in book.verses.items()}

    def running(self) -> Text:
        """The consonantal words of a transcription without numbers."""
        return _text(word for word in hebrew.words(_marked(self.text)) if word not in _PARAGRAPH_MARKS)


def read_transcriptions(path: Path, book: str | None = None) -> list[Transcription]:
    """A transcription for each book in the file. `book` is the OSIS id for a file that names none."""
    if path.suffix.lower() in (".xml", ".osis"):
        return [_from_book(found) for found in read_text(path, book)]
    text = "\n".join(read_lines(path)) if path.suffix.lower() in (".csv", ".tsv") else read_plain(path)
    lines = [line for line in text.split("\n") if hebrew.consonants(line)]
    if not lines:
        raise InputError(path, "no Hebrew words found")
    if 2 * sum(bool(_NUMBERED.match(line)) for line in lines) >= len(lines):
        books = read_verse_lines(path, _marked(text).split("\n"), book)
        return [Transcription(books[0].id, path.name, True, text)] if len(books) == 1 else list(map(_from_book, books))
    if not (book := book or book_in_file_name(path)):
        raise InputError(path, "the file's name does not say which book it is; give --book")
    return [Transcription(book, path.name, False, text)]


def _from_book(book: Book) -> Transcription:
    lines = (
        "{}:{} ".format(*chapter_and_verse(at)) + " ".join(token.pointed or token.text for token in tokens)
        for at, tokens in book.verses.items()
    )
    text = "\n".join(lines).replace(_LOST, "[...]").replace(_OMITTED, "[omitted]")
    return Transcription(book.id, book.file, True, text)


def _marked(text: str) -> str:
    """A word that is restored in brackets or has unread letters is as lost as a lacuna."""
    return _DAMAGE.sub(f" {_LOST} ", _OMISSION.sub(f" {_OMITTED} ", text))


def _text(marked: Iterable[str]) -> Text:
    words: list[str] = []
    lacunae = set()
    for word in marked:
        if word == _LOST:
            lacunae.add(len(words))
        elif word != _OMITTED:
            words.append(word)
    return Text(words, frozenset(lacunae))
