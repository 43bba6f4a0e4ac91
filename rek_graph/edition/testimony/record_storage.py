"""Reading testimonies and marks from the graph."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from rek_graph.edition.readings.lemmas import Hand, Kind
from rek_graph.edition.testimony.record import Mark, Record, Testimony
from rek_graph.edition.witness import Evidence
from rek_graph.model.passage import Passage
from rek_graph.store.graph import Reader, Row

_kind, _hand, _evidence = cache(Kind), cache(Hand), cache(Evidence)  # calling an enum is slow


def read_record(reader: Reader, passage: Passage) -> Record:
    """The testimonies and marks that touch a passage."""
    return _record(*(reader.traverse(name, **passage._asdict()) for name in ("testimonies", "marks")))


def read_testimonies(reader: Reader, passage: Passage) -> list[Testimony]:
    """The testimonies alone."""
    return _record(reader.traverse("testimonies", **passage._asdict()), ()).testimonies


def _record(of_testimonies: Iterable[Row], of_marks: Iterable[Row]) -> Record:
    testimonies = [
        Testimony(start, stop, text, _kind(kind), _hand(hand), _evidence(evidence), *rest)
        for start, stop, text, kind, hand, evidence, *rest in of_testimonies
    ]
    marks = [Mark(at, _hand(hand), _evidence(evidence), witnesses) for at, hand, evidence, witnesses in of_marks]
    return Record(sorted(testimonies), sorted(marks))


def count_lost_words(reader: Reader, books: Sequence[str]) -> Counter[tuple[str, str]]:
    """By siglum and book, the words that are lost in both hands, as in the gaps of a transcription."""
    lost = reader.select("Mark", ["book", "witnesses"], book=books, evidence=str(Evidence.UNKNOWN), hand=str(Hand.BOTH))
    return Counter((siglum, book) for book, witnesses in lost for siglum in witnesses)
