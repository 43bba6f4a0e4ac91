"""Gathering from the graph what TEI documents are written from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rek_graph.apparatus.rulings import Entries
from rek_graph.edition.catalogue.reports import read_reports
from rek_graph.edition.catalogue.storage import read_catalogue
from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.reference.rulings import Words
from rek_graph.edition.reference.storage import read_passage, require_text
from rek_graph.edition.review.decisions import Action, Decision
from rek_graph.edition.review.storage import decisions_in_force
from rek_graph.edition.review.topics import Rules, located
from rek_graph.edition.selection import Selection, choose
from rek_graph.edition.sources import SourceKind, source_named, source_of_entry
from rek_graph.edition.testimony.record_storage import read_record
from rek_graph.edition.testimony.storage import read_tradition
from rek_graph.entities.mention_storage import read_mentions
from rek_graph.errors import RekError
from rek_graph.model.passage import Passage, parse_passage
from rek_graph.model.positions import book_of, chapter_and_verse
from rek_graph.pages.witness_texts import Paged, read_texts
from rek_graph.progress import track
from rek_graph.publish.critical.sieve import Sieve, is_selective
from rek_graph.publish.critical.text import editors_choices, printed_text
from rek_graph.publish.tei.edition import EditedBook, edition_document
from rek_graph.publish.tei.facsimile import Facsimile
from rek_graph.publish.tei.header import Sources
from rek_graph.publish.tei.mentions import References
from rek_graph.publish.tei.witness import witness_document
from rek_graph.store.graph import Reader
from rek_graph.study.chapters import read_remarks


class Document(NamedTuple):
    """A witness's TEI, in pieces that need no database. `stale` counts the lines that were left out as outdated."""

    witness: str
    books: int
    verses: int
    stale: int
    pieces: Iterator[str]


def witness_documents(
    reader: Reader,
    sigla: Sequence[str],
    passage: Passage | None,
    assume_complete: bool,
    engine: str | None,
    source: str | None = None,
) -> Iterator[Document]:
    """A document for each of these witnesses of which something is known. The graph is read at the call."""
    sources = read_sources(reader, passage, source)
    texts = read_texts(reader, sigla, list(sources), assume_complete, engine, source=source)
    catalogue = read_catalogue(reader, sigla)
    remarks = read_remarks(reader, texts.tradition.changes.values(), passage)
    mentions = read_mentions(reader, list(sources))
    facsimiles = {siglum: _read_facsimile(reader, siglum, paged) for siglum, paged in texts.paged.items()}

    def documents() -> Iterator[Document]:
        for siglum in sigla:
            counts = {
                book: count for book in texts.books_of(siglum) if (count := len(book.order(Hand.PRESENT, passage)))
            }
            if not counts:
                continue
            own = {book.base.book: sources[book.base.book] for book in counts}
            facsimile = facsimiles.get(siglum) or Facsimile((), (), {})
            references = References([mention for mention in mentions if book_of(mention.sentence) in own])
            pieces = witness_document(
                catalogue[siglum],
                list(counts),
                list(own.values()),
                facsimile,
                references,
                passage,
                assume_complete,
                remarks,
            )
            stale = texts.paged[siglum].stale if siglum in texts.paged else 0
            yield Document(siglum, len(counts), sum(counts.values()), stale, pieces)

    return documents()


def edition_pieces(
    reader: Reader,
    passage: Passage | None,
    selection: Selection,
    assume_complete: bool,
    title: str = "",
    edited: bool = False,
) -> Iterator[str]:
    """The edition, whose text is the editor's if it is `edited`.

    It reads the graph a book at a time as it goes, so that memory does not grow with the books.
    """
    chosen = choose(reader, selection)
    source = chosen.selection.source or None
    sources = [own for own in read_sources(reader, passage, source).values() if own.apparatus or own.transcriptions]
    if not sources:
        raise RekError(
            f"no apparatus{f' of {passage.book}' if passage else ''} is loaded; run `rek load apparatus` first"
        )
    books = [own.book for own in sources]
    reports = (own for own in read_reports(reader) if source in (None, own.source))
    cited = {own.witness for own in reports if own.book in books or (assume_complete and own.citations)}
    sigla = [siglum for siglum in chosen.witnesses if siglum in cited]
    if not sigla:
        raise RekError(f"none of the chosen witnesses is cited in {passage.book if passage else 'any book'}")

    def read_book(book: str) -> EditedBook:
        tradition, whole = read_tradition(reader, sigla, [book], assume_complete, source), parse_passage(book)
        witnesses = [own for siglum in sigla for own in tradition.books_of(siglum)]
        choices = editors_choices(reader, passage or whole) if edited else []
        text = printed_text(read_passage(reader, whole), choices) if edited else {}
        sieve = Sieve(chosen, read_record(reader, passage or whole).testimonies) if is_selective(chosen) else None
        return EditedBook(witnesses, choices, text, sieve, read_remarks(reader, tradition.changes.values(), passage))

    witnesses = list(read_catalogue(reader, sigla).values())
    selected = chosen.selection.describe() if selection.narrows or is_selective(chosen) else ""
    return edition_document(
        witnesses,
        map(read_book, track(books, "Writing")),
        sources,
        chosen.hand,
        passage,
        assume_complete,
        title,
        selected,
    )


def read_sources(reader: Reader, passage: Passage | None, only: str | None) -> dict[str, Sources]:
    """The files behind the passage's book, or behind each book. `only` is the one source that counts."""
    loaded = require_text(reader, [passage.book] if passage else [])
    books = [passage.book] if passage else list(loaded)
    files = defaultdict(list)
    for book, source, file in sorted(map(tuple, reader.traverse("lemma-sources", books=books))):
        if only in (None, source):
            files[book].append((source_named(source), file))
    words, entries = Words(reader), Entries(reader)

    def revised(book: str) -> list[str]:
        found = _departures(entries, book, passage)
        return list(dict.fromkeys(at for at, _, item in found if only in (None, source_of_entry(item))))

    return {
        book: Sources(
            book,
            loaded[book].edition,
            loaded[book].file,
            [file for source, file in files[book] if source.kind is SourceKind.APPARATUS],
            [(source.name, file) for source, file in files[book] if source.kind is SourceKind.TRANSCRIPTION],
            [f"{at} {one.value or 'nothing'} for {one.about}" for at, one, _ in _departures(words, book, passage)],
            revised(book),
        )
        for book in books
    }


def _departures(rules: Rules, book: str, passage: Passage | None) -> Iterator[tuple[str, Decision, str]]:
    """The decisions that make a book's text or apparatus differ from its file, each between its verse and its item."""
    found = located(rules, decisions_in_force(rules.reader, rules.topic, [book]))
    for one, target in sorted(found, key=lambda pair: pair[0].verse):
        if target.fits and one.action in (Action.CORRECT, Action.REJECT) and (not passage or passage.holds(one.verse)):
            yield "{}:{}".format(*chapter_and_verse(one.verse)), one, "".join(target.items[:1])


def _read_facsimile(reader: Reader, siglum: str, paged: Paged) -> Facsimile:
    # These are slow to import, and most witnesses have no pages.
    from rek_graph.pages.boxes.storage import read_boxes
    from rek_graph.pages.storage import read_pages

    if not paged.lines:
        return Facsimile((), (), {})
    return Facsimile(read_pages(reader, siglum, paged.engine), paged.lines, read_boxes(reader, siglum, paged.engine))
