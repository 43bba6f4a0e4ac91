"""Anchoring the apparatus in the graph: when it is loaded, and again when its text or a decision changes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.apparatus.anchor.book import EntryCounts, anchor_entries
from rek_graph.apparatus.footing import heeded_decisions
from rek_graph.apparatus.kennicott.sigla import Roll
from rek_graph.edition.readings import storage as apparatus
from rek_graph.edition.readings.classifying import Classifier
from rek_graph.edition.readings.lemmas import Entry
from rek_graph.edition.readings.writing import pack, replace_lemmas
from rek_graph.edition.reference.storage import read_references
from rek_graph.edition.review.decisions import Decision
from rek_graph.edition.sources import KENNICOTT
from rek_graph.edition.spreading import spread
from rek_graph.model.positions import STEP, book_of, verse_of
from rek_graph.model.text import Reference
from rek_graph.progress import track
from rek_graph.store.columns import Packed
from rek_graph.store.graph import Reader, Transaction

ENTRIES_FOR_WORKERS = 5000
"""Fewer are anchored before other processes would have started."""


class _Job(NamedTuple):
    entries: Sequence[Entry]
    reference: Reference
    decisions: Sequence[Decision]
    classifier: Classifier


def replace_entries(
    transaction: Transaction, entries: Mapping[str, Sequence[Entry]]
) -> tuple[dict[str, EntryCounts], set[int] | None]:
    """Anchor each book's entries under the decisions in force, and store them in place of its printed apparatus.

    Gives what was made of each book, and the verses in which something has changed, unless they are many.
    """
    books = sorted(entries, key=lambda book: -len(entries[book]))  # or one worker would end with a long book alone
    jobs = _jobs(transaction, {book: entries[book] for book in books})
    many = len(entries) > 1 and sum(map(len, entries.values())) >= ENTRIES_FOR_WORKERS
    done = dict(zip(books, track(spread(_anchored, jobs, many), "Anchoring", len(entries)), strict=True))
    changed = replace_lemmas(transaction, {book: done[book][0] for book in entries})
    return {book: done[book][1] for book in entries}, changed


def _anchored(job: _Job, roll: Roll | None = None) -> tuple[Packed, EntryCounts]:
    anchored = anchor_entries(job.entries, job.reference, job.decisions, roll)
    return pack(*anchored, job.classifier), anchored.tally()


def reanchor(transaction: Transaction, books: Sequence[str], verses: Collection[int] | None = None) -> None:
    """Anchor these books' entries again, or only some verses', under the decisions in force."""
    if verses is None:
        if entries := apparatus.read_entries(transaction, books):
            replace_entries(transaction, entries)
        return
    for book in books:
        if own := {verse for verse in verses if book_of(verse) == book}:
            _reanchor_verses(transaction, book, _with_overlapping(transaction, book, own))


def _with_overlapping(reader: Reader, book: str, verses: set[int]) -> set[int]:
    """The verses, and all that entries across verses tie to them, since those may conflict or change together."""
    spans = [
        set(range(verse_of(min(ends)), max(ends) + 1, STEP))
        for ends in reader.traverse("lemmas-across-verses", book=book, source=KENNICOTT)
    ]
    while tied := [span for span in spans if span & verses and not span <= verses]:
        verses = verses.union(*tied)
    return verses


def _reanchor_verses(transaction: Transaction, book: str, verses: Collection[int]) -> None:
    rows = transaction.select("Lemma", Entry._fields, book=book, verse=verses, source=KENNICOTT)
    if entries := sorted(map(Entry._make, rows), key=lambda entry: entry.number):
        roll = Roll(lambda: [entry.printed for entry in apparatus.read_entries(transaction, [book])[book]])
        packed, _ = _anchored(next(_jobs(transaction, {book: entries})), roll)
        replace_lemmas(transaction, {book: packed}, only={entry.id for entry in entries})


def _jobs(reader: Reader, entries: Mapping[str, Sequence[Entry]]) -> Iterator[_Job]:
    references = read_references(reader, list(entries))
    decisions = heeded_decisions(reader, references)
    for book, own in entries.items():
        decided = [decision for decision in decisions if decision.scope == book]
        yield _Job(own, references.get(book, {}), decided, Classifier(reader, book))
