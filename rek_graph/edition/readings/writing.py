"""Putting lemmas into the graph, with their readings, citations and problems."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, count, groupby
from typing import Any

import numpy as np
import pyarrow as pa

from rek_graph.edition.readings.classifying import Classifier
from rek_graph.edition.readings.lemmas import VARIANTS, Citation, EntryState, Kind, Lemma, Problem, Reading
from rek_graph.edition.sources import KENNICOTT, ensure_sources, ensure_witnesses, source_of_entry
from rek_graph.model.positions import book_of, position_of, verse_id, verse_of
from rek_graph.store.columns import Packed, by_field, distinct, joined, links, of_columns, values
from rek_graph.store.graph import Reader, Transaction

_verse_id = cache(verse_id)


def pack(lemmas: Sequence[Lemma], problems: Iterable[Problem], classifier: Classifier) -> Packed:
    """The rows of some lemmas of one book, whose readings get their final kinds here."""
    placed = [lemma for lemma in lemmas if lemma.stop > lemma.start]
    own = by_field(Lemma._fields, lemmas, "readings")
    own |= {"book": [classifier.book] * len(lemmas), "origin": [lemma.origin for lemma in lemmas]}
    return {
        "Lemma": of_columns("Lemma", own),
        "HAS_LEMMA": links([_verse_id(lemma.verse) for lemma in placed], [lemma.id for lemma in placed]),
        "COVERS": _coverage(placed, classifier.tokens),
        **_readings(lemmas, classifier),
        **_problems(problems),
    }


def _coverage(lemmas: Sequence[Lemma], tokens: pa.Table) -> pa.Table:
    tokens = tokens.select(["position", "id"]).sort_by("position")
    positions, sources, covered = values(tokens["position"]), list[str](), list[int]()
    for lemma in lemmas:
        if lemma.state is EntryState.ANCHORED:
            covered += (words := range(bisect_left(positions, lemma.start), bisect_left(positions, lemma.stop)))
            sources += [lemma.id] * len(words)
    return links(sources, tokens["id"].take(pa.array(covered, pa.int64())))


def _readings(lemmas: Sequence[Lemma], classifier: Classifier) -> Packed:
    readings = [reading for lemma in lemmas for reading in lemma.readings]
    theirs = [lemma for lemma in lemmas for _ in lemma.readings]
    own = by_field(Reading._fields, readings, "citations")
    own["replaces"] = [words or lemma.text for words, lemma in zip(own["replaces"], theirs, strict=True)]
    own["kind"] = list(map(classifier.kind, own["start"], own["stop"], own["replaces"], own["text"], own["kind"]))
    own |= {
        "book": [classifier.book] * len(readings),
        "source": [lemma.source for lemma in theirs],
        "origin": [lemma.origin for lemma in theirs],
        "verse_id": [_verse_id(verse_of(start)) for start in own["start"]],
        "variant": [kind in VARIANTS for kind in own["kind"]],
        "agrees": [
            one.printed == one.text and one.kind is Kind.NOTE and lemma.state is EntryState.ANCHORED
            for one, lemma in zip(readings, theirs, strict=True)
        ],
    }
    return {
        "Reading": (table := of_columns("Reading", own)),
        "HAS_READING": links([lemma.id for lemma in theirs], table["id"]),
        "ATTESTS": _citations([one.citations for one in readings], table["id"]),
    }


def _citations(cited: Sequence[Sequence[Citation]], readings: "pa.ChunkedArray[Any]") -> pa.Table:
    """A book has some 50,000 citations but few different ones, so each of those is made a row only once."""
    numbers: dict[Citation, int] = defaultdict(count().__next__)
    taken = np.fromiter(map(numbers.__getitem__, chain.from_iterable(cited)), np.int64)
    rows = of_columns("ATTESTS", by_field(["from", *Citation._fields[1:]], list(numbers))).take(taken)
    return rows.append_column(
        "to", readings.take(np.repeat(np.arange(len(cited)), np.fromiter(map(len, cited), np.int64)))
    )


def _problems(problems: Iterable[Problem], series: str = "") -> Packed:
    found, counts, names = list(problems), Counter[str](), []
    for problem in found:
        counts[problem.lemma] += 1
        names.append(f"{problem.lemma}!{series}{counts[problem.lemma]}")
    own = by_field(Problem._fields, found, "lemma") | {"id": names, "book": [book_of(one.start) for one in found]}
    return {"Problem": of_columns("Problem", own), "HAS_PROBLEM": links([one.lemma for one in found], names)}


def store_lemmas(transaction: Transaction, lemmas: Sequence[Lemma], problems: Iterable[Problem] = ()) -> None:
    """Add lemmas whose ids are new, with their readings, citations and problems, and any witness that is missing."""
    for book, own in groupby(sorted(lemmas, key=lambda lemma: lemma.verse), lambda lemma: book_of(lemma.verse)):
        packed = pack(list(own), (), Classifier(transaction, book))
        _ensure_ends(transaction, packed)
        transaction.add(packed)
    store_problems(transaction, problems)


def store_problems(transaction: Transaction, problems: Iterable[Problem], series: str = "") -> None:
    """Add the problems of stored lemmas that have none yet in this series of ids."""
    transaction.add(_problems(problems, series))


def _ensure_ends(transaction: Transaction, packed: Packed) -> None:
    ensure_sources(transaction, distinct(packed["Lemma"], "source"))
    ensure_witnesses(transaction, distinct(packed["ATTESTS"], "from"))


def replace_lemmas(
    transaction: Transaction, books: Mapping[str, Packed], only: Collection[str] = (), source: str = KENNICOTT
) -> set[int] | None:
    """Put lemmas in place of all that a source has in their books, or `only` of those with some ids.

    What is the same stays. Gives the verses under which something differs, or None if they are too many to name.
    """
    packed = joined(list(books.values()))
    _ensure_ends(transaction, packed)
    lemmas: dict[str, Any] = {"book": list(books), "source": source}
    readings = lemmas
    if only:
        lemmas = lemmas | {"id": set(only)}
        stored = transaction.columns("HAS_READING", ["to"], a=lemmas)
        readings = readings | {"id": distinct(stored, "to") | distinct(packed["Reading"], "id")}
    problems = _problems_of(transaction, list(books), source, only, values(packed["Problem"]["id"]))
    if not transaction.columns("Lemma", ["id"], n=lemmas).num_rows:  # then nothing is there to compare
        transaction.delete("Problem", **problems)
        transaction.add(packed)
        return None
    changes = [
        transaction.replace("Problem", packed["Problem"], **problems),
        transaction.replace("Reading", packed["Reading"], **readings),
        transaction.replace("Lemma", packed["Lemma"], **lemmas),
        transaction.relink("HAS_LEMMA", packed["HAS_LEMMA"], target=lemmas),
        transaction.relink("COVERS", packed["COVERS"], source=lemmas),
        transaction.relink("HAS_READING", packed["HAS_READING"], target=readings),
        transaction.relink("HAS_PROBLEM", packed["HAS_PROBLEM"], target=problems),
        transaction.relink("ATTESTS", packed["ATTESTS"], target=readings),
    ]
    if None in changes:
        return None
    return {verse_of(position_of(re.split("[#!]", name)[0])) for names in changes for name in names or ()}


def _problems_of(
    reader: Reader, books: Sequence[str], source: str, only: Collection[str] = (), new: Iterable[str] = ()
) -> dict[str, Any]:
    """What matches the problems of a source or `only` of some lemmas, since a problem's id alone names those."""
    stored = {name for (name,) in reader.select("Problem", ["id"], book=books)}
    own = {name for name in stored if (name.rpartition("!")[0] in only if only else source_of_entry(name) == source)}
    return {"book": books} | ({} if own == stored else {"id": own.union(new)})


def delete_lemmas(transaction: Transaction, books: Sequence[str], source: str = KENNICOTT) -> None:
    """Remove these books' lemmas of one source, with their readings, citations and problems."""
    transaction.delete("Problem", **_problems_of(transaction, books, source))
    transaction.delete("Reading", book=books, source=source)
    transaction.delete("Lemma", book=books, source=source)
