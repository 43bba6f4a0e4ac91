"""Collating the stored full transcriptions with the reference text again."""

from collections.abc import Mapping, Sequence

from rek_graph.edition.readings.lemmas import Lemma
from rek_graph.edition.readings.writing import delete_lemmas, store_lemmas
from rek_graph.edition.reference.storage import read_references
from rek_graph.edition.sources import transcription_of
from rek_graph.model.text import Reference
from rek_graph.store.engine import Transaction
from rek_graph.study.transcriptions.placing import PlacedText, place
from rek_graph.study.transcriptions.readings import derive_lemmas, lost_passages
from rek_graph.study.transcriptions.storage import declare_extent, read_transcriptions
from rek_graph.study.transcriptions.transcription import Transcription


def recollate(transaction: Transaction, books: Sequence[str]) -> None:
    """Replace the lemmas that these books have from transcriptions."""
    if not (stored := read_transcriptions(transaction, books)):
        return
    references = read_references(transaction, {own.book for found in stored.values() for own in found})
    for witness, found in stored.items():
        delete_lemmas(transaction, books, transcription_of(witness))
        placed = {own: place(own, references[own.book]) for own in found if own.book in references}
        derive(transaction, witness, placed, references)


def derive(
    transaction: Transaction,
    witness: str,
    placed: Mapping[Transcription, PlacedText],
    references: Mapping[str, Reference],
) -> list[Lemma]:
    """Store a witness's lemmas and declare its extent."""
    lemmas = [
        lemma
        for own, placing in placed.items()
        for lemma in derive_lemmas(witness, own.file, placing, references[own.book])
    ]
    store_lemmas(transaction, lemmas)
    lacunae = {own.book: lost_passages(placing) for own, placing in placed.items()}
    declare_extent(transaction, witness, lacunae)
    return lemmas
