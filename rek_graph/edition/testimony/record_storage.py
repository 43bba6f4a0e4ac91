"""Testimonies and marks in the graph."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby

from rek_graph.edition.readings.lemmas import Hand, Kind
from rek_graph.edition.sources import KENNICOTT, SUPPLIED, is_supplied
from rek_graph.edition.testimony.record import Mark, Record, Testimony
from rek_graph.edition.witness import Evidence
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of, token_id, verse_id, verse_of
from rek_graph.store.engine import Properties, Reader, Row, Transaction

_kind, _hand, _evidence = cache(Kind), cache(Hand), cache(Evidence)  # calling an enum is slow


def read_record(reader: Reader, passage: Passage) -> Record:
    """The testimonies and marks that touch a passage."""
    return _record(*(reader.traverse(name, **passage._asdict()) for name in ("testimonies", "marks")))


def read_testimonies(reader: Reader, passage: Passage) -> list[Testimony]:
    """The testimonies alone."""
    return _record(reader.traverse("testimonies", **passage._asdict()), ()).testimonies


def read_whole_record(reader: Reader, books: Sequence[str]) -> Record:
    """Those of whole books, which is much quicker than a book at a time."""
    return _record(
        reader.select("Testimony", Testimony._fields, book=books), reader.select("Mark", Mark._fields, book=books)
    )


def _record(of_testimonies: Iterable[Row], of_marks: Iterable[Row]) -> Record:
    testimonies = [
        Testimony(start, stop, text, _kind(kind), _hand(hand), _evidence(evidence), *rest)
        for start, stop, text, kind, hand, evidence, *rest in of_testimonies
    ]
    marks = [Mark(at, _hand(hand), _evidence(evidence), witnesses) for at, hand, evidence, witnesses in of_marks]
    return Record(sorted(testimonies), sorted(marks))


def replace_records(transaction: Transaction, records: Iterable[Record], **where: Sequence[str]) -> None:
    """Put these in place of all that is stored for some books or verses."""
    marks: list[Mark] = []

    def testimonies() -> Iterator[Testimony]:
        for record in records:
            marks.extend(record.marks)
            yield from record.testimonies

    transaction.replace("Testimony", _testimony_rows(testimonies()), **where)
    transaction.replace("Mark", map(_mark_row, marks), **where)


def count_lost_words(reader: Reader, books: Sequence[str]) -> Counter[tuple[str, str]]:
    """By siglum and book, the words that are lost in both hands, as in the gaps of a transcription."""
    lost = reader.select("Mark", ["book", "witnesses"], book=books, evidence=str(Evidence.UNKNOWN), hand=str(Hand.BOTH))
    return Counter((siglum, book) for book, witnesses in lost for siglum in witnesses)


def _testimony_rows(testimonies: Iterable[Testimony]) -> Iterator[Properties]:
    for verse, of_verse in groupby(testimonies, lambda testimony: verse_of(testimony.start)):
        book, name, number = book_of(verse), verse_id(verse), 0
        alike, support = list(of_verse), dict[tuple[int, int, str], int]()
        for own in alike:
            support[own[:3]] = support.get(own[:3], 0) + len(own.witnesses)
        variants = {variant: verse * STEP + at for at, variant in enumerate(support)}
        for start, stop, text, kind, hand, evidence, collated, replaces, reading, witnesses, sources in alike:
            for apart, sigla in ((False, witnesses),) if SUPPLIED.isdisjoint(witnesses) else _by_supply(witnesses):
                number += 1
                yield {
                    "id": f"{name}/{number}",
                    "book": book,
                    "verse_id": name,
                    "start": start,
                    "stop": stop,
                    "replaces": replaces,
                    "text": text,
                    "kind": str(kind),
                    "hand": str(hand),
                    "evidence": str(evidence),
                    "collated": collated,
                    "supplied": apart,
                    "variant": variants[start, stop, text],
                    "support": support[start, stop, text],
                    "lemma": reading.rpartition(".")[0],
                    "reading": reading,
                    "witnesses": sigla,
                    "sources": sources or [KENNICOTT],
                }


def _by_supply(witnesses: Sequence[str]) -> list[tuple[bool, Sequence[str]]]:
    return [(apart, list(own)) for apart, own in groupby(sorted(witnesses, key=is_supplied), is_supplied)]


def _mark_row(mark: Mark) -> Properties:
    at, hand, evidence, witnesses = mark
    return {
        "id": f"{token_id(at)}/{hand}/{evidence}",
        "book": book_of(at),
        "verse_id": verse_id(at),
        "position": at,
        "hand": str(hand),
        "evidence": str(evidence),
        "witnesses": witnesses,
    }
