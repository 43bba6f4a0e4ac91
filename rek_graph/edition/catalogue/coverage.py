"""The joined extents as queries need them: COLLATED_IN, LACKS, and how many witnesses each verse and book has."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence

from rek_graph.edition.sources import is_supplied
from rek_graph.edition.witness import Evidence, Extents
from rek_graph.model.positions import verse_id
from rek_graph.model.text import Reference
from rek_graph.store.graph import Transaction


def replace_coverage(
    transaction: Transaction,
    references: Mapping[str, Reference],
    extents: Extents,
    lost: Mapping[tuple[str, str], int],
    cited: Container[int],
) -> None:
    """Store the extents of these books.

    `lost` counts a witness's lost words in the verses of a book that it has. `cited` has the verses with a citation.
    """
    books = list(references)
    words = {book: sum(map(len, reference.values())) for book, reference in references.items()}
    collations = (
        {
            "from": siglum,
            "to": book,
            "inferred": own.inferred,
            "evidence": str(Evidence.ATTESTED if own.is_own else Evidence.SILENT),
            "words": words[book] - sum(len(references[book][at]) for at in own.lacks) - lost.get((siglum, book), 0),
            "unknown_verses": len(own.lacks),
        }
        for (siglum, book), own in extents.items()
    )
    transaction.relink("COLLATED_IN", collations, target={"id": books})
    lacunae = (
        {"from": siglum, "to": verse_id(verse), "inferred": inferred}
        for (siglum, _), extent in extents.items()
        for verse, inferred in extent.lacks.items()
    )
    transaction.relink("LACKS", lacunae, target={"book": books})
    _count_witnesses(transaction, books, extents, cited)


def _count_witnesses(transaction: Transaction, books: Sequence[str], extents: Extents, cited: Container[int]) -> None:
    collated = Counter((book, is_supplied(siglum)) for siglum, book in extents)
    lacking = Counter((at, is_supplied(siglum)) for (siglum, _), extent in extents.items() for at in extent.lacks)
    stored = transaction.select("Book", ["id", "witnesses"], id=books)
    transaction.update(
        "Book",
        ({"id": book, "witnesses": collated[book, False]} for book, had in stored if had != collated[book, False]),
    )
    rows, fields = [], ("witnesses", "supplied", "known")
    for name, book, at, *had in transaction.select("Verse", ["id", "book", "position", *fields], book=books):
        counts = [collated[book, apart] - lacking[at, apart] for apart in (False, True)]
        if had != (values := [*counts, any(counts) or at in cited]):
            rows.append({"id": name, **dict(zip(fields, values, strict=True))})
    transaction.update("Verse", rows)
