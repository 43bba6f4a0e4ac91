"""Filling in what format 2 stores of witnesses, lemmas and readings."""

from collections import defaultdict
from collections.abc import Sequence

from rek_graph.edition.readings.classifying import settle_kinds
from rek_graph.edition.readings.lemmas import VARIANTS
from rek_graph.edition.sources import KENNICOTT, ensure_sources, transcription_of, witness_row
from rek_graph.edition.upkeep import restate
from rek_graph.edition.witness import Extent
from rek_graph.model.positions import verse_id
from rek_graph.store.graph import Transaction


def describe_sigla(transaction: Transaction) -> None:
    """Give each witness what follows from its siglum."""
    transaction.update("Witness", (witness_row(siglum) for (siglum,) in transaction.select("Witness", ["id"])))


def assign_sources(transaction: Transaction, books: Sequence[str]) -> None:
    """Format 1 knew Kennicott's apparatus, by an empty `origin`, and full transcriptions.

    What has a source already was stored by a migration that was cut short.
    """
    lemmas, readings = (
        [row for source, *row in transaction.select(label, ["source", "id", "origin", *more], book=books) if not source]
        for label, more in (("Lemma", ()), ("Reading", ("start", "kind")))
    )
    sources = {origin: transcription_of(origin) if origin else KENNICOTT for _, origin in lemmas}
    ensure_sources(transaction, sources.values())
    transaction.update("Lemma", ({"id": name, "source": sources[origin]} for name, origin in lemmas))
    transaction.update(
        "Reading",
        (
            {"id": name, "source": sources[origin], "verse_id": verse_id(start), "variant": kind in VARIANTS}
            | {"agrees": False}
            for name, origin, start, kind in readings
        ),
    )


def record_testimony(transaction: Transaction, books: Sequence[str]) -> None:
    """Work out the reports and the testimony, from the extents as they are stored."""
    lacks: dict[tuple[str, str], dict[int, bool]] = defaultdict(dict)
    for siglum, book, inferred, verses in transaction.traverse("stored-lacunae", books=list(books)):
        lacks[siglum, book].update(dict.fromkeys(verses, inferred))
    extents = {
        (siglum, book): Extent(inferred, lacks[siglum, book], book in (transcribed or ()))
        for siglum, book, inferred, transcribed in transaction.traverse("stored-extents", books=list(books))
    }
    settle_kinds(transaction, books)
    restate(transaction, books, given=extents)
