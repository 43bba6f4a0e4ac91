"""Loading the apparatus of any source but Kennicott. `api.apparatus.load` is the way in."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from rek_graph import files
from rek_graph.api import upkeep
from rek_graph.apparatus.anchor.book import Anchored
from rek_graph.apparatus.collations import Notation, delete_collations, replace_collations
from rek_graph.apparatus.common.lines import is_common, read_common
from rek_graph.apparatus.kennicott.tei import tags_his_notation
from rek_graph.apparatus.p5.document import TeiEdition, read_p5
from rek_graph.apparatus.units.unit import Unit, together
from rek_graph.edition.catalogue.reports import read_reports
from rek_graph.edition.catalogue.storage import store_catalogue
from rek_graph.edition.collations import SourceBook, read_collations
from rek_graph.edition.dropping import check_kept
from rek_graph.edition.names import find_source, folded, read_joins
from rek_graph.edition.readings.lemmas import Entry, EntryState
from rek_graph.edition.readings.storage import read_entries
from rek_graph.edition.reference.storage import loaded_books, require_text
from rek_graph.edition.sources import KENNICOTT, Silence, apparatus_name
from rek_graph.edition.witness import Description
from rek_graph.errors import InputError, RekError
from rek_graph.model.books import BOOK_NUMBER, book_id
from rek_graph.model.text import Book
from rek_graph.pages.formats.reading import holds_pages
from rek_graph.store.graph import Graph, Reader, Transaction
from rek_graph.xmlfiles import is_xml, read_xml

FEWEST_TO_JUDGE = 10
"""With so many entries, one that mostly fits no word is refused as another book's."""

log = logging.getLogger(__name__)


class Brought(NamedTuple):
    """A collation, with the text and the descriptions of witnesses that its files have."""

    collation: SourceBook
    entries: Sequence[Entry | Unit]
    text: Book | None = None
    catalogue: Sequence[Description] = ()


def read(
    reader: Reader, paths: files.Paths, suffixes: Collection[str], book: str | None, source: str | None
) -> tuple[list[Path], list[Brought]]:
    """The files that are in Kennicott's notation, and what the others have."""
    his, found = [], files.find(paths, suffixes)
    editions: dict[tuple[str, str], list[tuple[Notation, TeiEdition]]] = defaultdict(list)
    for path in found:
        if holds_pages(path) or not (own := _edition(path, book, source)):
            his.append(path)
            continue
        if source == KENNICOTT:
            raise InputError(path, "this is not Kennicott's notation; give its source another name")
        # Printed apparatus comes in a file for each book, and TEI in one for each edition.
        alone = own[0] is Notation.TEI or len(found) == 1
        name = source or apparatus_name(
            re.sub(r"\W+", "-", path.stem if alone else path.resolve().parent.name).strip("-_")[:60]
        )
        if name == KENNICOTT:
            raise InputError(path, "this is not Kennicott's notation; name its source with --source")
        for one in own[1].books:
            editions[find_source(reader, name) or name, one].append(own)
    return his, [_brought(*key, own) for key, own in editions.items()]


def store(
    graph: Graph, brought: Sequence[Brought], silence: str | None, replace: bool
) -> dict[tuple[str, str], Anchored]:
    """Store each in place of what its source has in its book. A source keeps what was once stated of its silence."""
    brought = sorted(brought, key=lambda own: (BOOK_NUMBER[own.collation.book], own.collation.source))
    if len({own.collation[:2] for own in brought}) < len(brought):
        raise RekError("one source has one notation in a book; load these files under different names")
    if needed := {own.collation.book for own in brought} - {own.text.id for own in brought if own.text}:
        require_text(graph, sorted(needed))
    for own in () if replace else brought:
        source, book = own.collation[:2]
        old = read_entries(graph, [book], source).get(book, ())
        check_kept(f"entries of {source} in {book}", (one.verse for one in old), (one.verse for one in own.entries))
    results: dict[tuple[str, str], Anchored] = {}

    def write(transaction: Transaction, parts: Sequence[Brought]) -> None:
        for own in parts:
            source, book = own.collation[:2]
            stated = [one.silence for one in read_collations(transaction, source=source) if one.silence]
            collation = own.collation._replace(silence=str(silence or own.collation.silence or next(iter(stated), "")))
            if own.text and _takes_its_text(transaction, own.text, source, replace):
                delete_collations(transaction, source=source, book=book)
                upkeep.replace_books(transaction, [own.text], True)
            results[source, book] = _checked(replace_collations(transaction, [collation])[book], book)
            joins = read_joins(transaction)
            store_catalogue(transaction, (one for one in own.catalogue if folded(one.siglum) not in joins))
        upkeep.readings_changed(transaction, list(dict.fromkeys(own.collation.book for own in parts)))

    if brought:
        graph.write_each(brought, write)
        _tell_of_silence(graph, brought, silence)
    return results


def _edition(path: Path, book: str | None, source: str | None) -> tuple[Notation, TeiEdition] | None:
    if is_xml(path):
        root = read_xml(path)
        return (
            None if tags_his_notation(root, source in (None, KENNICOTT)) else (Notation.TEI, read_p5(path, root, book))
        )
    if is_common(lines := files.read_lines(path)):
        return Notation.COMMON, TeiEdition(read_common(path, lines, book and book_id(book)))
    return None


def _brought(source: str, book: str, editions: Sequence[tuple[Notation, TeiEdition]]) -> Brought:
    apparatus = together([edition.books[book] for _, edition in editions])
    texts = sorted(
        (text for _, edition in editions for text in edition.texts if text.id == book), key=lambda own: min(own.verses)
    )
    verses = dict(sorted((at, tokens) for text in texts for at, tokens in text.verses.items()))
    if len(verses) < sum(len(text.verses) for text in texts):
        raise RekError(
            f"{' and '.join(text.file for text in texts)} have the same verses of {book}; load them one by one"
        )
    silence = Silence.AGREEMENT.value if all(edition.full for _, edition in editions) else ""
    catalogue = {one._replace(siglum=f"{source}:{one.siglum}") for _, edition in editions for one in edition.witnesses}
    collation = SourceBook(source, book, editions[0][0].value, silence, apparatus.to_json())
    return Brought(
        collation, apparatus.units, texts[0]._replace(verses=verses) if texts else None, sorted(catalogue, key=str)
    )


def _takes_its_text(reader: Reader, text: Book, source: str, replace: bool) -> bool:
    """A book that has another text keeps it, and the entries are carried over to that."""
    loaded = loaded_books(reader).get(text.id)
    is_own = (
        loaded and loaded.edition == text.edition and reader.select("Collation", ["id"], source=source, book=text.id)
    )
    if loaded and not (is_own or replace):
        log.info("%s keeps its text from %s; --replace takes that of %s", text.id, loaded.edition, text.file)
    return bool(not loaded or is_own or replace)


def _checked(anchored: Anchored, book: str) -> Anchored:
    misfits = [lemma for lemma in anchored.lemmas if lemma.state is EntryState.UNANCHORED]
    if len(anchored.lemmas) >= FEWEST_TO_JUDGE and 2 * len(misfits) > len(anchored.lemmas):
        advice = "load the text that it belongs to, or name the right book with --book"
        raise InputError(misfits[0].file, f"most entries fit no word of {book}; {advice}", misfits[0].line)
    return anchored


def _tell_of_silence(reader: Reader, brought: Sequence[Brought], stated: str | None) -> None:
    reports = read_reports(reader, books=sorted({own.collation.book for own in brought}))
    for source in () if stated else sorted({own.collation.source for own in brought}):
        if collated := sorted({own.siglum for own in reports if own.source == source and own.extent}):
            named = ", ".join(collated) if len(collated) <= 10 else f"{len(collated)} witnesses"
            log.info("The silence of %s is taken as agreement for %s; --silence changes that.", source, named)
        else:
            log.info(
                "The silence of %s is taken to mean nothing; for a full collation, add --silence agreement.", source
            )
