"""The testimony of all the witnesses of a book, as it is stored: who has which variant, and whose words are marked.

Rebuilding every verse of every witness would take minutes. But most citations stand alone in their witness, and then
say the same of all who share them. So only the witnesses whose citations bear on one another are rebuilt one by one.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.edition.readings.lemmas import VARIANTS, Hand, Kind, Place
from rek_graph.edition.sources import KENNICOTT
from rek_graph.edition.testimony.book import Base, WitnessBook
from rek_graph.edition.testimony.changes import Change, Cited
from rek_graph.edition.testimony.doubts import marks_a_neighbour
from rek_graph.edition.testimony.statements import Divergence, Statements, statements
from rek_graph.edition.witness import Evidence, Extent
from rek_graph.model.positions import STEP, verse_of
from rek_graph.model.sigla import siglum_order


class Testimony(NamedTuple):
    """Some witnesses have a variant in this hand, and are all `collated` in its verse or all not.

    `replaces` is the reference text's words, and `reading` the id of a reading that gives the variant.
    `sources` is empty until it is stored, where the words have Kennicott's apparatus alone.
    """

    start: int
    stop: int
    text: str
    kind: Kind
    hand: Hand
    evidence: Evidence
    collated: bool
    replaces: str
    reading: str
    witnesses: Sequence[str]
    sources: Sequence[str] = ()


class Mark(NamedTuple):
    """The evidence for some witnesses' word at a position, where neither silence nor a firm variant tells it."""

    position: int
    hand: Hand
    evidence: Evidence
    witnesses: Sequence[str]


class Record(NamedTuple):
    """Testimonies and marks, each in the order of the text."""

    testimonies: list[Testimony]
    marks: list[Mark]


def testify(base: Base, cited: Sequence[Cited], extents: Mapping[str, Extent]) -> Record:
    """Apply the rule to a book's sorted citations. `extents` has the witnesses that are collated in it."""
    main = [one for one in cited if one.change.place is Place.TEXT]
    tangled, ledger = _tangled(base, main), _Ledger(base, extents)
    paged = {siglum: extent for siglum, extent in extents.items() if extent.paged}
    for siglum, extent in paged.items():  # in the verses on its pages, a witness is like no other
        for verse in extent.paged:
            tangled[verse].add(siglum)
    together: dict[str, list[Change]] = defaultdict(list, {siglum: [] for siglum in paged})
    for change, _, sigla in main:
        if rebuilt := tangled and tangled.get(verse_of(change.start)):
            for siglum in rebuilt.intersection(sigla):
                together[siglum].append(change)
            sigla = [siglum for siglum in sigla if siglum not in rebuilt]
        ledger.add_alone(change, sigla)
    for siglum, changes in together.items():
        book = WitnessBook(siglum, base, changes, extents.get(siglum))
        ledger.add(statements(book, list({*book.cited, *book.marked_by_pages()})), [siglum])
    for verse in list(base.doubts):
        ledger.add_silent(verse, tangled.get(verse, ()))
    return ledger.record()


def attributed(record: Record, cited: Sequence[Cited]) -> Record:
    """The record with the sources of each testimony, which is divided where its witnesses have different ones."""
    if not (mixed := {verse_of(one.change.start) for one in cited if one.source != KENNICOTT}):
        return record
    by_verse = defaultdict(list)
    for change, source, sigla in cited:
        verse = verse_of(change.start)
        if verse in mixed and change.place is Place.TEXT and (change.kind in VARIANTS or change.before):
            by_verse[verse].append((change.start, change.stop, source, set(sigla)))
    testimonies: list[Testimony] = []
    for one in record.testimonies:
        near = [own[2:] for own in by_verse[verse_of(one.start)] if own[0] < one.stop and one.start < own[1]]
        if all(source == KENNICOTT for source, _ in near):
            testimonies.append(one)
            continue
        alike = defaultdict(list)
        for witness in one.witnesses:
            alike[tuple(sorted({source for source, sigla in near if witness in sigla}))].append(witness)
        testimonies += (one._replace(witnesses=sigla, sources=list(names)) for names, sigla in sorted(alike.items()))
    return record._replace(testimonies=testimonies)


def _tangled(base: Base, cited: Sequence[Cited]) -> dict[int, set[str]]:
    """For each verse, the witnesses with a citation that overlaps another or has effects beyond its words there."""
    tangled: dict[int, set[str]] = defaultdict(set)
    overlapping: list[tuple[int, Sequence[str]]] = []
    for change, _, sigla in cited:
        start, stop, verse = change.start, change.stop, change.start - change.start % STEP
        if stop - verse > STEP or marks_a_neighbour(change):
            for reached in base.verses_between(start, stop):
                tangled[reached].update(sigla)
        overlapping = [other for other in overlapping if other[0] > start]
        for _, others in overlapping:
            if not set(sigla).isdisjoint(others):
                tangled[verse].update(set(sigla).intersection(others))
        overlapping.append((stop, sigla))
    return tangled


class _Ledger:
    """Gathers the witnesses of which the same is said."""

    def __init__(self, base: Base, extents: Mapping[str, Extent]) -> None:
        self.base, self.extents = base, extents
        self._variants: dict[tuple[Divergence, Hand, Evidence], list[str]] = defaultdict(list)
        self._readings: dict[Divergence, str] = {}
        self._marks: dict[tuple[int, Hand, Evidence], list[str]] = defaultdict(list)
        self._cited_in_doubt: dict[int, set[str]] = defaultdict(set)
        self._everyone, lacking = frozenset(extents), defaultdict(set)
        for siglum, extent in extents.items():
            for verse in extent.lacks:
                lacking[verse].add(siglum)
        self._present = {verse: self._everyone - own for verse, own in lacking.items()}

    def _collated(self, verse: int) -> frozenset[str]:
        return self._present.get(verse, self._everyone)

    def add(self, said: Statements, sigla: Sequence[str]) -> None:
        for variant in said.variants:
            self._add_variant(*variant, sigla)
        for mark in said.marks:
            self._marks[mark] += sigla

    def add_alone(self, change: Change, sigla: Sequence[str]) -> None:
        """A citation of witnesses in which it touches no other."""
        start, stop, reading, kind, text, before, hand, *_ = change
        verse, words = start - start % STEP, range(start, stop)
        if not sigla or verse not in self.base.reference:
            return
        if verse in self.base.doubts and any(own.start < stop and start < own.stop for own in self.base.doubts[verse]):
            for at in words:
                self._cited_in_doubt[at].update(sigla)
        elif kind in VARIANTS and hand is not _PRESENT and not before and not change.doubtful:
            # What rebuilding finds for the two commonest kinds of citation, unmarked and *primo*.
            self._add_variant(Divergence(start, stop, text, kind), reading, hand, _ATTESTED, sigla)
            for at in words if hand is _FIRST else ():
                self._marks[at, _PRESENT, _INFERRED] += sigla
            return
        for said, alike in self._rebuilt(verse, [change], sigla):
            self.add(said._replace(marks=[mark for mark in said.marks if mark[0] in words]), alike)

    def add_silent(self, verse: int, rebuilt: Collection[str]) -> None:
        """The words of a verse that are marked even in a witness that is not cited for them."""
        for said, alike in self._rebuilt(verse, [], self._collated(verse).difference(rebuilt)):
            for mark in said.marks:
                self._marks[mark] += (siglum for siglum in alike if siglum not in self._cited_in_doubt[mark[0]])

    def _rebuilt(
        self, verse: int, changes: Sequence[Change], sigla: Iterable[str]
    ) -> Iterator[tuple[Statements, list[str]]]:
        """Rebuilds one witness for all whose silence means the same in this verse."""
        groups, collated = defaultdict(list), self._collated(verse)
        for siglum in sigla:
            groups[siglum in collated, siglum in self.extents and self.extents[siglum].transcribed].append(siglum)
        for alike in groups.values():
            extent = (own := self.extents.get(alike[0])) and own.without_pages()
            yield statements(WitnessBook(alike[0], self.base, changes, extent), [verse]), alike

    def _add_variant(
        self, variant: Divergence, reading: str, hand: Hand, evidence: Evidence, sigla: Sequence[str]
    ) -> None:
        self._variants[variant, hand, evidence] += sigla
        if reading < self._readings.setdefault(variant, reading):
            self._readings[variant] = reading

    def record(self) -> Record:
        everyone = sorted(set().union(*self._variants.values(), *self._marks.values()), key=siglum_order)
        order = {siglum: rank for rank, siglum in enumerate(everyone)}.__getitem__
        testimonies = []
        for (variant, hand, evidence), sigla in sorted(self._variants.items()):
            start, stop, text, kind = variant
            collated, own = self._collated(start - start % STEP), set(sigla)
            replaces, reading = self.base.words(start, stop), self._readings[variant]
            for inside, some in (
                ((True, own),) if own <= collated else ((False, own - collated), (True, own & collated))
            ):
                if some:
                    witnesses = sorted(some, key=order)
                    testimonies.append(
                        Testimony(start, stop, text, kind, hand, evidence, inside, replaces, reading, witnesses)
                    )
        marks = [Mark(*mark, sorted(set(sigla), key=order)) for mark, sigla in sorted(self._marks.items()) if sigla]
        return Record(testimonies, marks)


# Looking a member up on its enum is slow, and a whole Bible does it a million times.
_FIRST, _PRESENT, _ATTESTED, _INFERRED = Hand.FIRST, Hand.PRESENT, Evidence.ATTESTED, Evidence.INFERRED
