"""Each apparatus but Kennicott's, book by book: its notation, its content and what its silence means."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rek_graph.edition.catalogue.extents import Declared
from rek_graph.edition.catalogue.reports import Report
from rek_graph.edition.witness import Extent
from rek_graph.model.text import Reference
from rek_graph.store.graph import Reader, Transaction


class SourceBook(NamedTuple):
    """One source in one book. `silence` is as a user stated it, or empty. The `content` is its notation's business."""

    source: str
    book: str
    notation: str
    silence: str = ""
    content: str = ""


class Mentioned(NamedTuple):
    """What a source calls a witness, whether it has collated it, and the extent that it has in that case."""

    siglum: str
    collated: bool
    extent: Extent


def read_collations(reader: Reader, **where: object) -> list[SourceBook]:
    """Those of some `source` or `book`, or all."""
    return sorted(map(SourceBook._make, reader.select("Collation", SourceBook._fields, **where)))


def store_collation(transaction: Transaction, collation: SourceBook, witnesses: Mapping[str, Mentioned]) -> None:
    """Put it in place of the stored one."""
    standings = {
        witness: [siglum, collated, extent.inferred, sorted(extent.lacks.items())]
        for witness, (siglum, collated, extent) in sorted(witnesses.items())
    }
    name = f"{collation.source}/{collation.book}"
    row = {"id": name, **collation._asdict(), "witnesses": json.dumps(standings, ensure_ascii=False)}
    transaction.replace("Collation", [row], id=name)


def collated_reports(
    reader: Reader, references: Mapping[str, Reference], declared: Mapping[str, Declared]
) -> Iterator[Report]:
    """What these books' collations report, without the counts of their citations.

    A catalogue's lacunae hold for every source. Its collated books hold for the source whose siglum its row has.
    """
    for source, book, stored in reader.select("Collation", ["source", "book", "witnesses"], book=list(references)):
        for witness, (siglum, collated, inferred, lacks) in json.loads(stored).items():
            stated = declared.get(witness, Declared())
            if stated.books is not None and witness.startswith(f"{source}:"):
                collated, inferred = book in stated.books, False
            lost = {verse: False for own in stated.lacunae for verse in references[book] if own.holds(verse)}
            yield Report(source, witness, book, 0, Extent(inferred, dict(lacks) | lost) if collated else None, siglum)
