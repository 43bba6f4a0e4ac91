"""The apparatus in the graph."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from operator import attrgetter

from rek_graph.graph import schema
from rek_graph.graph.engine import Reader, Transaction
from rek_graph.model.apparatus import (
    Certainty,
    Citation,
    Entry,
    Hand,
    Kind,
    Lemma,
    Place,
    Problem,
    Reading,
    State,
    Trouble,
)
from rek_graph.model.positions import STEP, book_of, position, verse_id, verse_of
from rek_graph.model.sigla import siglum_order

_LEMMA_FIELDS = [field for field in Lemma._fields if field != "readings"]
_TROUBLE_ORDER = {trouble: rank for rank, trouble in enumerate(Trouble)}


def store_lemmas(transaction: Transaction, lemmas: Sequence[Lemma], problems: Iterable[Problem] = ()) -> None:
    """Add lemmas whose ids are new, with their readings, citations and problems, and any witness that is missing."""
    readings = [(lemma, reading) for lemma in lemmas for reading in lemma.readings]
    transaction.ensure("Witness", {citation.siglum for _, reading in readings for citation in reading.citations})
    transaction.create("Lemma", map(_lemma_row, lemmas))
    transaction.create("Reading", (_reading_row(*pair) for pair in readings))
    in_text = (lemma for lemma in lemmas if lemma.stop > lemma.start)
    transaction.link("HAS_LEMMA", ({"from": verse_id(lemma.verse), "to": lemma.id} for lemma in in_text))
    transaction.link("COVERS", _coverage(transaction, lemmas))
    transaction.link("HAS_READING", ({"from": lemma.id, "to": reading.id} for lemma, reading in readings))
    transaction.link(
        "ATTESTS",
        (
            {"from": siglum, "to": reading.id, "hand": hand, "certainty": certainty, "place": place}
            for _, reading in readings
            for siglum, hand, certainty, place in map(_plain, reading.citations)
        ),
    )
    store_problems(transaction, problems)


@cache
def _plain(citation: Citation) -> tuple[str, ...]:
    return tuple(map(str, citation))


def _lemma_row(lemma: Lemma) -> dict[str, object]:
    row = lemma._asdict() | {"book": book_of(lemma.verse), "state": lemma.state.value}
    del row["readings"]
    return row


def _reading_row(lemma: Lemma, reading: Reading) -> dict[str, object]:
    row = reading._asdict() | {"book": book_of(lemma.verse), "origin": lemma.origin, "kind": reading.kind.value}
    row["replaces"] = reading.replaces or lemma.text
    del row["citations"]
    return row


def _coverage(reader: Reader, lemmas: Sequence[Lemma]) -> Iterator[dict[str, str]]:
    placed = [lemma for lemma in lemmas if lemma.state is State.ANCHORED]
    crossing = {book_of(lemma.start) for lemma in placed if verse_of(lemma.start) != verse_of(lemma.stop)}
    lengths = dict(map(tuple, reader.select("Verse", ["position", "words"], book=crossing))) if crossing else {}
    name = cache(verse_id)
    for lemma in placed:
        last = verse_of(lemma.stop)
        for verse in range(verse_of(lemma.start), lemma.stop, STEP):
            end = lemma.stop - verse if verse == last else lengths.get(verse, 0) + 1
            for number in range(max(lemma.start - verse, 1), end):
                yield {"from": lemma.id, "to": f"{name(verse)}.{number}"}


def store_problems(transaction: Transaction, problems: Iterable[Problem]) -> None:
    """Add the problems of stored lemmas that have none yet."""
    rows, links = [], []
    for name, problem in _named(problems):
        row = problem._asdict() | {"id": name, "book": book_of(problem.start), "trouble": problem.trouble.value}
        links.append({"from": row.pop("lemma"), "to": name})
        rows.append(row)
    transaction.create("Problem", rows)
    transaction.link("HAS_PROBLEM", links)


def _named(problems: Iterable[Problem]) -> Iterator[tuple[str, Problem]]:
    counts: Counter[str] = Counter()
    for problem in problems:
        counts[problem.lemma] += 1
        yield f"{problem.lemma}!{counts[problem.lemma]}", problem


def delete_lemmas(transaction: Transaction, books: Sequence[str], origin: str = "") -> None:
    """Remove these books' lemmas of one origin, with their readings, citations and problems."""
    if not origin:
        transaction.delete("Problem", book=books)
    transaction.delete("Reading", book=books, origin=origin)
    transaction.delete("Lemma", book=books, origin=origin)


def revise_lemmas(transaction: Transaction, pairs: Sequence[tuple[Lemma, Lemma]], problems: Sequence[Problem]) -> None:
    """Turn stored lemmas of one book into new ones with the same ids, and give them these problems alone."""
    moved = [(old, new) for old, new in pairs if _relationships(old) != _relationships(new)]
    kept = [(old, new) for old, new in pairs if _relationships(old) == _relationships(new)]
    names = {new.id for _, new in pairs}
    stored = [found for found in read_problems(transaction, [book_of(pairs[0][0].verse)]) if found.lemma in names]
    rewritten = {new.id for _, new in moved} | {found.lemma for found in set(stored) ^ set(problems)}
    if gone := [name for name, found in _named(stored) if found.lemma in rewritten]:
        transaction.delete("Problem", id=gone)
    if moved:
        transaction.delete("Reading", id=[reading.id for old, _ in moved for reading in old.readings])
        transaction.delete("Lemma", id=[old.id for old, _ in moved])
        store_lemmas(transaction, [new for _, new in moved])
    transaction.update("Lemma", (_lemma_row(new) for old, new in kept if _lemma_row(old) != _lemma_row(new)))
    transaction.update(
        "Reading",
        (
            _reading_row(new, reading)
            for old, new in kept
            for former, reading in zip(old.readings, new.readings, strict=True)
            if _reading_row(old, former) != _reading_row(new, reading)
        ),
    )
    store_problems(transaction, (found for found in problems if found.lemma in rewritten))


def _relationships(lemma: Lemma) -> tuple[object, ...]:
    """All that decides a lemma's relationships."""
    covered = lemma.state is State.ANCHORED, lemma.start, lemma.stop, lemma.text.count(" ")
    return covered, [(own.start, own.stop, set(own.citations)) for own in lemma.readings]


def has_entries(reader: Reader, books: Sequence[str]) -> bool:
    """Whether any of these books has a printed apparatus."""
    return bool(reader.select("Lemma", ["id"], book=books, origin="", number=1))


def idle_witnesses(reader: Reader) -> set[str]:
    """The witnesses that have neither a relationship nor a description."""
    idle = [siglum for (siglum,) in reader.traverse("idle-witnesses")]
    rows = reader.select("Witness", list(schema.nodes()["Witness"].properties), id=idle)
    return {siglum for siglum, *described in rows if not any(described)}


def read_entries(reader: Reader, books: Collection[str]) -> dict[str, list[Entry]]:
    """The printed entries of those of these books that have any, in order."""
    entries = defaultdict(list)
    for book, *entry in reader.select("Lemma", ["book", *Entry._fields], book=list(books), origin=""):
        entries[book].append(Entry(*entry))
    return {book: sorted(entries[book], key=attrgetter("number")) for book in books if book in entries}


def read_lemmas(reader: Reader, book: str, start: int | None = None, stop: int | None = None) -> list[Lemma]:
    """A book's lemmas of every origin, or those that touch a stretch of it, in printed order."""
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
        fields = dict(zip(_LEMMA_FIELDS, row, strict=True))
        own = sorted(readings[fields["id"]], key=lambda reading: (len(reading.id), reading.id))
        lemmas.append(Lemma(**fields | {"state": State(fields["state"]), "readings": tuple(own)}))
    return sorted(lemmas, key=lambda lemma: (lemma.origin, lemma.number, lemma.id))


@cache
def _citation(siglum: str, hand: str, certainty: str, place: str) -> Citation:
    return Citation(siglum, Hand(hand), Certainty(certainty), Place(place))


@cache
def _citation_order(citation: Citation) -> tuple[object, ...]:
    return siglum_order(citation.siglum), citation


def read_problems(reader: Reader, books: Collection[str] | None = None) -> list[Problem]:
    """The problems of these books or of all: the blocking ones first, then by trouble and by place."""
    where = {} if books is None else {"book": list(books)}
    problems = (
        Problem(name.rpartition("!")[0], Trouble(trouble), *rest)
        for name, trouble, *rest in reader.select("Problem", ["id", *Problem._fields[1:]], **where)
    )
    return sorted(problems, key=lambda found: (not found.blocking, _TROUBLE_ORDER[found.trouble], found.start, found))
