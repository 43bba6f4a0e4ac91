"""From transcribed pages of the edition to each book's entries and its text as printed."""

import logging
import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel

from rek_graph.apparatus.printed.differences import differences
from rek_graph.apparatus.printed.entries import RunningApparatus, divide_into_entries
from rek_graph.apparatus.printed.storage import PrintedText
from rek_graph.apparatus.printed.zones import PrintedLine, Zones, sort_into_zones, without_catchword, without_samaritan
from rek_graph.apparatus.source import ApparatusFile
from rek_graph.edition.reference.storage import read_references, require_text
from rek_graph.errors import InputError
from rek_graph.model.books import book_id, book_in_file_name
from rek_graph.model.positions import book_of, verse_id
from rek_graph.model.text import Reference
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.pages.images.finding import base_name
from rek_graph.pages.page import Page, some_names
from rek_graph.store.graph import Graph

SPILL = 3
"""By how many verses a page's apparatus may run behind or ahead of its text."""
SAME_PAGE = 0.85
"""The share of their characters that makes two apparatuses transcriptions of one."""

log = logging.getLogger(__name__)


class Edition(NamedTuple):
    """What some pages hold."""

    sources: Sequence[ApparatusFile] = ()
    texts: Sequence[PrintedText] = ()


class _Leaf(NamedTuple):
    """A page, with the numbers of the loaded verses that it prints. They are none if its text was not found."""

    zones: Zones
    verses: range


def read_pages(graph: Graph, paths: Sequence[Path], book: str | None = None) -> Edition:
    """The entries on these pages, and the reference text as they print it. Nothing is stored."""
    if not paths:
        return Edition()
    pages, book = read_page_files(paths), book and book_id(book)
    require_text(graph, [book] if book else [])
    references = read_references(graph)
    edition = read_edition(pages, references, book)
    for text in edition.texts:
        for difference in differences(text, references[book_of(text.verse)]):
            if difference.printed is None:
                place, verse = f"{text.file}:{difference.line}", verse_id(difference.position)
                log.warning("%s: part of %s is lost or garbled, and is not compared", place, verse)
    return edition


def read_edition(pages: Sequence[Page], references: Mapping[str, Reference], book: str | None = None) -> Edition:
    """Read pages that are in the order of their names. `book` is needed only if they print no reference text."""
    from rek_graph.apparatus.printed.passages import find_passages  # NumPy, which no other apparatus needs

    pairs = cache(
        lambda: set(pairwise(word for own in references.values() for words in own.values() for word in words))
    )
    zoned = [without_samaritan(sort_into_zones(page._replace(file=_own_file(page))), pairs) for page in pages]
    if not any(zones.apparatus for zones in zoned):
        raise InputError(pages[0].file, "these pages hold no apparatus; `rek load htr` loads a manuscript's pages")
    passages = find_passages(zoned, {book: references[book]} if book in references and book else references)
    if lost := [zones.page.name for zones, found in zip(zoned, passages, strict=True) if zones.reference and not found]:
        log.warning("the reference zone is not in the loaded text on %s", some_names(lost))
    verses = sorted(verse for reference in references.values() for verse in reference)
    numbers = {verse: at for at, verse in enumerate(verses)}
    leaves = [_Leaf(zones, _span(found, numbers)) for zones, found in zip(zoned, passages, strict=True)]
    if all(leaf.verses for leaf in leaves):
        leaves.sort(key=lambda leaf: (leaf.verses.start, leaf.verses.stop))
    near = {
        base_name(leaf.zones.page.file): verses[max(span.start - SPILL, 0) : span.stop + SPILL]
        for leaf, span in zip(leaves, _spans(leaves), strict=True)
        if span
    }
    first = Path(pages[0].file)
    named = book or book_in_file_name(first) or book_in_file_name(first.absolute().parent.name + ".xml")
    texts = [text for found in passages for text in found]
    books = divide_into_entries(RunningApparatus(_runs(leaves)), near, named, references, texts)
    sources = [ApparatusFile(entries[0].file, name, entries, reversed=False) for name, entries in books.items()]
    return Edition(sources, texts)


def _own_file(page: Page) -> str:
    """The pages of a file that has several are told apart by their numbers."""
    stem, suffix = os.path.splitext(page.file)
    return stem.removesuffix(base_name(stem)) + page.name + suffix


def _span(texts: Sequence[PrintedText], numbers: Mapping[int, int]) -> range:
    ends = [numbers[verse] for text in texts for verse in (text.verse, text.last_verse)]
    return range(min(ends), max(ends) + 1) if ends else range(0)


def _spans(leaves: Sequence[_Leaf]) -> list[range]:
    """A page that holds only apparatus is about the verses of the pages beside it."""
    spans = []
    for at, leaf in enumerate(leaves):
        beside = [other.verses for other in leaves[max(at - 1, 0) : at + 2] if other.verses]
        borrowed = range(beside[0].start, beside[-1].stop) if beside and not leaf.zones.reference else range(0)
        spans.append(leaf.verses or borrowed)
    return spans


def _runs(leaves: Sequence[_Leaf]) -> list[list[PrintedLine]]:
    """The apparatus of pages that follow one another. No entry is joined across a page that is missing."""
    runs: list[list[PrintedLine]] = [[]]
    in_sequence = 2 * sum(_step(*pair) == 1 for pair in pairwise(leaves)) >= len(leaves) - 1
    for leaf, following in zip(leaves, [*leaves[1:], None], strict=True):
        if following and _repeats(leaf.zones, following.zones):
            message = f"this page has the same apparatus as {base_name(leaf.zones.page.file)}; give only one of them"
            raise InputError(following.zones.page.file, message)
        runs[-1] += without_catchword(leaf.zones.apparatus, following.zones.apparatus if following else ())
        if following and _apart(leaf, following, in_sequence):
            log.warning("text is missing between pages %s and %s", leaf.zones.page.name, following.zones.page.name)
            runs.append([])
    return [run for run in runs if run]


def _repeats(zones: Zones, following: Zones) -> bool:
    texts = [" ".join(line.text for line in own.apparatus) for own in (zones, following)]
    return all(texts) and Indel.normalized_similarity(*texts) >= SAME_PAGE


def _apart(leaf: _Leaf, following: _Leaf, in_sequence: bool) -> bool:
    """A page may print less than two verses, so its number counts too where most are numbered `in_sequence`."""
    if leaf.verses and following.verses:
        gap = following.verses.start - leaf.verses.stop
        return not -1 <= gap <= 1 or (in_sequence and gap >= 0 and _step(leaf, following) == 2)
    return _step(leaf, following) > 1


def _step(leaf: _Leaf, following: _Leaf) -> int:
    numbers = [re.findall(r"\d{1,9}", one.zones.page.name)[-1:] for one in (leaf, following)]
    return int(numbers[1][0]) - int(numbers[0][0]) if all(numbers) else 0
