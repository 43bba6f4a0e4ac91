"""Witnesses' texts, by traversal from each witness to the readings that it attests."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from rek_graph.edition.catalogue.reports import assumed_extents, joined_extents, read_reports
from rek_graph.edition.names import reported_by, witness_named
from rek_graph.edition.readings.lemmas import Certainty, Hand, Kind, Place
from rek_graph.edition.reference.corrections import contested_words
from rek_graph.edition.reference.storage import passage_in, read_references, require_text
from rek_graph.edition.testimony.book import Base, WitnessBook
from rek_graph.edition.testimony.changes import Change, Cited, Doubt
from rek_graph.edition.testimony.dispute_storage import read_shared, weighed
from rek_graph.edition.witness import Extents
from rek_graph.errors import RekError
from rek_graph.model.passage import Passage
from rek_graph.model.positions import END, STEP, book_of, chapter_and_verse, span_of_books, verse_id, verse_of
from rek_graph.model.sigla import Layer, layer_of, siglum_order
from rek_graph.store.graph import Reader, Row

REACH = 60
"""In verses. No entry spans more, so a decision changes nothing further off, except through other entries."""

_KINDS, _HANDS = {kind.value: kind for kind in Kind}, {hand.value: hand for hand in Hand}
_CERTAINTIES, _PLACES = {sure.value: sure for sure in Certainty}, {place.value: place for place in Place}
_PLACE = itemgetter(0, 1, 2)


class Tradition(NamedTuple):
    """What the graph holds of some witnesses. `changes` and `extents` are keyed by siglum and book."""

    bases: Mapping[str, Base]
    changes: Mapping[tuple[str, str], Sequence[Change]]
    extents: Extents

    def books_of(self, siglum: str) -> Iterator[WitnessBook]:
        """The books in which something is known of a witness, in order."""
        known = (book for book in self.bases if (siglum, book) in self.changes or (siglum, book) in self.extents)
        return (self.book(siglum, book) for book in known)

    def book(self, siglum: str, book: str) -> WitnessBook:
        """A witness in one of the `bases`, even if nothing is known of it there."""
        key = siglum, book
        return WitnessBook(siglum, self.bases[book], self.changes.get(key, ()), self.extents.get(key))


def all_sigla(reader: Reader) -> list[str]:
    """Every witness, in the order of their sigla."""
    return sorted((siglum for (siglum,) in reader.select("Witness", ["id"])), key=siglum_order)


def require_witness(reader: Reader, name: str | int, source: str | None = None) -> str:
    """The stored siglum of a witness that the graph knows."""
    siglum = witness_named(reader, name, source)
    if not reader.select("Witness", ["id"], id=siglum):
        if siglum[:-1].isdecimal() and siglum[-1] in "QM":
            place = "qere" if siglum[-1] == "Q" else "margin"
            raise RekError(f"{name} is the {place} of witness {siglum[:-1]}, not a witness; `rek explain` shows it")
        known = {part for own in all_sigla(reader) for part in (own, own.rpartition(":")[2])}
        witness, layer = layer_of(siglum, known)
        if witness in known:
            what = "the margin" if layer is Layer.MARGIN else "a state"
            raise RekError(f"{name} is {what} of {witness}, not a witness; `rek explain {witness} VERSE` shows it")
        raise RekError(f"unknown witness {siglum}; `rek witnesses` lists those that are loaded")
    return siglum


def require_reported(reader: Reader, name: str | int, source: str | None) -> str:
    """The same, of a witness that the source reports, if one is given."""
    siglum = require_witness(reader, name, source)
    if source and siglum not in reported_by(reader, source):
        raise RekError(f"{source} does not report witness {siglum}; `rek witnesses --source {source}` lists its own")
    return siglum


def require_passage(reader: Reader, text: str | None) -> Passage | None:
    """The passage, if one is named. It must hold a verse of the reference text."""
    if not text:
        return None
    passage = passage_in(reader, text)
    require_text(reader, [passage.book])
    verses = [verse for (verse,) in reader.select("Verse", ["position"], book=passage.book)]
    if not any(map(passage.holds, verses)):
        chapter, _ = chapter_and_verse(passage.start)
        last = max((verse for verse in verses if chapter_and_verse(verse)[0] == chapter), default=0)
        end = f"the chapter ends at {verse_id(last)}" if last else f"the book ends at {verse_id(max(verses))}"
        raise RekError(f"no verse of {text!r} is in the reference text ({end})")
    return passage


def verses_near(reader: Reader, book: str, verses: Collection[int]) -> list[int]:
    """A run of a book's verses that holds all within reach of these, and that no reading crosses into or out of."""
    own = [verse for verse in verses if book_of(verse) == book]
    if not own or not (every := sorted(verse for (verse,) in reader.select("Verse", ["position"], book=book))):
        return []
    first = every[max(bisect_left(every, min(own)) - REACH, 0)]
    last = every[min(bisect_left(every, max(own)) + REACH, len(every) - 1)]
    across = sorted(map(tuple, reader.traverse("readings-across-verses", book=book)))
    for start, stop in across:
        last = max(last, verse_of(stop)) if verse_of(start) <= last else last
    for start, stop in sorted(across, key=lambda ends: -ends[1]):
        first = min(first, verse_of(start)) if verse_of(stop) >= first else first
    return [verse for verse in every if first <= verse <= last]


def read_tradition(
    reader: Reader,
    sigla: Sequence[str],
    books: Iterable[str] | None = None,
    assume_complete: bool = False,
    source: str | None = None,
    near: Passage | None = None,
) -> Tradition:
    """Everything that these witnesses' texts are rebuilt from, in these books or in all; or one source's part.

    With `near`, it holds only for that passage: the citations from over a chapter away are not read.
    """
    about = (near.start - STEP**2, near.stop + STEP**2) if near else (0, END)
    wanted = [book for (book,) in reader.select("Book", ["id"])] if books is None else list(books)
    if not wanted or not sigla:
        return Tradition({}, {}, {})
    changes: dict[tuple[str, str], list[Change]] = {}
    for book, cited in (read_citations if source else read_cited)(reader, wanted, sigla, *about).items():
        by_siglum = defaultdict(list)
        for change, citing, attesting in cited:
            for siglum in attesting if source is None or citing == source else ():
                by_siglum[siglum].append(change)
        changes |= {(siglum, book): own for siglum, own in by_siglum.items()}
    extents = joined_extents(own for own in read_reports(reader, sigla, wanted) if source in (None, own.source))
    if assume_complete:
        extents |= assumed_extents(reader, sigla, wanted, source)
    return Tradition(read_bases(reader, sorted({book for _, book in (*changes, *extents)})), changes, extents)


def read_cited(
    reader: Reader, books: Sequence[str], sigla: Sequence[str] | None = None, start: int = 0, stop: int = END
) -> dict[str, list[Cited]]:
    """Each book's citations as the rule takes them, with the sources of each witness weighed against one another."""
    return weighed(reader, read_citations(reader, books, sigla, start, stop), read_shared(reader, books, sigla))[0]


def read_citations(
    reader: Reader, books: Sequence[str], sigla: Sequence[str] | None = None, start: int = 0, stop: int = END
) -> dict[str, list[Cited]]:
    """Each book's citations of these witnesses or of all, sorted. Only those that touch `start` to `stop` are read."""
    span = span_of_books(books)
    within = {"books": list(books), "start": max(start, span.start), "stop": min(stop, span.stop)}
    if sigla is not None and len(sigla) == 1:
        own = reader.traverse("witness-readings", siglum=sigla[0], **within)
        return join_citations({row[2]: row[:10] for row in own}.values(), ((row[2], *row[10:]) for row in own))
    rows = reader.traverse_many if len(books) > 3 else reader.traverse
    citations = rows("citations", every=sigla is None, sigla=["", *(sigla or ())], **within)
    return join_citations(rows("readings", **within), citations)


def join_citations(readings: Iterable[Row], citations: Iterable[Row]) -> dict[str, list[Cited]]:
    """Each book's citations, from the rows of the traversals that have these names."""
    ways: dict[str, list[Any]] = defaultdict(list)
    for way in citations:
        ways[way[0]].append(way)
    cited = defaultdict(list)
    for first, last, name, kind, text, before, note, suspect, agrees, source in sorted(readings, key=_PLACE):
        for _, hand, certainty, place, sigla in sorted(ways.get(name, ())):
            said = first, last, name, _KINDS[kind], text or "", before or "", _HANDS[hand], _CERTAINTIES[certainty]
            change = Change(*said, _PLACES[place], note, bool(suspect), bool(agrees))
            cited[first // STEP**3].append(Cited(change, source, sigla))
    return {book_of(own[0].change.start): own for own in cited.values()}


def read_bases(reader: Reader, books: list[str]) -> dict[str, Base]:
    """These books' reference texts and the doubts about them, in order."""
    if not books:
        return {}
    doubts = defaultdict(list)
    for start, stop, lemma, readings in reader.traverse("reference-doubts", books=books):
        doubts[book_of(start)].append(Doubt(start, stop, lemma or "", tuple(sorted(readings or ()))))
    for at in contested_words(reader, books):
        doubts[book_of(at)].append(Doubt(at, at + 1, "", clash=True))
    return {book: Base(book, reference, doubts[book]) for book, reference in read_references(reader, books).items()}
