"""What each source reports of each witness in each book, and the extents that follow from all of them together."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.edition.sources import SourceKind, ensure_sources, source_named
from rek_graph.edition.witness import COMPLETE, Extent
from rek_graph.model.positions import verse_of
from rek_graph.store.graph import Properties, Reader, Transaction


class Report(NamedTuple):
    """A source cites a witness so often in a book. With an `extent`, its silence there means agreement.

    `siglum` is what the source calls the witness, if not by its id.
    """

    source: str
    witness: str
    book: str
    citations: int
    extent: Extent | None
    siglum: str = ""

    @property
    def from_apparatus(self) -> bool:
        """Whether the source is an apparatus, and not the witness's own."""
        return source_named(self.source).kind is SourceKind.APPARATUS


def read_reports(
    reader: Reader, sigla: Sequence[str] | None = None, books: Sequence[str] | None = None
) -> list[Report]:
    """The reports of these witnesses or of all, in these books or in all, in no particular order."""
    if sigla == [] or books == []:
        return []
    wanted = {"sigla": ["", *(sigla or ())], "books": ["", *(books or ())]}
    reports = []
    for source, witness, book, citations, collated, inferred, stated, guessed, runs, siglum in reader.traverse(
        "reports", every_witness=sigla is None, every_book=books is None, **wanted
    ):
        lacks = dict.fromkeys(guessed or (), True) | dict.fromkeys(stated or (), False)
        transcribed = source_named(source).kind is SourceKind.TRANSCRIPTION
        extent = Extent(inferred, lacks, transcribed, _bits(runs or ())) if collated else None
        reports.append(Report(source, witness, book, citations, extent, "" if siglum == witness else siglum))
    return reports


def read_extents(reader: Reader, sigla: Sequence[str], books: Sequence[str]) -> dict[tuple[str, str], Extent]:
    """Where silence means agreement, by siglum and book."""
    return joined_extents(read_reports(reader, sigla, books))


def joined_extents(reports: Iterable[Report]) -> dict[tuple[str, str], Extent]:
    """A witness is collated wherever one of its sources has collated it."""
    extents: dict[tuple[str, str], Extent] = {}
    for _, witness, book, _, own, _ in sorted(reports, key=lambda one: bool(one.extent and one.extent.paged)):
        if own and own.paged:
            extents[witness, book] = with_pages(extents.get((witness, book)), own)
        elif own and (other := extents.setdefault((witness, book), own)) is not own:
            lacks = {
                verse: inferred or other.lacks[verse] for verse, inferred in own.lacks.items() if verse in other.lacks
            }
            extents[witness, book] = Extent(
                own.inferred or other.inferred, lacks, own.transcribed and other.transcribed
            )
    return extents


def with_pages(extent: Extent | None, pages: Extent) -> Extent:
    """An extent together with the verses that stand on the witness's pages."""
    if extent is None:
        return pages
    lacks = {verse: inferred for verse, inferred in extent.lacks.items() if verse not in pages.paged}
    return extent._replace(lacks=lacks, paged=pages.paged, apart=extent)


def books_with_apparatus(reader: Reader, books: Sequence[str]) -> set[str]:
    """Those of these books in which an apparatus cites some witness."""
    return {book for book, _ in reader.traverse("books-with-apparatus", books=["", *books])}


def cited_by_apparatus(reader: Reader, sigla: Sequence[str]) -> set[str]:
    """Those of these witnesses that an apparatus cites somewhere."""
    return {own.witness for own in read_reports(reader, sigla) if own.citations and own.from_apparatus}


def assumed_extents(
    reader: Reader, sigla: Sequence[str], books: Sequence[str], source: str | None = None
) -> dict[tuple[str, str], Extent]:
    """What `--assume-complete` gives the witnesses that an apparatus cites: the whole of each book that it covers."""
    covered = reader.traverse("books-with-apparatus", books=["", *books])
    citing = {own[:2] for own in read_reports(reader, sigla) if own.citations and source in (None, own.source)}
    keys = [(witness, book) for name, witness in sorted(citing) for book, other in covered if other == name]
    paged = {key: extent for key, extent in read_extents(reader, sigla, books).items() if extent.paged and not source}
    return {key: with_pages(COMPLETE, paged[key]) if key in paged else COMPLETE for key in keys}


def replace_reports(transaction: Transaction, stored: Sequence[Report], reports: Sequence[Report]) -> None:
    """Put these in place of all that are `stored` for their books, unless they are the same."""
    if {own[:3]: own for own in stored} == {own[:3]: own for own in reports}:
        return
    ensure_sources(transaction, {own.source for own in reports})
    if stored:
        transaction.unlink("REPORTS", book=sorted({own.book for own in stored}))
    transaction.link("REPORTS", map(_report_row, reports))


def _report_row(report: Report) -> Properties:
    lacks = sorted(report.extent.lacks.items()) if report.extent else []
    return {
        "from": report.source,
        "to": report.witness,
        "siglum": report.siglum or report.witness,
        "book": report.book,
        "citations": report.citations,
        "collated": report.extent is not None,
        "inferred": report.extent is not None and report.extent.inferred,
        "lacks": [verse for verse, inferred in lacks if not inferred],
        "inferred_lacks": [verse for verse, inferred in lacks if inferred],
        "paged": list(_runs(report.extent.paged)) if report.extent else [],
    }


def _runs(paged: Mapping[int, int]) -> Iterator[int]:
    for verse, bits in sorted(paged.items()):
        edges = bits ^ bits << 1
        while edges:
            yield verse + (edges & -edges).bit_length()
            edges &= edges - 1


def _bits(runs: Sequence[int]) -> dict[int, int]:
    paged: dict[int, int] = {}
    for start, stop in zip(runs[::2], runs[1::2], strict=True):
        verse = verse_of(start)
        paged[verse] = paged.get(verse, 0) | (1 << stop - verse - 1) - (1 << start - verse - 1)
    return paged
