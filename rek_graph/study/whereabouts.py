"""The chapters in which a witness has text."""

from collections import defaultdict
from collections.abc import Mapping

from rek_graph.edition.catalogue.reports import joined_extents, read_reports
from rek_graph.edition.witness import VerseStatus
from rek_graph.model.positions import STEP, book_of, chapter_and_verse
from rek_graph.store.engine import Reader

Whereabouts = Mapping[str, Mapping[int, VerseStatus]]
"""By book and chapter, in order: whether a witness is collated in some verse of it, or only cited."""


def read_whereabouts(reader: Reader, siglum: str) -> Whereabouts:
    """From all its sources, its own pages among them. A chapter of which nothing is known is left out."""
    reports = read_reports(reader, [siglum])
    extents = {book: extent for (_, book), extent in joined_extents(reports).items()}
    known: dict[int, VerseStatus] = {}
    if partial := [own.book for own in reports if own.book not in extents or extents[own.book].lacks]:
        cited = reader.traverse("cited-verses", siglum=siglum, books=["", *partial])
        known = {verse - verse % STEP**2: VerseStatus.CITED for (verse,) in cited}
    for book, verse in reader.select("Verse", ["book", "position"], book=list(extents)) if extents else ():
        if verse not in extents[book].lacks:
            known[verse - verse % STEP**2] = VerseStatus.COLLATED
    found: dict[str, dict[int, VerseStatus]] = defaultdict(dict)
    for at, status in sorted(known.items()):
        found[book_of(at)][chapter_and_verse(at)[0]] = status
    return dict(found)
