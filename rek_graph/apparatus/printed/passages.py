"""Finding the verses that each page prints, by aligning its reference zone to the loaded text."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rek_graph.apparatus.printed.storage import PrintedText
from rek_graph.apparatus.printed.zones import PrintedLine, Zones
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import book_of
from rek_graph.model.text import Reference
from rek_graph.pages.align.text import RunningText
from rek_graph.pages.align.verdicts import align_pages
from rek_graph.pages.page import Line, Page

_LONGEST_LEAP = 200
"""In words. A line that is placed farther than this from the one before it belongs to another passage."""


def find_passages(pages: Sequence[Zones], references: Mapping[str, Reference]) -> list[list[PrintedText]]:
    """For each page, what it prints of each book."""
    if not any(zones.reference for zones in pages):
        return [[] for _ in pages]
    text = RunningText(references)
    asked = [
        Page(str(at), tuple(Line(str(row), line.text) for row, line in enumerate(zones.reference)))
        for at, zones in enumerate(pages)
    ]
    spans: list[dict[int, range]] = [{} for _ in pages]
    for line in align_pages(asked, text):
        if line.verse:
            start = text.verse_starts[line.verse] + line.offset
            spans[int(line.page)][int(line.line)] = range(start, start + len(line.aligned.split()))
    return [
        [_printed(zones.reference, rows, own, text) for rows in _runs(own, text)]
        for zones, own in zip(pages, spans, strict=True)
    ]


def _runs(spans: Mapping[int, range], text: RunningText) -> list[list[int]]:
    """In each book, the longest run of lines that follow one another."""
    runs: dict[str, list[list[int]]] = defaultdict(list)
    for row, span in spans.items():
        own = runs[book_of(int(text.verses[span.start]))]
        run = next((run for run in own if 0 < span.start - spans[run[-1]].start <= _LONGEST_LEAP), None)
        if run is None:
            own.append(run := [])
        run.append(row)
    longest = [max(own, key=len) for own in runs.values()]
    return [run for run in longest if len(run) > 1 or len(spans) == 1]


def _printed(
    lines: Sequence[PrintedLine], rows: Sequence[int], spans: Mapping[int, range], text: RunningText
) -> PrintedText:
    first = int(text.verses[spans[rows[0]].start])
    last = max(int(verse) for verse in text.verses[spans[rows[-1]]] if book_of(int(verse)) == book_of(first))
    words = [(word, line.number) for line in lines[rows[0] : rows[-1] + 1] for word in HEBREW.words(line.text)]
    return PrintedText(lines[0].file, first, last, *map(tuple, zip(*words, strict=True)))
