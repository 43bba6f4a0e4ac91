"""Reading the apparatus from the graph."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from operator import attrgetter
from typing import Any

from rek_graph.edition.readings.lemmas import (
    Certainty,
    Citation,
    Entry,
    EntryState,
    Hand,
    Kind,
    Lemma,
    Place,
    Problem,
    Reading,
    Trouble,
)
from rek_graph.edition.sources import KENNICOTT
from rek_graph.model.positions import STEP, position
from rek_graph.model.sigla import siglum_order
from rek_graph.store.graph import Reader

_LEMMA_FIELDS = [field for field in Lemma._fields if field != "readings"]
_TROUBLE_ORDER = {trouble: rank for rank, trouble in enumerate(Trouble)}


def read_entries(reader: Reader, books: Collection[str], source: str = KENNICOTT) -> dict[str, list[Entry]]:
    """The printed entries of those of these books that have any, in order."""
    entries = defaultdict(list)
    for book, *entry in reader.select("Lemma", ["book", *Entry._fields], book=list(books), source=source):
        entries[book].append(Entry(*entry))
    return {book: sorted(entries[book], key=attrgetter("number")) for book in books if book in entries}


def reversed_entries(reader: Reader, names: list[str]) -> set[str]:
    """Those of these entries that store phrases last word first."""
    return {name for (name,) in reader.select("Lemma", ["id"], id=names, reversed=True)} if names else set()


def read_lemmas(reader: Reader, book: str, start: int | None = None, stop: int | None = None) -> list[Lemma]:
    """A book's lemmas of every source, or those that touch a stretch of it, in printed order."""
    stretch = {"book": book, "start": start or position(book), "stop": stop or position(book, STEP)}
    citations = defaultdict(list)
    for reading, *citation in reader.traverse("lemma-citations", **stretch):
        citations[reading].append(_citation(*citation))
    readings = defaultdict(list)
    for lemma, name, first, last, kind, text, printed, *rest in reader.traverse("lemma-readings", **stretch):
        cited = tuple(sorted(citations[name], key=_citation_order))
        readings[lemma].append(Reading(name, first, last, Kind(kind), text, printed, cited, *rest))
    lemmas = []
    for row in reader.traverse("lemmas", **stretch):
        fields: dict[str, Any] = dict(zip(_LEMMA_FIELDS, row, strict=True))
        own = sorted(readings[fields["id"]], key=lambda reading: (len(reading.id), reading.id))
        fields.update(state=EntryState(fields["state"]), readings=tuple(own))
        lemmas.append(Lemma(**fields))
    return sorted(lemmas, key=lambda lemma: (lemma.source, lemma.number, lemma.id))


@cache
def _citation(siglum: str, hand: str, certainty: str, place: str) -> Citation:
    return Citation(siglum, Hand(hand), Certainty(certainty), Place(place))


@cache
def _citation_order(citation: Citation) -> tuple[object, ...]:
    return siglum_order(citation.siglum), citation


def read_problems(reader: Reader, books: Collection[str] | None = None) -> list[Problem]:
    """The problems of these books or of all: blocking first and repaired last, then by trouble and by place."""
    where = {} if books is None else {"book": list(books)}
    problems = (
        Problem(name.rpartition("!")[0], Trouble(trouble), *rest)
        for name, trouble, *rest in reader.select("Problem", ["id", *Problem._fields[1:]], **where)
    )
    return sorted(
        problems,
        key=lambda found: (not found.blocking, found.repaired, _TROUBLE_ORDER[found.trouble], found.start, found),
    )
