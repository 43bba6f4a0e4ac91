"""Witnesses' descriptions and extents in the graph."""

from collections.abc import Iterable, Mapping, Sequence

from rek_graph.catalogue.descriptions import TEXT_FIELDS, merge_volumes
from rek_graph.catalogue.extents import Declared
from rek_graph.graph.engine import Reader, Transaction
from rek_graph.model.passage import parse_passage
from rek_graph.model.positions import verse_id
from rek_graph.model.sigla import siglum_order
from rek_graph.model.witness import Description, Extent


def store_catalogue(transaction: Transaction, descriptions: Iterable[Description]) -> None:
    """Describe witnesses, adding those that are new. A witness may come once for each volume.

    A field that the descriptions leave empty keeps its stored value.
    """
    new = merge_volumes(descriptions)
    transaction.ensure("Witness", (description.siglum for description in new))
    stored = read_catalogue(transaction)
    transaction.update("Witness", (_row(description, stored[description.siglum]) for description in new))


def forget_stated_extents(transaction: Transaction, sigla: Iterable[str], fields: Sequence[str]) -> None:
    """Clear what the catalogue said of these witnesses' `books` or `lacunae`."""
    if fields:
        cleared = {f"catalogued_{field}": None for field in fields}
        transaction.update("Witness", ({"id": siglum, **cleared} for siglum in sigla))


def read_catalogue(reader: Reader, sigla: Sequence[str] | None = None) -> dict[str, Description]:
    """The descriptions of these witnesses or of all, in the order of their sigla."""
    fields = ["id", *TEXT_FIELDS, "century", "catalogued_books", "catalogued_lacunae"]
    rows = reader.select("Witness", fields, **({} if sigla is None else {"id": sigla}))
    return {
        siglum: Description._make(
            (
                siglum,
                *(text or "" for text in texts),
                century,
                None if books is None else tuple(books.split()),
                tuple((lacunae or "").split()),
            )
        )
        for siglum, *texts, century, books, lacunae in sorted(rows, key=lambda row: siglum_order(row[0]))
    }


def read_declared(reader: Reader) -> dict[str, Declared]:
    """What catalogues and transcriptions state of witnesses' extents."""
    fields = ["id", "catalogued_books", "catalogued_lacunae", "collated", "lacunae"]
    return {
        siglum: Declared(
            None if books is None else books.split(),
            list(map(parse_passage, (lacunae or "").split())),
            transcribed or (),
            list(map(parse_passage, untranscribed or ())),
        )
        for siglum, books, lacunae, transcribed, untranscribed in reader.select("Witness", fields)
        if books is not None or lacunae or transcribed
    }


def replace_extents(transaction: Transaction, books: Sequence[str], extents: Mapping[tuple[str, str], Extent]) -> None:
    """Put these extents, keyed by siglum and book, in place of the books' stored ones."""
    transaction.unlink("COLLATED_IN", target={"id": books})
    transaction.unlink("LACKS", target={"book": books})
    transaction.link(
        "COLLATED_IN",
        ({"from": siglum, "to": book, "inferred": extent.inferred} for (siglum, book), extent in extents.items()),
    )
    transaction.link(
        "LACKS",
        (
            {"from": siglum, "to": verse_id(verse), "inferred": inferred}
            for (siglum, _), extent in extents.items()
            for verse, inferred in extent.lacks.items()
        ),
    )


def _row(new: Description, old: Description) -> dict[str, object]:
    books = old.collated if new.collated is None else new.collated
    return {
        "id": new.siglum,
        **{field: getattr(new, field) or getattr(old, field) or None for field in TEXT_FIELDS},
        "century": new.century or (None if new.date else old.century),
        "catalogued_books": None if books is None else " ".join(books),
        "catalogued_lacunae": " ".join(new.lacunae or old.lacunae) or None,
    }
