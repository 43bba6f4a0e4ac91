"""Full transcriptions in the graph."""

from collections.abc import Mapping, Sequence

from rek_graph.edition.sources import ensure_witnesses
from rek_graph.model.books import BOOK_NUMBER
from rek_graph.model.passage import parse_passage
from rek_graph.store.graph import Reader, Transaction
from rek_graph.study.transcriptions.transcription import Transcription


def store_transcriptions(transaction: Transaction, witness: str, transcriptions: Sequence[Transcription]) -> None:
    """Put these in place of the witness's transcriptions of the same books."""
    ensure_witnesses(transaction, [witness])
    transaction.delete("Transcription", witness=witness, book=[book for book, *_ in transcriptions])
    rows = ({"id": f"{witness}/{found.book}", "witness": witness, **found._asdict()} for found in transcriptions)
    transaction.create("Transcription", rows)


def stored_transcriptions(reader: Reader, books: Sequence[str]) -> dict[str, list[Transcription]]:
    """Each witness's transcriptions of these books."""
    found: dict[str, list[Transcription]] = {}
    rows = reader.select("Transcription", ["witness", *Transcription._fields], book=books)
    for witness, *fields in sorted(map(tuple, rows)):
        found.setdefault(witness, []).append(Transcription(*fields))
    return found


def transcribed_books(reader: Reader, witness: str) -> list[str]:
    """The books of which a witness has a transcription, in order."""
    return sorted(
        (book for (book,) in reader.select("Transcription", ["book"], witness=witness)), key=BOOK_NUMBER.__getitem__
    )


def declare_extent(
    transaction: Transaction, witness: str, lacunae: Mapping[str, Sequence[str]], gone: Sequence[str] = ()
) -> None:
    """Declare the witness collated in these books but for these passages, and no longer in those that are `gone`."""
    ((books, passages),) = transaction.select("Witness", ["collated", "lacunae"], id=witness)
    elsewhere = [passage for passage in passages or () if parse_passage(passage).book not in (*lacunae, *gone)]
    collated = sorted({*(books or ()), *lacunae}.difference(gone))
    lacking = sorted([*elsewhere, *(passage for own in lacunae.values() for passage in own)])
    transaction.update("Witness", [{"id": witness, "collated": collated, "lacunae": lacking}])
