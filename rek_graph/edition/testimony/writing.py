"""Putting testimonies and marks into the graph, and the sources' disputes before a person."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from rek_graph.edition.readings.lemmas import Problem, Trouble, entry_of
from rek_graph.edition.readings.writing import store_problems
from rek_graph.edition.sources import KENNICOTT, SUPPLIED, is_supplied
from rek_graph.edition.testimony.disputes import Dispute
from rek_graph.edition.testimony.record import Mark, Record, Testimony
from rek_graph.model.positions import STEP, book_of, token_id, verse_id, verse_of
from rek_graph.model.sigla import siglum_order
from rek_graph.store.columns import Packed, joined, layout, of_tuples
from rek_graph.store.graph import Reader, Row, Transaction
from rek_graph.store.schema import nodes

CODE = "sources-differ"

_PLACE = ("id", "book", "verse_id")
_TESTIMONY = layout("Testimony", (*_PLACE, *Testimony._fields, "supplied", "variant", "support", "lemma"))
_MARK = layout("Mark", (*_PLACE, *Mark._fields))


def pack_record(record: Record) -> Packed:
    """The rows of its nodes."""
    marks = (
        (f"{token_id(own.position)}/{own.hand}/{own.evidence}", book_of(own.position), verse_id(own.position), *own)
        for own in record.marks
    )
    return {"Testimony": of_tuples(_TESTIMONY, _rows(record.testimonies)), "Mark": of_tuples(_MARK, marks)}


def replace_records(transaction: Transaction, records: Iterable[Packed], within: Sequence[str] | range) -> None:
    """Put these in place of all that is stored for some books, or for the positions of some whole verses."""
    for label, rows in joined([pack_record(Record([], [])), *records]).items():
        transaction.replace(label, rows, **{nodes()[label].placed if isinstance(within, range) else "book": within})


def _rows(testimonies: Iterable[Testimony]) -> Iterator[Row]:
    for verse, of_verse in groupby(testimonies, lambda testimony: verse_of(testimony.start)):
        book, name, number = book_of(verse), verse_id(verse), 0
        alike, support = list(of_verse), dict[tuple[int, int, str], Collection[str]]()
        for own in alike:
            others = support.get(variant := own[:3])
            support[variant] = {*others, *own.witnesses} if others else own.witnesses
        variants = {variant: (verse * STEP + at, len(sigla)) for at, (variant, sigla) in enumerate(support.items())}
        for own in alike:
            rest = *variants[own[:3]], entry_of(own.reading)
            for apart, sigla in ((False, own.witnesses),) if SUPPLIED.isdisjoint(own.witnesses) else _by_supply(own):
                number += 1
                yield f"{name}/{number}", book, name, *own[:-2], sigla, own.sources or [KENNICOTT], apart, *rest


def _by_supply(testimony: Testimony) -> list[tuple[bool, Sequence[str]]]:
    return [(apart, list(own)) for apart, own in groupby(sorted(testimony.witnesses, key=is_supplied), is_supplied)]


def replace_disputes(transaction: Transaction, books: Sequence[str], disputes: Iterable[Dispute]) -> None:
    """Give each disputed entry a problem that says who has what."""
    witnesses: dict[tuple[str, int, int, tuple[tuple[str, str], ...]], set[str]] = defaultdict(set)
    for witness, change, wordings in disputes:
        witnesses[entry_of(change.id), change.start, change.stop, wordings].add(witness)
    problems = []
    for (lemma, start, stop, wordings), sigla in sorted(witnesses.items()):
        said = ", ".join(f"{source} gives {words or 'nothing'}" for source, words in wordings)
        message = f"the sources differ on {', '.join(sorted(sigla, key=siglum_order))}: {said}"
        problems.append(Problem(lemma, Trouble.CONFLICT, False, message, start, stop, code=CODE))
    if has_disputes(transaction, books):
        transaction.delete("Problem", book=list(books), code=CODE)
    store_problems(transaction, problems, "d")


def has_disputes(reader: Reader, books: Sequence[str]) -> bool:
    """Whether any dispute is stored for these books."""
    return bool(reader.select("Problem", ["id"], book=list(books), code=CODE))
