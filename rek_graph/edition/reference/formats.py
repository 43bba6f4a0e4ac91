"""Choosing the reader for a file of the reference text."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from rek_graph import spreadsheets
from rek_graph.edition.reference.lines import read_verse_lines
from rek_graph.edition.reference.osis import read_osis
from rek_graph.edition.reference.uxlc import read_uxlc
from rek_graph.edition.reference.verses import FoundVerse, alphabet_for, gather
from rek_graph.edition.reference.words import tokens_of
from rek_graph.edition.reference.writing import PackedBook, pack_book
from rek_graph.edition.spreading import spread
from rek_graph.errors import InputError
from rek_graph.model.text import Book
from rek_graph.progress import track
from rek_graph.xmlfiles import local_name, read_xml

XML = (".xml", ".osis")
SUFFIXES = (*XML, ".txt", ".utf8_txt", ".json", *spreadsheets.SUFFIXES)
BYTES_FOR_WORKERS = 8 * 10**6
_XML_READERS = {"osis": read_osis, "Tanach": read_uxlc}


def read_packed(
    paths: Sequence[Path], book: str | None, edition: str | None
) -> Iterable[tuple[Path, list[PackedBook]]]:
    """The books of each file, ready to be stored, perhaps as those of another `edition`."""
    long = len(paths) > 1 and sum(path.stat().st_size for path in paths) >= BYTES_FOR_WORKERS
    packed = spread(partial(_packed, book, edition), paths, long)
    return zip(paths, track(packed, "Reading", len(paths)), strict=True)


def _packed(book: str | None, edition: str | None, path: Path) -> list[PackedBook]:
    return [pack_book(own._replace(edition=edition or own.edition)) for own in read_text(path, book)]


def read_text(path: Path, book: str | None = None) -> list[Book]:
    """The books in a file. `book` is the OSIS id for verse lines that name none."""
    if path.suffix.lower() not in XML:
        edition, verses = read_verse_lines(path, book)
        found = (
            FoundVerse(*one[:3], tokens_of(one.text, alphabet_for(one.book), path, one.line), one.line)
            for one in verses
        )
        return gather(path, edition, found)
    root = read_xml(path)
    if reader := _XML_READERS.get(local_name(root)):
        return reader(path, root)
    advice = "give TEI to `rek load apparatus`" if local_name(root) == "TEI" else "expected OSIS or UXLC"
    raise InputError(path, f"<{local_name(root)}> is not a reference text; {advice}", root.sourceline)
