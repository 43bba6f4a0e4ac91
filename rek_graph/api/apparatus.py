"""Loading an apparatus, and reading its entries and their problems."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rek_graph import files
from rek_graph.api import upkeep
from rek_graph.api.upkeep import replace_books
from rek_graph.apparatus import upkeep as anchors
from rek_graph.apparatus.anchor.entries import number_entries
from rek_graph.apparatus.collations import of_entries
from rek_graph.apparatus.kennicott.lines import read_transcription
from rek_graph.apparatus.kennicott.tei import read_tei
from rek_graph.apparatus.printed.edition import read_pages
from rek_graph.apparatus.printed.storage import replace_printed
from rek_graph.apparatus.source import ApparatusFile
from rek_graph.edition.catalogue.storage import store_catalogue
from rek_graph.edition.dropping import check_entries_kept
from rek_graph.edition.names import find_source
from rek_graph.edition.readings import storage as apparatus
from rek_graph.edition.readings.lemmas import Lemma, Problem
from rek_graph.edition.readings.writing import delete_lemmas
from rek_graph.edition.reference import storage as text
from rek_graph.edition.reference.upkeep import check_editions
from rek_graph.edition.sources import KENNICOTT, Silence, apparatus_name
from rek_graph.edition.spreading import are_worth_workers, in_bulk, warm_up
from rek_graph.errors import InputError, RekError
from rek_graph.model.books import BOOK_NUMBER, book_id, book_in_file_name
from rek_graph.model.positions import book_of
from rek_graph.model.text import Book, Reference
from rek_graph.pages.formats.reading import holds_pages
from rek_graph.progress import track
from rek_graph.store.graph import Graph, Transaction
from rek_graph.xmlfiles import is_xml, read_xml

_SUFFIXES = (".txt", ".xml")
_BYTES_FOR_WORKERS = 10**6


class LoadedApparatus(NamedTuple):
    """What was stored of one book.

    A `blocked` entry is not wholly applied; a `suspect` one is, but needs a person; a `repaired` one needs nobody.
    """

    book: str
    entries: int
    readings: int
    citations: int
    witnesses: int
    blocked: int
    suspect: int
    phrases: str
    repaired: int
    source: str = KENNICOTT


def load(
    graph: Graph,
    paths: files.Paths,
    book: str | None = None,
    *,
    reverse: bool | None = None,
    replace: bool = False,
    source: str | None = None,
    silence: str | None = None,
) -> list[LoadedApparatus]:
    """Load the apparatus in these files or folders, in place of what its source has in the same books.

    `book` overrides the files' names. `reverse` says whether phrases are stored last word first, which is otherwise
    detected. `replace` lets an edition's own reference text displace another, and a load drop many entries.
    `silence` is `agreement` for a full collation and `nothing` for a selective one.
    """
    from rek_graph.api import collations

    source = source and (find_source(graph, apparatus_name(source)) or apparatus_name(source))
    if silence not in (None, *Silence):
        raise RekError(f"unknown meaning of silence {silence!r}; choose agreement or nothing")
    found, brought = collations.read(graph, paths, _SUFFIXES, book, source)
    if found and silence and source in (None, KENNICOTT):
        raise RekError("Kennicott's silence is judged for each witness; a catalogue's `collated` column states it")
    loaded, book = [], book_id(book) if book and found else None
    if found and source and source != KENNICOTT:
        for name, own in _by_book([part for path in found for part in _read(path, book)], book).items():
            entries = number_entries(name, own, _references(graph, [name], {}, True)[name], reverse)
            brought.append(collations.Brought(of_entries(source, name, entries), entries))
    elif found:
        loaded = _load_kennicott(graph, found, book, reverse, replace)
    stored = collations.store(graph, brought, silence, replace)
    return [*loaded, *(LoadedApparatus(name, *anchored.tally(), own) for (own, name), anchored in stored.items())]


def _load_kennicott(
    graph: Graph, found: Sequence[Path], book: str | None, reverse: bool | None, replace: bool
) -> list[LoadedApparatus]:
    pages = list(filter(holds_pages, found))
    if are_worth_workers(len(found) > 1 and sum(path.stat().st_size for path in found) >= _BYTES_FOR_WORKERS):
        warm_up(anchors.__name__, "pyarrow.acero")
    edition = read_pages(graph, pages, book)
    others = [source for path in track(found, "Reading") if path not in pages for source in _read(path, book)]
    sources = _by_book([*edition.sources, *others], book)
    texts = {name: source.text for name, own in sources.items() for source in own if source.text}
    references = _references(graph, sources, texts, replace)
    loaded: dict[str, LoadedApparatus] = {}

    def store(transaction: Transaction, books: Sequence[str]) -> None:
        if brought := [texts[name] for name in books if name in texts]:
            delete_lemmas(transaction, [own.id for own in brought])
            replace_books(transaction, brought, replace)
        if catalogue := [volume for name in books for source in sources[name] for volume in source.catalogue]:
            store_catalogue(transaction, dict.fromkeys(catalogue))
        text.require_text(transaction, books)
        tallies, fresh, verses = anchors.replace_entries(transaction, {name: entries[name] for name in books}, begun)
        loaded.update({name: LoadedApparatus(name, *tally) for name, tally in tallies.items()})
        replace_printed(transaction, books, edition.texts)
        if brought or catalogue or edition.texts or verses is None:
            upkeep.readings_changed(transaction, books, None, fresh)
        elif verses:
            changed = set(map(book_of, verses))
            upkeep.readings_changed(transaction, [book for book in books if book in changed], verses, fresh)

    with in_bulk():
        entries = {name: number_entries(name, own, references.pop(name), reverse) for name, own in sources.items()}
        if not replace:
            check_entries_kept(apparatus.read_entries(graph, entries), entries)
    with anchors.anchoring_ahead(graph, {name: own for name, own in entries.items() if name not in texts}) as begun:
        graph.write_each(list(entries), store)
    return list(loaded.values())


def lemmas(graph: Graph, passage: str) -> list[Lemma]:
    """The entries that touch a passage, with their readings and citations, in printed order."""
    return graph.read(lambda reader: apparatus.read_lemmas(reader, *text.passage_in(reader, passage)))


def problems(graph: Graph, passage: str | None = None) -> list[Problem]:
    """What is wrong with the entries of a passage or of all: the blocking problems first, and the repaired last."""
    if passage is None:
        return apparatus.read_problems(graph)
    wanted = text.passage_in(graph, passage)
    found = apparatus.read_problems(graph, [wanted.book])
    return [problem for problem in found if problem.start < wanted.stop and problem.stop > wanted.start]


def _read(path: Path, book: str | None) -> list[ApparatusFile]:
    if is_xml(path):
        return read_tei(path, read_xml(path), book)
    return read_transcription(path)


def _references(graph: Graph, books: Collection[str], texts: Mapping[str, Book], replace: bool) -> dict[str, Reference]:
    """Each book's words: those of the edition that brings its own, or else the loaded ones."""
    if not replace:
        check_editions(graph, list(texts.values()))
    if others := [book for book in books if book not in texts]:
        text.require_text(graph, others)
    return text.read_references(graph, others) | {
        book: {verse: [token.text for token in tokens] for verse, tokens in own.verses.items()}
        for book, own in texts.items()
    }


def _by_book(sources: Sequence[ApparatusFile], given: str | None) -> dict[str, list[ApparatusFile]]:
    books = defaultdict(list)
    for source in sources:
        if not (book := given or source.book or book_in_file_name(source.path)):
            raise InputError(source.path, "neither the file nor its name says which book it is; add --book")
        books[book].append(source)
    return {book: books[book] for book in sorted(books, key=BOOK_NUMBER.__getitem__)}
