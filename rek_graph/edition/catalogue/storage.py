"""Witnesses' descriptions and extents in the graph."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from rek_graph.edition.catalogue.descriptions import TEXT_FIELDS, merge_volumes
from rek_graph.edition.catalogue.extents import Declared
from rek_graph.edition.catalogue.passages import lacunae_of
from rek_graph.edition.catalogue.reports import joined_extents, read_reports
from rek_graph.edition.names import check_joins
from rek_graph.edition.reference.storage import loaded_books, passage_in, read_references
from rek_graph.edition.sources import ensure_witnesses
from rek_graph.edition.witness import Coverage, Description, Profile
from rek_graph.model.passage import parse_passage
from rek_graph.model.sigla import siglum_order
from rek_graph.store.graph import Reader, Transaction


def store_catalogue(
    transaction: Transaction, descriptions: Iterable[Description], replaced: Collection[tuple[str, str]] = ()
) -> None:
    """Describe witnesses, adding those that are new. A witness may come once for each volume.

    A field that the descriptions leave empty keeps its stored value, unless `replaced` has the siglum with `collated`,
    `lacunae` or `same_as`.
    """
    new = merge_volumes(descriptions)
    ensure_witnesses(transaction, (description.siglum for description in new))
    stored = read_catalogue(transaction)
    transaction.update("Witness", (_row(description, stored[description.siglum], replaced) for description in new))
    check_joins(transaction)


def read_catalogue(reader: Reader, sigla: Sequence[str] | None = None) -> dict[str, Description]:
    """The descriptions of these witnesses or of all, in the order of their sigla."""
    fields = ["id", *TEXT_FIELDS, "century", "catalogued_books", "catalogued_lacunae", "same_as", "details"]
    rows = reader.select("Witness", fields, **({} if sigla is None else {"id": sigla}))
    rows = sorted(rows, key=lambda row: siglum_order(row[0]))
    return {
        siglum: Description(
            siglum,
            **{field: text or "" for field, text in zip(TEXT_FIELDS, texts, strict=True)},
            century=century,
            collated=None if books is None else tuple(books.split()),
            lacunae=tuple((lacunae or "").split()),
            same_as=tuple(same_as or ()),
            details=tuple(detail.partition(": ")[::2] for detail in details or ()),
        )
        for siglum, *texts, century, books, lacunae, same_as, details in rows
    }


def read_profiles(reader: Reader, sigla: Sequence[str] | None = None) -> list[Profile]:
    """These witnesses or all, with their extents."""
    descriptions, books = read_catalogue(reader, sigla), list(loaded_books(reader))
    if not descriptions:
        return []
    reports = read_reports(reader, sigla)
    counts: Counter[tuple[str, str]] = Counter()
    for report in reports:
        counts[report.witness, report.book] += report.citations
    extents = joined_extents(own for own in reports if not (own.extent and own.extent.paged))  # as a catalogue has it
    verses = read_references(reader, {book for (_, book), extent in extents.items() if extent.lacks})
    pages = Counter(siglum for (siglum,) in reader.select("Page", ["witness"], witness=list(descriptions)))

    def coverage(siglum: str, book: str) -> Coverage:
        citations, extent = counts.get((siglum, book), 0), extents.get((siglum, book))
        if extent is None:
            return Coverage(book, citations)
        return Coverage(book, citations, True, extent.inferred, *lacunae_of(extent, list(verses.get(book, ()))))

    return [
        Profile(description, tuple(coverage(siglum, book) for book in books if (siglum, book) in counts), pages[siglum])
        for siglum, description in descriptions.items()
    ]


def read_declared(reader: Reader) -> dict[str, Declared]:
    """What catalogues and transcriptions state of witnesses' extents."""
    fields = ["id", "catalogued_books", "catalogued_lacunae", "collated", "lacunae"]
    return {
        siglum: Declared(
            None if books is None else books.split(),
            [passage_in(reader, lacuna) for lacuna in (lacunae or "").split()],
            transcribed or (),
            list(map(parse_passage, untranscribed or ())),
        )
        for siglum, books, lacunae, transcribed, untranscribed in reader.select("Witness", fields)
        if books is not None or lacunae or transcribed
    }


def unused_witnesses(reader: Reader) -> list[str]:
    """The witnesses that have no citation, page, transcription or description."""
    unlinked = [siglum for (siglum,) in reader.traverse("idle-witnesses")]
    if not unlinked:
        return []
    declared, described = read_declared(reader), read_catalogue(reader, unlinked)
    return [siglum for siglum, own in described.items() if own == Description(siglum) and siglum not in declared]


def _row(new: Description, old: Description, replaced: Collection[tuple[str, str]]) -> dict[str, object]:
    books = new.collated if new.collated is not None or (new.siglum, "collated") in replaced else old.collated
    lacunae = new.lacunae if new.lacunae or (new.siglum, "lacunae") in replaced else old.lacunae
    filled = dict(new.details)
    details = sorted([*new.details, *(one for one in old.details if one[0] not in filled)], key=lambda one: one[0])
    return {
        "id": new.siglum,
        **{field: getattr(new, field) or getattr(old, field) or None for field in TEXT_FIELDS},
        "century": new.century or (None if new.date else old.century),
        "catalogued_books": None if books is None else " ".join(books),
        "catalogued_lacunae": " ".join(lacunae) or None,
        "same_as": list(new.same_as if new.same_as or (new.siglum, "same_as") in replaced else old.same_as),
        "details": list(map(": ".join, details)),
    }
