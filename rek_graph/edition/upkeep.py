"""Working out, after any change of text, readings or catalogue, where each witness is known and what it reads."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rek_graph.edition.catalogue.coverage import replace_coverage
from rek_graph.edition.catalogue.extents import BREAKS_OFF, RESUMES, Declared, settle_extents
from rek_graph.edition.catalogue.inference import cited_verses, leanings
from rek_graph.edition.catalogue.reports import Report, joined_extents, read_reports, replace_reports
from rek_graph.edition.catalogue.storage import read_declared, unused_witnesses
from rek_graph.edition.collations import collated_reports
from rek_graph.edition.readings.lemmas import EntryState
from rek_graph.edition.reference.storage import read_references
from rek_graph.edition.sources import KENNICOTT, Source, SourceKind, transcription_of
from rek_graph.edition.testimony.record_storage import count_lost_words
from rek_graph.edition.testimony.storage import read_bases
from rek_graph.edition.testimony.tables import UNCITED, Regrouped
from rek_graph.edition.testimony.upkeep import retestify
from rek_graph.edition.witness import Extent, Extents
from rek_graph.model.positions import END
from rek_graph.model.text import Reference
from rek_graph.store.columns import tuples
from rek_graph.store.graph import Reader, Transaction

_Leanings = Mapping[str, Mapping[str, int]]


class _Citations(NamedTuple):
    """The verse of each of a source's citations of a witness in a book: for its `main` text, or for its margins."""

    source: str
    witness: str
    main: bool
    verses: NDArray[np.int64]


class Restated(NamedTuple):
    """The `verses` that changed, with those where silence now means something else, or None for all.

    In the other books that are `swayed`, a witness is now collated or no longer is, so they must be restated next.
    """

    verses: Collection[int] | None
    swayed: list[str]


def restate(
    transaction: Transaction,
    books: Sequence[str],
    verses: Collection[int] | None = None,
    given: Extents | None = None,
    paged: Mapping[str, Mapping[int, int]] | None = None,
    fresh: Mapping[str, Regrouped] | None = None,
) -> Restated:
    """Bring these books' reports, extents and testimony into step, after a change everywhere or in some verses.

    The extents are settled anew, unless they are `given`. What witnesses' pages show stays, except for those in
    `paged`. Witnesses and sources of which nothing is left are removed, so that the graph is the same as after a fresh
    load. `fresh` has all that Kennicott has in some books, if that has just been stored.
    """
    stored, reports = read_reports(transaction, books=books), list[Report]()
    mixed = {own.book for own in stored if own.citations and own.source != KENNICOTT}
    known = {book: own for book, own in (fresh or {}).items() if book in books and book not in mixed}
    bases, declared = read_bases(transaction, list(books)), read_declared(transaction)
    cited = _read_citations(transaction, books, known)
    leant, leaning = _leanings(transaction, {book: cited[book] if book in bases else [] for book in books})
    references = {book: base.reference for book, base in bases.items()}
    others = list(collated_reports(transaction, references, declared))
    for book, base in bases.items():
        if given is None:
            settled = _settled(transaction, book, base.reference, cited[book], declared, leaning.get(book))
        else:
            settled = {siglum: extent for (siglum, where), extent in given.items() if where == book}
        shown = {
            own.witness: own.extent.paged for own in stored if own.book == book and own.extent and own.extent.paged
        }
        on_pages = dict(_on_pages(base.reference, {**shown, **(paged or {})}))
        reports += _reports(book, cited[book], settled, on_pages, [own for own in others if own.book == book])
    extents = joined_extents(reports)
    replace_reports(transaction, stored, reports)
    if verses is not None:
        verses = {*verses, *_changed_verses(joined_extents(stored), extents, references)}
    retestify(transaction, books, bases, extents, verses, known | {book: UNCITED for book in books if not cited[book]})
    with_citations = set(cited_verses(own.verses for of_book in cited.values() for own in of_book).tolist())
    replace_coverage(transaction, references, extents, count_lost_words(transaction, books), with_citations)
    forget_unused(transaction)
    swayed = [book for book in sorted(leaning) if book not in books and leaning[book] != leant[book]]
    return Restated(verses, list(_otherwise_collated(transaction, swayed, declared, leaning)) if swayed else [])


def forget_unused(transaction: Transaction) -> None:
    """Remove the witnesses that have no citation, page, transcription or description, and the sources of nothing."""
    if witnesses := unused_witnesses(transaction):
        transaction.delete("Witness", id=witnesses)
    if sources := [source for (source,) in transaction.traverse("idle-sources")]:
        transaction.delete("Source", id=sources)


def _read_citations(
    reader: Reader, books: Sequence[str], known: Mapping[str, Regrouped]
) -> dict[str, list[_Citations]]:
    cited: dict[str, list[_Citations]] = defaultdict(list)
    tables = [own.places for own in known.values()]
    if others := [book for book in books if book not in known]:
        tables.append(reader.arrow(reader.traversal("cited-places"), {"books": others}))
    for table in filter(len, tables):
        for (book, *citing), verses in zip(tuples(table.remove_column(4)), table.column(4).to_numpy(), strict=True):
            cited[book].append(_Citations._make((*citing, verses)))
    return cited


def _leanings(reader: Reader, cited: Mapping[str, Sequence[_Citations]]) -> tuple[_Leanings, _Leanings]:
    """What the witnesses' other books say of each book: as it is stored, and with some books' new citations."""
    old: dict[str, Counter[str]] = defaultdict(Counter)
    for book, counts in reader.traverse("citation-counts", source=KENNICOTT):
        old[book].update({own["witness"]: own["citations"] for own in counts})
    new = old | {book: Counter[str]() for book in cited}
    for book, own in cited.items():
        for source, witness, _, verses in own:
            if source == KENNICOTT:
                new[book][witness] += len(verses)
    return leanings(old), leanings(new)


def _otherwise_collated(
    reader: Reader, books: Sequence[str], declared: Mapping[str, Declared], leaning: _Leanings
) -> Iterator[str]:
    cited, stored = _read_citations(reader, books, {}), read_reports(reader, books=books)
    inferred = [own for own in stored if own.source == KENNICOTT and own.extent and own.extent.inferred]
    for book, reference in read_references(reader, books).items():
        settled = _settled(reader, book, reference, cited[book], declared, leaning[book])
        if {name for name in settled if settled[name].inferred} != {
            own.witness for own in inferred if own.book == book
        }:
            yield book


def _settled(
    reader: Reader,
    book: str,
    reference: Reference,
    cited: Sequence[_Citations],
    declared: Mapping[str, Declared],
    leaning: Mapping[str, int] | None,
) -> dict[str, Extent]:
    verses, places = np.array([*reference, END]), {}
    for own in cited:
        if own.source == KENNICOTT and own.main:
            numbers = verses.searchsorted(own.verses)
            places[own.witness] = numbers[verses[numbers] == own.verses]
    his = {siglum: own for siglum, own in declared.items() if ":" not in siglum or own.transcribed}
    unparsed = reader.select("Lemma", ["printed", "verse", "last_verse"], book=book, state=EntryState.UNPARSED.value)
    missing = [(first, last) for printed, first, last in unparsed if printed in (BREAKS_OFF, RESUMES)]
    return settle_extents(book, list(reference), places, his, leaning, missing)


def _on_pages(reference: Reference, paged: Mapping[str, Mapping[int, int]]) -> Iterator[tuple[str, Extent]]:
    for siglum, verses in paged.items():
        if own := {verse: bits for verse, bits in verses.items() if verse in reference}:
            yield siglum, Extent(False, {verse: True for verse in reference if verse not in own}, paged=own)


def _reports(
    book: str,
    cited: Sequence[_Citations],
    extents: Mapping[str, Extent],
    paged: Mapping[str, Extent],
    others: Sequence[Report],
) -> Iterator[Report]:
    counts: Counter[tuple[str, str]] = Counter()
    for own in cited:
        counts[own.source, own.witness] += len(own.verses)
    collated = {
        (transcription_of(siglum) if extent.transcribed else KENNICOTT, siglum): extent
        for siglum, extent in extents.items()
    }
    collated |= {(Source(SourceKind.PAGES, siglum).id, siglum): extent for siglum, extent in paged.items()}
    sigla = {own[:2]: own.siglum for own in others}
    collated |= {own[:2]: own.extent for own in others if own.extent}
    for key in sorted(counts.keys() | collated):
        yield Report(*key, book, counts[key], collated.get(key), sigla.get(key, ""))


def _changed_verses(old: Extents, new: Extents, references: Mapping[str, Reference]) -> Iterator[int]:
    """The verses in which some witness's silence has come to mean something else."""
    for key in old.keys() | new:
        was, now = old.get(key), new.get(key)
        if was and now and was.transcribed == now.transcribed and was.is_own == now.is_own:
            yield from was.lacks.keys() ^ now.lacks.keys()
        else:
            yield from references.get(key[1], ())
