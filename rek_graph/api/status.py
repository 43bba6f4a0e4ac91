"""Counting what a database holds."""

from collections import Counter, defaultdict
from typing import NamedTuple

from rek_graph.edition.catalogue.reports import read_reports
from rek_graph.edition.reference.storage import loaded_books
from rek_graph.model.books import BOOK_NUMBER
from rek_graph.model.sigla import siglum_order
from rek_graph.store.graph import Reader


class BookStatus(NamedTuple):
    """A book's reference text, and what rests on it. `problems` counts the entries that need a person."""

    book: str
    edition: str
    verses: int
    words: int
    entries: int
    citations: int
    witnesses: int
    problems: int
    mentions: int


class PagesStatus(NamedTuple):
    """One transcription of a witness's pages. Lines that are in none of the last four counts are not aligned yet."""

    witness: str
    engine: str
    pages: int
    lines: int
    accepted: int
    review: int
    unplaced: int
    stale: int


class SourceStatus(NamedTuple):
    """What one source has of one book. In the `collated` witnesses its silence means agreement."""

    source: str
    book: str
    entries: int
    citations: int
    witnesses: int
    collated: int


class Status(NamedTuple):
    """What is loaded, and how many decisions stand."""

    books: list[BookStatus]
    pages: list[PagesStatus]
    decisions: int


def read_status(reader: Reader) -> Status:
    """Count everything."""
    entries, problems, mentions = (
        Counter({book: count for book, count in reader.traverse(f"count-{what}")})  # noqa: C416
        for what in ("entries", "problems", "mentions")
    )
    citations: Counter[str] = Counter()
    witnesses: Counter[str] = Counter()
    for book, cited, count in reader.traverse("count-citations"):
        witnesses[book], citations[book] = cited, count
    books = [
        BookStatus(
            name, book.edition, book.verses, book.words,
            entries[name], citations[name], witnesses[name], problems[name], mentions[name],
        )
        for name, book in loaded_books(reader).items()
    ]  # fmt: skip
    return Status(books, _pages(reader), len(reader.select("Decision", ["id"], undone=False)))


def read_sources(reader: Reader) -> list[SourceStatus]:
    """Count what each source reports."""
    entries = Counter(map(tuple, reader.select("Lemma", ["source", "book"])))
    reports = defaultdict(list)
    for report in read_reports(reader):
        reports[report.source, report.book].append(report)
    return [
        SourceStatus(
            key[0], key[1], entries[key], sum(r.citations for r in own), len(own), sum(bool(r.extent) for r in own)
        )
        for key in sorted(entries.keys() | reports, key=lambda key: (key[0], BOOK_NUMBER[key[1]]))
        for own in [reports[key]]
    ]


def _pages(reader: Reader) -> list[PagesStatus]:
    pages = Counter(map(tuple, reader.select("Layout", ["witness", "engine"])))
    lines: dict[tuple[str, ...], Counter[str]] = {key: Counter() for key in pages}
    for witness, engine, status, stale, count in reader.traverse("count-lines"):
        lines[witness, engine]["stale" if stale and status != "accepted" else status] += count
    return [
        PagesStatus(witness, engine, pages[witness, engine], own.total(), *(own[n] for n in PagesStatus._fields[4:]))
        for (witness, engine), own in sorted(lines.items(), key=lambda item: (siglum_order(item[0][0]), item[0][1]))
    ]
