"""Telling the verse numbers in the apparatus from its sigla, and giving each its chapter."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rek_graph.model.locations import NUMBER, VERSES, last_verse, numeral_value
from rek_graph.model.positions import chapter_and_verse

CHAPTER = re.compile(r"(?i:cap(?:ut)?)\.? ?(?P<roman>[IVXLC]{1,9})\b\.?")
_NUMBERS = rf"(?:(?P<chapter>{NUMBER}) ?: ?)?{VERSES}"
_NUMBER = re.compile(rf"(?<![^ ])(?:{CHAPTER.pattern} )?{_NUMBERS}(?:(?P<stop> ?\.)(?= |$)|,?(?= [א-ת]{{2}}| Com))")
_CLOSED = re.compile(r"(?:\d[A-Zmq]?|\bL|[א-ת'׳]) ?\. $")
_UNCLOSED = re.compile(r"(?P<siglum>\d+)(?:[A-Z]| marg\.)?(?P<comma>,)? $")
_LONGEST_CHAPTER = 176
_LONGEST_SPAN = 12


class Heading(NamedTuple):
    """What may be the verse numbers before some entries, from `start` to `stop` of the text.

    `chapter` is 0 unless it is printed. A `certain` one cannot be sigla, because it opens a line after a full stop.
    """

    start: int
    stop: int
    chapter: int
    verse: int
    last: int
    certain: bool


class _Link(NamedTuple):
    heading: Heading
    verse: int
    before: "_Link | None"


def find_headings(text: str, line_starts: set[int], breaks: set[int]) -> Iterator[Heading]:
    """The numbers that stand between two entries, even where a full stop was misread."""
    resume = 0
    while found := _NUMBER.search(text, resume):
        start, chapter = found.start(), numeral_value(found["roman"] or found["chapter"] or "0")
        before = text[max(start - 12, 0) : start]
        verse, last = int(found["verse"]), last_verse(found, chapter)[1]
        closed, opens_line = _CLOSED.search(before), start in line_starts
        if found["stop"]:
            possible = bool(closed) or start in breaks or (opens_line and _may_end_an_entry(before, verse))
        else:
            possible = bool(closed) and opens_line
        if chapter or (possible and max(verse, last) <= _LONGEST_CHAPTER and last - verse <= _LONGEST_SPAN):
            yield Heading(start, found.end(), chapter, verse, last, bool(chapter or (closed and opens_line)))
            resume = found.end()
        else:
            resume = start + 1


def _may_end_an_entry(text: str, following: int) -> bool:
    """A full stop is easily lost or read as a comma, but the sigla of one list always rise."""
    last = _UNCLOSED.search(text)
    return last is not None and (not last["comma"] or following < int(last["siglum"]))


def place_headings(headings: Sequence[Heading], verses_near: Callable[[Heading], Sequence[int]]) -> dict[Heading, int]:
    """The verse of each heading in the longest series that runs forward through the verses that their pages print."""
    ends: list[int] = []
    series: list[_Link] = []
    for heading in headings:
        near = ((verse, *chapter_and_verse(verse)) for verse in verses_near(heading))
        fitting = [at for at, chapter, verse in near if verse == heading.verse and heading.chapter in (0, chapter)]
        for verse in sorted(fitting, reverse=True):
            length = bisect_right(ends, verse)
            link = _Link(heading, verse, series[length - 1] if length else None)
            ends[length : length + 1], series[length : length + 1] = [verse], [link]
    placed, following, last = {}, (0, 0), series[-1] if series else None
    while last:
        heading, verse, last = last
        # Sigla can look like the number of the next verse, but then that verse has its own heading too.
        if heading.certain or (verse, heading.last) != following:
            placed[heading], following = verse, (verse, heading.last)
    # Of two headings with one number, either may be the misread one.
    counts = Counter((verse, heading.last) for heading, verse in placed.items() if heading.certain)
    return {heading: verse for heading, verse in placed.items() if counts[verse, heading.last] < 2}
