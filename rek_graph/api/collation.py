"""Aligning whole texts word by word, and adding a witness from its full transcription."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rek_graph import files
from rek_graph.edition.readings.lemmas import hand_named
from rek_graph.errors import InputError, RekError
from rek_graph.model.books import BOOK_NUMBER, book_id
from rek_graph.model.sigla import siglum
from rek_graph.progress import track
from rek_graph.study.collate import sources, table
from rek_graph.study.collate.page import as_html
from rek_graph.study.collate.records import as_json, as_table
from rek_graph.study.collate.table import Cell, Collation, Section, State
from rek_graph.study.collate.terminal import as_text
from rek_graph.study.collate.words import EXACT, LOST, Comparison, Text, split

# Text files need no database, so what needs one is imported where it is used.
if TYPE_CHECKING:
    from rek_graph.store.graph import Graph, Transaction
    from rek_graph.study.transcriptions.upkeep import AddedBook

__all__ = [
    "Cell", "Collation", "Comparison", "Section", "State", "add_witness", "as_html", "as_json", "as_table", "as_tei",
    "as_text", "collate_files", "collate_parallel", "collate_texts", "collate_witnesses", "remove_transcription",
]  # fmt: skip

REFERENCE = "reference"


def collate_texts(texts: Mapping[str, str], comparison: Comparison = EXACT) -> Collation:
    """Align two or more texts, given by name. `[...]` in a text marks a lacuna."""
    return table.collate(texts, comparison)


def collate_files(paths: files.Paths, comparison: Comparison = EXACT) -> Collation:
    """Align plain text files, or the .txt files of folders. Each is named by its stem."""
    return table.collate(sources.read_text_files(paths), comparison)


def collate_parallel(path: files.StrPath, comparison: Comparison = EXACT, *, header: bool = True) -> Collation:
    """Align each row of a CSV or TSV file that has a column a text. An empty cell is unknown."""
    names, rows = sources.read_parallel(Path(path), header)
    witnesses = table.in_order(names)
    order = [names.index(name) for name in witnesses]
    sections = [
        table.section(label, [split(cells[at], comparison) if cells[at] else LOST for at in order], comparison)
        for label, cells in track(rows, "Collating", len(rows))
    ]
    return Collation(witnesses, sections)


def collate_witnesses(
    graph: "Graph",
    witnesses: Sequence[str],
    passage: str | None = None,
    comparison: Comparison = EXACT,
    *,
    reference: bool = True,
    hand: str = "present",
    assume_complete: bool = False,
    paths: files.Paths = (),
    source: str | None = None,
    every_verse: bool = False,
) -> Collation:
    """Align witnesses of the graph, with a section for each verse of which any is known, or for `every_verse`.

    The reference text comes first, as `reference`, unless it is left out. Each word has its evidence, and what is not
    known of a witness is `State.UNKNOWN`. `paths` are transcriptions to set beside them without being stored.
    With a `source`, only what that says counts.
    """
    from rek_graph.study.collate.witnesses import read_verses

    sigla, named = list(dict.fromkeys(map(siglum, witnesses))), sources.name_files(paths)
    if clashing := {*sigla, *[REFERENCE] * reference} & {*named, *[REFERENCE] * (reference and REFERENCE in sigla)}:
        raise RekError(f"two texts are named {min(clashing)}; rename the file, or leave the reference text out")
    shown = table.in_order([*sigla, *named, *[REFERENCE] * reference])
    if reference:
        shown.sort(key=lambda name: name != REFERENCE)
    verses = graph.read(
        lambda reader: read_verses(
            reader, sigla, named, passage, hand_named(hand), assume_complete, source, every_verse
        )
    )
    table.check_size(sum(len(verse.words) for verse in verses), len(shown))
    sections = []
    for label, words, known, _ in track(verses, "Collating", len(verses)):
        texts = [known.get(name, Text(words) if reference and name == REFERENCE else LOST) for name in shown]
        sections.append(table.section(label, texts, comparison, words))
    return Collation(shown, sections, {verse.id: verse.orders for verse in verses if verse.orders})


def add_witness(
    graph: "Graph", paths: files.Paths, witness: str, book: str | None = None, *, replace: bool = False
) -> list["AddedBook"]:
    """Store a witness's full transcription, one file a book, and derive its readings.

    A new transcription of a book takes the old one's place; if it reaches fewer verses, only with `replace`.
    """
    from rek_graph.api import upkeep
    from rek_graph.study.transcriptions.transcription import SUFFIXES, Transcription, read_transcriptions
    from rek_graph.study.transcriptions.upkeep import add

    name = siglum(witness)
    found: dict[str, Transcription] = {}
    for path in files.find(paths, SUFFIXES):
        for own in read_transcriptions(path, book and book_id(book)):
            if own.book in found:
                raise InputError(path, f"{found[own.book].file} has {own.book} too; put each book in one file")
            found[own.book] = own
    in_order = sorted(found.values(), key=lambda own: BOOK_NUMBER[own.book])

    def work(transaction: "Transaction") -> list["AddedBook"]:
        added = add(transaction, name, in_order, replace)
        upkeep.readings_changed(transaction, [own.book for own in added])
        return added

    return graph.write(work)


def remove_transcription(graph: "Graph", witness: str, book: str | None = None) -> list[str]:
    """Remove what `add_witness` stored, of one book or of all, and give the books. The witness's pages stay."""
    from rek_graph.api import upkeep
    from rek_graph.study.transcriptions.upkeep import remove

    def work(transaction: "Transaction") -> list[str]:
        books = remove(transaction, siglum(witness), book and book_id(book))
        upkeep.readings_changed(transaction, books)
        return books

    return graph.write(work)


def as_tei(collation: Collation) -> Iterator[str]:
    """The collation as a TEI document, by parallel segmentation, in pieces."""
    from rek_graph.publish.tei import collation as segmentation

    return segmentation.as_tei(collation)
