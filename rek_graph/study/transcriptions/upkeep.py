"""Adding and removing a witness's full transcription, and collating it again when the reference text changes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rek_graph.edition.catalogue.reports import cited_by_apparatus
from rek_graph.edition.readings.classifying import Classifier
from rek_graph.edition.readings.lemmas import VARIANTS, Lemma
from rek_graph.edition.readings.writing import delete_lemmas, pack, replace_lemmas
from rek_graph.edition.reference.storage import read_references, require_text
from rek_graph.edition.sources import is_supplied, transcription_of
from rek_graph.errors import RekError
from rek_graph.model.positions import verse_id
from rek_graph.model.sigla import siglum_order
from rek_graph.model.text import Reference
from rek_graph.store.graph import Transaction
from rek_graph.study.transcriptions.placing import PlacedText, checked_placing, place
from rek_graph.study.transcriptions.readings import derive_lemmas, is_lost, lost_passages
from rek_graph.study.transcriptions.storage import (
    declare_extent,
    store_transcriptions,
    stored_transcriptions,
    transcribed_books,
)
from rek_graph.study.transcriptions.transcription import Transcription

KENNICOTTS_WITNESSES = 694


class AddedBook(NamedTuple):
    """What the graph has gained. `unknown` lists the passages that the transcription does not reach."""

    witness: str
    book: str
    verses: int
    words: int
    readings: int
    unknown: list[str]


def add(transaction: Transaction, witness: str, found: Sequence[Transcription], replace: bool) -> list[AddedBook]:
    """Store the transcriptions, one a book, with their lemmas."""
    books = [own.book for own in found]
    require_text(transaction, books)
    numbered = 0 < siglum_order(witness)[1] <= KENNICOTTS_WITNESSES
    if numbered or is_supplied(witness) or cited_by_apparatus(transaction, [witness]):
        raise RekError(f"{witness} is a siglum of Kennicott's apparatus; choose another, such as {witness}-full")
    references = read_references(transaction, books)
    placed = {own: checked_placing(own, references[own.book]) for own in found}
    for old in () if replace else stored_transcriptions(transaction, books).get(witness, ()):
        _check_nothing_goes(witness, old, place(old, references[old.book]), placed[found[books.index(old.book)]])
    store_transcriptions(transaction, witness, found)
    lemmas = _derive(transaction, witness, placed, references)
    return [
        AddedBook(
            witness,
            own.book,
            sum(not is_lost(shares) for shares in placing.verses.values()),
            sum(not word.lost for shares in placing.verses.values() for share in shares for word in share or ()),
            sum(lemma.readings[0].kind in VARIANTS for lemma in lemmas[own.book]),
            lost_passages(placing),
        )
        for own, placing in placed.items()
    ]


def remove(transaction: Transaction, witness: str, book: str | None) -> list[str]:
    """Remove the transcription of one book or of all, with its lemmas. Gives the books."""
    books = transcribed_books(transaction, witness)
    if not books:
        raise RekError(f"{witness} has no transcription from `rek collate --as-witness`")
    if book and book not in books:
        raise RekError(f"{witness} has no transcription of {book}, only of {', '.join(books)}")
    books = [book] if book else books
    delete_lemmas(transaction, books, transcription_of(witness))
    transaction.delete("Transcription", witness=witness, book=books)
    declare_extent(transaction, witness, {}, books)
    return books


def _check_nothing_goes(witness: str, old: Transcription, before: PlacedText, after: PlacedText) -> None:
    if going := [at for at, shares in before.verses.items() if not is_lost(shares) and is_lost(after.verses[at])]:
        raise RekError(
            f"{witness} has {len(going):,} verses from {old.file} that this file lacks, first {verse_id(going[0])}; "
            "put the whole book in one file, or give --replace"
        )


def recollate(transaction: Transaction, books: Sequence[str]) -> None:
    """Replace the lemmas that these books have from transcriptions."""
    if not (stored := stored_transcriptions(transaction, books)):
        return
    references = read_references(transaction, {own.book for found in stored.values() for own in found})
    for witness, found in stored.items():
        if gone := [own.book for own in found if own.book not in references]:
            delete_lemmas(transaction, gone, transcription_of(witness))
        if placed := {own: place(own, references[own.book]) for own in found if own.book in references}:
            _derive(transaction, witness, placed, references)


def _derive(
    transaction: Transaction,
    witness: str,
    placed: Mapping[Transcription, PlacedText],
    references: Mapping[str, Reference],
) -> dict[str, list[Lemma]]:
    """Store a witness's lemmas of each book and declare its extent."""
    lemmas = {own.book: derive_lemmas(witness, own.file, placed[own], references[own.book]) for own in placed}
    packed = {book: pack(own, (), Classifier(transaction, book)) for book, own in lemmas.items()}
    replace_lemmas(transaction, packed, source=transcription_of(witness))
    declare_extent(transaction, witness, {own.book: lost_passages(placing) for own, placing in placed.items()})
    return lemmas
