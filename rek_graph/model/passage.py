"""Passages as scholars cite them, in English, Latin, German, French and Hebrew."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rek_graph.errors import AmbiguousBookError, RekError
from rek_graph.model.abbreviations import Meanings
from rek_graph.model.books import (
    BOOK_NUMBER,
    ENGLISH,
    FIRST_OWN,
    MAX_TITLE,
    WORK_OF,
    book_id,
    books_named,
    say_once,
    taken_as,
)
from rek_graph.model.locations import NUMBER, numeral_value
from rek_graph.model.positions import STEP, chapter_and_verse, position

_QUOTE = "['\"\u05f3\u05f4\u2018\u2019\u201c\u201d\u2032]"
_ROMAN = r"(?=[ivxlc])c?(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,4})"
_HEBREW = f"(?=[א-ק])(?:ק{_QUOTE}*)?(?:ט{_QUOTE}*[וז]|(?:[יכלמנסעפצ]{_QUOTE}*)?[א-ט]?)"
_NUMERAL = rf"{NUMBER}(?!\d)|(?:{_ROMAN}|{_HEBREW})(?!\w){_QUOTE}?"
_CHAPTER = rf"(?:(?:c|ch|chs|chap|chapters?|chapitres?|cap|caput|kap|kapitel|פרק|פרקים|מזמור|פ{_QUOTE})[\s.]*)"
_VERSE = rf"(?:(?:vv?|vs|ver|vers|verses?|versets?|versus|פסוק|פסוקים|פס{_QUOTE})[\s.]*)"
_PLACE = re.compile(
    rf"{_CHAPTER}??(?P<first>{_NUMERAL})(?:[\s.:,\u05c3]+{_VERSE}??(?P<second>{_NUMERAL}))?(?:(?<=\d)[abc][αβγ]?)?"
    rf"\s*(?:(?P<next>f|s|sq|seq)|(?P<rest>ff|ss|sqq|seqq|ואילך))?(?:[\s.,;:)\]\u05c3]|{_QUOTE})*",
    re.IGNORECASE,
)
_START = re.compile(rf"(?<!\d)\d|(?<![-\w\u0591-\u05c7])(?<![א-ת]{_QUOTE})[^\W\d]")
_DASH = re.compile(r"-+|\s(?:to|bis|à|עד)\s")
_CHAPTER_OR_VOLUME = re.compile(rf"(?:\d\s*[^\w\s]|\b[אב]{_QUOTE}?\s*[-:.\u05c3])\W*$")
"""The end of a name as in `Samuel 1:3`, whose number is a chapter's, and not that of 1 Samuel."""


class Passage(NamedTuple):
    """The positions of one book from `start` up to but not including `stop`."""

    book: str
    start: int
    stop: int

    def holds(self, at: int) -> bool:
        """Whether the verse or word at this position is in the passage."""
        return self.start <= at < self.stop

    @property
    def is_open(self) -> bool:
        """Whether it runs from a verse to the end of its chapter, or from a chapter to the end of its book."""
        chapter, verse = chapter_and_verse(self.start)
        return bool(chapter) and self.stop % (STEP**2 if verse else STEP**3) == 0

    @property
    def name(self) -> str:
        """The passage in one spelling, however it was asked for: `Ruth`, `Ruth 1-2` or `Ruth 1:20-2:3`."""
        (chapter, verse), (last, last_verse) = chapter_and_verse(self.start), chapter_and_verse(self.stop - 1)
        ends = [f"{c}:{v}" if 0 < v < STEP - 1 else str(c) for c, v in ((chapter, verse), (last, last_verse))]
        place = f"{ends[0]}ff" if self.is_open else "-".join(dict.fromkeys(ends))
        return f"{self.book} {place}" if chapter else self.book


class WithNextVerse(Passage):
    """A passage that ends in `f.` after a verse. It holds the next in number, but only the text knows what is next."""

    @property
    def cited(self) -> Passage:
        """Without that verse."""
        return Passage(self.book, self.start, self.stop - STEP)

    @property
    def name(self) -> str:
        return f"{self.cited.name}f"


class _Citation(NamedTuple):
    """One way to divide a text: a name, the place after it, and the end of a range with any name of its own."""

    name: str
    first: re.Match[str] | None = None
    last: re.Match[str] | None = None
    last_name: str = ""


def parse_passage(text: str) -> Passage:
    """Read `Ruth`, `Ruth 1-2`, `Ruth.1.1`, `Ruth 1:20-2:3`, `Cant. II, 3`, `Hld 2,3f.` or `שיר השירים ב ג`."""
    passage, caveat = passage_and_caveat(text)
    say_once(caveat)
    return passage


def passage_and_caveat(text: str) -> tuple[Passage, str]:
    """The passage, and a sentence on how it was understood if the same form can mean another."""
    typed = "".join(map(_plain, text[: 3 * MAX_TITLE])).strip()
    known = [(one, meant) for one in _divisions(typed) if (meant := _meanings(one)).books]
    if not known or text[3 * MAX_TITLE :].strip():
        name = re.split(r"(?<=.)\d", typed, maxsplit=1)[0].strip(" .")
        if re.search(r"[^\W\d]", name) and not any(books_named(typed[:at]).books for at in _starts(typed)):
            book_id(name)  # says that the book is unknown
        raise RekError(f"cannot read the passage {typed!r}; write one, such as Ruth, Ruth 2, Ruth 1:1-5 or Ruth.1.1")
    citation, (books, settled) = max(known, key=lambda one: one[1].settled)
    name = citation.name.strip(" .,")
    if not settled:
        raise AmbiguousBookError(name, [f"{ENGLISH[book]} {typed[len(citation.name) :]}".strip() for book in books])
    if citation.last_name and book_id(citation.last_name) != books[0]:
        raise RekError(f"the passage {typed!r} must stay within one book")
    passage, caveat = _passage(books[0], citation)
    if passage.stop <= passage.start:
        raise RekError(f"the passage {typed!r} ends before it begins")
    return passage, taken_as(name, books) or caveat


def _plain(char: str) -> str:
    """Without direction marks, with one kind of dash, and with Roman numerals in letters."""
    category = unicodedata.category(char)
    if category == "Pd" or char == "\u2212":
        return "-"
    return "" if category == "Cf" else unicodedata.normalize("NFKC", char) if category == "Nl" else char


def _starts(text: str) -> list[int]:
    """Where a name may end, the latest first."""
    return [found.start() for found in _START.finditer(text, 1)][::-1]


def _divisions(text: str) -> Iterator[_Citation]:
    """A name may hold numbers and dashes, so every division is tried, those with the longest name first."""
    yield _Citation(text)
    yield from _places(text)
    for dash in list(_DASH.finditer(text))[-2:]:
        head, tail = text[: dash.start()], text[dash.end() :].strip()
        ends = [_Citation("", bare)] if (bare := _PLACE.fullmatch(tail)) else []
        ends += _places(tail)  # `Lv 3` is Leviticus, rather than 55:3
        if end := max(ends, key=lambda one: _meanings(one).settled, default=None):
            yield from (one._replace(last=end.first, last_name=end.name) for one in _places(head))


def _places(text: str) -> Iterator[_Citation]:
    return (_Citation(text[:at], place) for at in _starts(text) if (place := _PLACE.fullmatch(text, at)))


def _meanings(citation: _Citation) -> Meanings:
    meant = books_named(citation.name)
    if citation.first and meant.books and BOOK_NUMBER[meant.books[0]] < FIRST_OWN:
        return Meanings() if _CHAPTER_OR_VOLUME.search(citation.name) else meant
    return meant


def _passage(book: str, citation: _Citation) -> tuple[Passage, str]:
    if not citation.first:
        return Passage(book, position(book), position(book, STEP)), ""
    ending, caveat = citation.last or citation.first, ""
    first, last = _numbers(citation.first), _numbers(ending)
    if book in WORK_OF[book].of_one_chapter and len(first) == len(last) == 1:
        if first[0] > 1:
            first = [1, *first]
        elif last[0] > 1:
            caveat = f"that is the whole of {ENGLISH[book]}; for its first verses write {book} 1:1-{last[0]}"
    last = first[: -len(last)] + last
    if ending["rest"]:
        stop = position(book, last[0] + 1 if last[1:] else STEP)
    else:
        last[-1] += 2 if ending["next"] else 1
        stop = position(book, *last)
    kind = WithNextVerse if ending["next"] and last[1:] else Passage
    return kind(book, position(book, *first), stop), caveat


def _numbers(place: re.Match[str]) -> list[int]:
    return [numeral_value(numeral) for numeral in place.group("first", "second") if numeral]
