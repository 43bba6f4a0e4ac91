"""Joining the apparatus across lines, columns and pages, and dividing it into entries."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from rek_graph.apparatus.kennicott.lines import split_entries
from rek_graph.apparatus.printed.locations import CHAPTER, Heading, find_headings, place_headings
from rek_graph.apparatus.printed.storage import PrintedText
from rek_graph.apparatus.printed.zones import PrintedLine
from rek_graph.apparatus.source import RawEntry
from rek_graph.edition.catalogue.extents import BREAKS_OFF, RESUMES
from rek_graph.errors import InputError
from rek_graph.model.positions import STEP, book_of, chapter_and_verse, position
from rek_graph.model.text import Reference

_HYPHENATED = re.compile(r"[a-z][-¬=\u2010\u2011\u2e17]$")
_RESUMED = 4
"""To how many verses before its first number the top of a page may belong."""


class RunningApparatus:
    """The apparatus of all the pages as one text. `breaks` are the places where pages are missing before it."""

    def __init__(self, runs: Sequence[Sequence[PrintedLine]]) -> None:
        self.lines: list[PrintedLine] = []
        self.starts: list[int] = []
        self.breaks: set[int] = set()
        parts, length = [], 0
        for run in runs:
            self.breaks.add(length)
            for line in run:
                parts.append(line.text[:-1] if _HYPHENATED.search(line.text) else line.text + " ")
                self.lines.append(line)
                self.starts.append(length)
                length += len(parts[-1])
        self.text = "".join(parts)

    def line_at(self, offset: int) -> PrintedLine:
        """The line that holds a character."""
        return self.lines[bisect_right(self.starts, offset) - 1]


def divide_into_entries(
    apparatus: RunningApparatus,
    verses: Mapping[str, Sequence[int]],
    book: str | None,
    references: Mapping[str, Reference],
    texts: Sequence[PrintedText],
) -> dict[str, list[RawEntry]]:
    """Each book's entries. `verses` has those that each page's file may be about, as far as its reference zone shows.

    Entries whose verse is not certain get none, so that anchoring looks for it and asks a person. Where a page is
    missing, an entry says so.
    """
    headings = list(find_headings(apparatus.text, set(apparatus.starts), apparatus.breaks))
    counted = _by_chapter(headings, book)
    placed = place_headings(headings, lambda one: verses.get(apparatus.line_at(one.start).file) or counted.get(one, ()))
    if not placed:
        advice = "load the book's text, or give pages with a reference zone, or add --book"
        raise InputError(apparatus.lines[0].file, f"cannot tell which verses these pages are about; {advice}")
    openings: dict[int, Heading | None] = dict.fromkeys(apparatus.breaks)
    openings.update({one.start: one for one in headings if one.certain or one in placed})
    books: dict[str, list[RawEntry]] = defaultdict(list)
    current, gaps = book_of(min(placed.values())), defaultdict(list)
    for start, note, low, high in _gaps(apparatus, placed, references, texts):
        line = apparatus.line_at(max(start - (note == BREAKS_OFF), 0))
        entry = RawEntry(note, chapter_and_verse(low), chapter_and_verse(high), line.file, line.number)
        gaps[start].append((book_of(low), entry))
    for start, stop in pairwise([*sorted({*openings, len(apparatus.text)}), len(apparatus.text)]):
        heading, first, last = openings.get(start), None, None
        for current, entry in gaps[start]:
            books[current].append(entry)
        if heading in placed and heading:
            current, first = book_of(placed[heading]), chapter_and_verse(placed[heading])
            last = first[0] + (heading.last < heading.verse), heading.last
        books[current] += [
            RawEntry(printed, first, last, line.file, line.number)
            for printed, line in _divided(apparatus, heading.stop if heading else start, stop)
        ]
    return {name: entries for name, entries in books.items() if entries}


def _gaps(
    apparatus: RunningApparatus,
    placed: Mapping[Heading, int],
    references: Mapping[str, Reference],
    texts: Sequence[PrintedText],
) -> Iterator[tuple[int, str, int, int]]:
    """Where the pages break off or resume, with the first and last verse whose entries may be only partly there.

    Between two books, their printed text shows whether the one has ended and the other begins.
    """
    breaks = sorted({*apparatus.breaks, len(apparatus.text)})
    printed = {verse for text in texts for verse in (text.verse, text.last_verse)}
    books = set(map(book_of, printed))
    headings = sorted((heading.start, verse) for heading, verse in placed.items())
    for (start, low), (stop, high) in pairwise([(-1, 0), *headings, (len(apparatus.text), 0)]):
        if not (between := breaks[bisect_right(breaks, start) : bisect_right(breaks, stop)]):
            continue
        before, after = (book_of(verse) if verse else "" for verse in (low, high))
        if before == after or (before in books and max(references[before]) not in printed):
            yield between[0], BREAKS_OFF, low, low
        verses = [verse for verse in references.get(after, ()) if low < verse < high]
        if verses and (before == after or (after in books and verses[0] not in printed)):
            yield between[-1], RESUMES, verses[-_RESUMED:][0], verses[-1]


def _by_chapter(headings: Sequence[Heading], book: str | None) -> dict[Heading, list[int]]:
    """Without a reference zone, a printed chapter holds until the verses' numbers begin again."""
    counted, chapter, verse = {}, 0, 0
    for heading in headings:
        if heading.certain:
            chapter, verse = heading.chapter or chapter * (heading.last >= verse), heading.verse
        if book and 0 < chapter < STEP and (heading.certain or verse <= heading.verse <= verse + 1):
            counted[heading] = [position(book, chapter, heading.verse)]
    return counted


def _divided(apparatus: RunningApparatus, start: int, stop: int) -> Iterator[tuple[str, PrintedLine]]:
    """The entries under one heading, each with the line where it begins."""
    paragraph = apparatus.text[start:stop].strip()
    if not paragraph.strip(". ") or CHAPTER.fullmatch(paragraph):
        return
    for source in split_entries(Path(apparatus.line_at(start).file), [(1, f"1:1. {paragraph}")]):
        for entry in source.entries:
            start = max(apparatus.text.find(entry.printed, start, stop), start)
            yield entry.printed, apparatus.line_at(start)
            start += len(entry.printed)
