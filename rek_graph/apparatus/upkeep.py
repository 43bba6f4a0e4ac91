"""Anchoring the apparatus in the graph: when it is loaded, and again when its text or a decision changes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import chain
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
from rek_graph.edition.spreading import are_worth_workers, begin, spread
from rek_graph.edition.testimony.tables import Regrouped, regrouped
from rek_graph.model.positions import STEP, book_of, verse_of
from rek_graph.model.text import Reference
from rek_graph.progress import track
from rek_graph.store.columns import Packed
from rek_graph.store.graph import Graph, Reader, Transaction

ENTRIES_FOR_WORKERS = 5000
"""Fewer are anchored before other processes would have started."""


class _Job(NamedTuple):
    entries: Sequence[Entry]
    reference: Reference
    decisions: Sequence[Decision]
    classifier: Classifier


class _Done(NamedTuple):
    packed: Packed
    counts: EntryCounts
    regrouped: Regrouped


class Replaced(NamedTuple):
    """What was made of each book, and the `verses` in which something has changed, unless they are many."""

    counts: dict[str, EntryCounts]
    fresh: dict[str, Regrouped]
    verses: set[int] | None


Begun = dict[str, tuple[object, Future[_Done]]]
"""The books that are being anchored, each with the `_grounds` on which that began."""


@contextmanager
def anchoring_ahead(graph: Graph, entries: Mapping[str, Sequence[Entry]]) -> Iterator[Begun]:
    """Begin on many books before the first is stored, so that a server and the anchoring work at the same time."""
    begun: Begun = {}

    def start(reader: Reader) -> None:
        grounds = _grounds(reader, list(entries))
        own = _longest_first({book: entries[book] for book in grounds})
        for book, job in zip(own, _jobs(reader, own), strict=True):
            begun[book] = grounds[book], begin(_anchored_book, job)

    try:
        if are_worth_workers(_are_many(entries)):
            graph.read(start)
        yield begun
    finally:  # or a failed or interrupted command would wait for every book
        for _, left in begun.values():
            left.cancel()


def replace_entries(
    transaction: Transaction, entries: Mapping[str, Sequence[Entry]], begun: Begun | None = None
) -> Replaced:
    """Anchor each book's entries under the decisions in force, and store them in place of its printed apparatus."""
    begun = begun or {}
    taken = {book: begun[book] for book in entries if book in begun}
    grounds = _grounds(transaction, list(taken)) if taken else {}
    ahead = {book: future for book, (then, future) in taken.items() if then == grounds.get(book)}
    rest = _longest_first({book: own for book, own in entries.items() if book not in ahead})
    results = chain(
        map(Future.result, ahead.values()), spread(_anchored_book, _jobs(transaction, rest), _are_many(rest))
    )
    done = dict(zip([*ahead, *rest], track(results, "Anchoring", len(entries)), strict=True))
    for book in taken:  # or their rows would stay in memory until the load ends
        del begun[book]
    changed = replace_lemmas(transaction, {book: done[book].packed for book in entries})
    counts = {book: done[book].counts for book in entries}
    return Replaced(counts, {book: own.regrouped for book, own in done.items()}, changed)


def _grounds(reader: Reader, books: Sequence[str]) -> dict[str, object]:
    """All that the anchoring of each loaded book rests on, besides its entries: its text, and the decisions in it."""
    decisions = reader.select("Decision", ["scope", "id", "identity", "undone"], scope=books)
    return {
        book: (digest, {tuple(own) for own in decisions if own[0] == book})
        for book, digest in reader.select("Book", ["id", "digest"], id=books)
    }


def _are_many(entries: Mapping[str, Sequence[Entry]]) -> bool:
    return len(entries) > 1 and sum(map(len, entries.values())) >= ENTRIES_FOR_WORKERS


def _longest_first(entries: Mapping[str, Sequence[Entry]]) -> dict[str, Sequence[Entry]]:
    """Or one worker would end with a long book alone."""
    return dict(sorted(entries.items(), key=lambda item: -len(item[1])))


def _anchored_book(job: _Job) -> _Done:
    anchored = anchor_entries(job.entries, job.reference, job.decisions)
    return _Done(packed := pack(*anchored, job.classifier), anchored.tally(), regrouped(packed))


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
        job = next(_jobs(transaction, {book: entries}))
        packed = pack(*anchor_entries(entries, job.reference, job.decisions, roll), job.classifier)
        replace_lemmas(transaction, {book: packed}, only={entry.id for entry in entries})


def _jobs(reader: Reader, entries: Mapping[str, Sequence[Entry]]) -> Iterator[_Job]:
    references = read_references(reader, list(entries))
    decisions = heeded_decisions(reader, references)
    for book, own in entries.items():
        decided = [decision for decision in decisions if decision.scope == book]
        yield _Job(own, references.get(book, {}), decided, Classifier(reader, book))
