"""Full transcriptions of Hebrew witnesses, with verse numbers or without."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rek_graph import spreadsheets
from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.reference import formats
from rek_graph.edition.reference.lines import VerseLine, has_headings, read_verse_lines
from rek_graph.edition.reference.verses import checked_place
from rek_graph.errors import InputError
from rek_graph.files import read_lines
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.books import book_in_file_name
from rek_graph.model.locations import numeral_value
from rek_graph.model.positions import chapter_and_verse
from rek_graph.study.collate.sources import read_plain
from rek_graph.study.collate.table import check_length
from rek_graph.study.transcriptions import leiden
from rek_graph.study.transcriptions.leiden import TranscribedWord

SUFFIXES = formats.SUFFIXES

_NUMBERED = re.compile(r"[^\u05d0-\u05ea]{0,40}?\d[\s,;|:.\"]{1,4}\d")
_CORRECTION = re.compile(r"[\^\\\u27e6\u301a`\u2e0c]|\{\{|<<")


class Transcription(NamedTuple):
    """One book of a witness: as a text file gives it, or else with a verse a line, each on the line that it had."""

    book: str
    file: str
    numbered: bool
    text: str

    @property
    def corrected(self) -> bool:
        """Whether its first hand may differ from its present state."""
        return bool(_CORRECTION.search(self.text))

    def verses(self, hand: Hand) -> Mapping[int, tuple[Sequence[TranscribedWord], int]]:
        """The words and the line of each verse of a numbered transcription, by position. An omitted one is empty."""
        path = Path(self.file)
        found = _by_book(path, read_verse_lines(path, self.book, self.text.split("\n"), strict=False)[1])[self.book]
        has_lines = path.suffix.lower() not in (*formats.XML, ".json")
        lines = [(leiden.without_markup(verse.text), (verse.line or 0) * has_lines) for verse in found.values()]
        read = zip(found, leiden.read_lines(lines, hand), lines, strict=True)
        return dict(sorted((at, (words, line)) for at, words, (_, line) in read))

    def running(self, hand: Hand) -> list[TranscribedWord]:
        """The words of a transcription without numbers."""
        lines = [(leiden.without_markup(line), number) for number, line in enumerate(self.text.split("\n"), 1)]
        words = (word for line in leiden.read_lines(lines, hand) for word in line)
        return [word for word in words if word.restored not in HEBREW.paragraph_marks or word.broken]


def read_transcriptions(path: Path, book: str | None = None) -> list[Transcription]:
    """A transcription for each book in the file. `book` is the OSIS id for a file that names none."""
    suffix = path.suffix.lower()
    if suffix in formats.XML:
        return [
            _retyped(
                own.id, path, ((at, " ".join(t.pointed or t.text for t in ts), 0) for at, ts in own.verses.items())
            )
            for own in formats.read_text(path, book)
        ]
    lines = None
    if suffix not in (".json", spreadsheets.WORKBOOK):
        lines = read_lines(path) if suffix in spreadsheets.SUFFIXES else read_plain(path).split("\n")
        check_length(sum(len(line.split()) for line in lines))
        if not (worded := [line for line in lines if HEBREW.bare(line)]):
            raise InputError(path, "no Hebrew words found")
        numbered = 2 * sum(bool(_NUMBERED.match(line)) for line in worded) >= len(worded)
        if not (numbered or has_headings(lines) or suffix in spreadsheets.SUFFIXES):
            if not (book := book or book_in_file_name(path)):
                raise InputError(path, "the file's name does not say which book it is; give --book")
            if _numbered_by_letters(worded):
                raise InputError(path, "Hebrew letters seem to number its verses; give each its line, as `1:1 text`")
            return [Transcription(book, path.name, False, "\n".join(lines))]
    if not (books := _by_book(path, read_verse_lines(path, book, lines)[1])):
        raise InputError(path, "no verses found; give each its line, as `1:1 text`")
    for verse in (verse for own in books.values() for verse in own.values()):
        if not HEBREW.bare(verse.text) and not re.search(r"[\[\]\u2026\u25cb\u25e6]|\.{3}", verse.text):
            raise InputError(
                path, "this verse has no Hebrew words; write [omitted], or [...] if it is lost", verse.line
            )
    if lines and len(books) == 1:
        return [Transcription(next(iter(books)), path.name, True, "\n".join(lines))]
    return [
        _retyped(name, path, ((at, verse.text, verse.line or 0) for at, verse in own.items()))
        for name, own in books.items()
    ]


def _numbered_by_letters(lines: Iterable[str]) -> bool:
    """Whether most of the letters that stand alone count upwards."""
    words = (word for line in lines for word in HEBREW.words(line) if word not in HEBREW.paragraph_marks)
    steps = [b - a for a, b in pairwise(numeral_value(word) for word in words if len(word) == 1)]
    return steps.count(1) >= max(2, len(steps) / 2)


def _by_book(path: Path, verses: Iterable[VerseLine]) -> dict[str, dict[int, VerseLine]]:
    books: dict[str, dict[int, VerseLine]] = {}
    for verse in verses:
        book, at = checked_place(path, *verse[:3], verse.line, books)
        books.setdefault(book, {})[at] = verse
    return books


def _retyped(book: str, path: Path, verses: Iterable[tuple[int, str, int]]) -> Transcription:
    lines: list[str] = []
    for at, text, line in verses:
        lines += [""] * (line - 1 - len(lines))
        lines.append("{}:{} ".format(*chapter_and_verse(at)) + " ".join(leiden.without_markup(text).split()))
    return Transcription(book, path.name, True, "\n".join(lines))
