"""The selective apparatus of a passage, from the testimony of the chosen witnesses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rek_graph.edition.editing.text import Basis, Choice
from rek_graph.edition.readings.kinds import SPELLING, classify
from rek_graph.edition.readings.lemmas import LOST_LETTER, VARIANTS, Hand, Kind, Place, Problem, Trouble
from rek_graph.edition.testimony.book import Base, WitnessBook
from rek_graph.edition.testimony.changes import Change
from rek_graph.edition.testimony.record import Testimony
from rek_graph.edition.witness import UNSURE, Evidence
from rek_graph.model.passage import Passage
from rek_graph.model.positions import verse_of
from rek_graph.publish.critical.model import Alternative, ApparatusEntry, PrintedWord, Support
from rek_graph.publish.critical.sieve import Sieve, is_selective
from rek_graph.publish.critical.text import occurrence

Span = tuple[int, int]


class Apparatus:
    """Gathers who has what at each span of the reference text. Spans may overlap, as lemmas do."""

    def __init__(
        self,
        base: Base,
        books: Mapping[str, WitnessBook],
        sieve: Sieve,
        text: Mapping[int, Sequence[PrintedWord]],
        choices: Sequence[Choice],
    ) -> None:
        self.base, self.books, self.sieve, self.text, self.choices = base, books, sieve, text, choices
        self.hands = sieve.hands - {Hand.BOTH}
        self.revised = {(one.start, one.stop): one for one in choices if one.text != one.lemma}
        self.conjectured = {(one.start, one.stop) for one in choices if one.basis is Basis.CONJECTURE}
        edited = {word.position for words in text.values() for word in words if word.edited}
        self.departures = {
            (one.start, one.stop)
            for one in choices
            if one.basis is not Basis.NOTE and edited.intersection(one.positions)
        }
        self.found: dict[Span, dict[tuple[str, Kind], set[Support]]] = defaultdict(lambda: defaultdict(set))
        self.rank = {siglum: rank for rank, siglum in enumerate(self.books)}

    def entries(self, passage: Passage, problems: Iterable[Problem]) -> list[ApparatusEntry]:
        """Those that touch a passage, in the order of the text, and the longer lemma first."""
        for one in filter(self.sieve.selects, self.sieve.had):
            self._add(one.start, one.stop, one.text, one.kind, _supports(one))
        self._add_unworded(passage)
        for span in self.revised:
            self._add_everyone(span)
        doubts: dict[Span, str] = {}
        unread, notes = defaultdict(list), defaultdict[Span, list[str]](list)
        for problem in problems:
            span = self._widened(problem.start, problem.stop)
            if problem.trouble is Trouble.REFERENCE:
                doubts[span] = doubts.get(span) or problem.suggestion
            elif problem.blocking and problem.start < problem.stop:
                unread[span].append(problem.lemma)
        contested = {
            self._widened(one.start, one.stop) for own in self.base.doubts.values() for one in own if one.clash
        }
        for choice in self.choices:
            if choice.note:
                notes[self._widened(choice.start, choice.stop)].append(choice.note)
        return [
            self._entry(span, span in doubts or span in contested)._replace(
                contested=span in contested,
                notes=notes.get(span, ()),
                collated_with=doubts.get(span),
                unread=unread.get(span, ()),
            )
            for span in sorted(
                {*self.found, *doubts, *unread, *notes, *contested, *self.departures},
                key=lambda span: (span[0], -span[1]),
            )
            if span[0] < passage.stop and passage.start < span[1]
        ]

    def _widened(self, start: int, stop: int) -> Span:
        """A lemma cannot begin or end inside the editor's words."""
        touched = [span for span in self.revised if span[0] < stop and start < span[1]]
        return min([start, *(span[0] for span in touched)]), max([stop, *(span[1] for span in touched)])

    def _add(self, start: int, stop: int, text: str, kind: Kind, supports: Iterable[Support]) -> None:
        span = self._widened(start, stop)
        if span != (start, stop) and kind in VARIANTS and kind is not Kind.VERSE_ORDER:
            words = self.base.words
            before, after = (words(a, b) if a < b else "" for a, b in ((span[0], start), (stop, span[1])))
            text = " ".join(filter(None, (before, text, after)))
        for support in (one for one in supports if one.witness in self.books):
            if support.place is not Place.TEXT or kind not in VARIANTS or kind is Kind.VERSE_ORDER:
                self.found[span][text, kind].add(support)
            elif span not in self.revised and span != (start, stop):
                self._add_rebuilt(
                    span, support.witness, [own for own in self.hands if support.hand in (own, Hand.BOTH)]
                )
            elif span not in self.revised:
                self.found[span][text, kind].add(support)

    def _add_unworded(self, passage: Passage) -> None:
        """Margins and qere, and what is known of a text short of its words. A selection hides no doubt and no loss."""
        cited: dict[tuple[int, int, str, Kind], set[Support]] = defaultdict(set)
        for siglum, book in self.books.items():
            for change in (one for one in book.changes if one.start < passage.stop and passage.start < one.stop):
                # What is not resolved leaves both hands in doubt, whichever of them it names.
                hand = Hand.BOTH if change.kind is Kind.UNRESOLVED and change.place is Place.TEXT else change.hand
                if Hand.PRESENT not in self.hands and _hides_first_hand(book, change):
                    cited[change.start, change.stop, "", Kind.UNRESOLVED].add(Support(siglum, Hand.FIRST))
                elif (kind := _unworded(change)) and hand in self.sieve.hands:
                    worded = kind in VARIANTS
                    doubtful = change.doubtful and (worded or kind is Kind.ERASURE)
                    support = Support(siglum, Hand.BOTH if kind is Kind.ERASURE else hand, doubtful, change.place)
                    cited[change.start, change.stop, change.text if worded else "", kind].add(support)
        has_entry = {at for span in self.found for at in range(*span)}
        for (start, stop, text, kind), supports in cited.items():
            needed = any(one.doubtful for one in supports) or not has_entry.isdisjoint(range(start, stop))
            hidden = kind is Kind.ERASURE and is_selective(self.sieve.chosen) and not needed
            if self.sieve.counts(kind, len(supports)) if kind in VARIANTS else not hidden:
                self._add(start, stop, text, kind, supports)

    def _add_everyone(self, span: Span) -> None:
        """Where the editor leaves the reference text, silence no longer means the lemma, so every witness is named.

        One whose variant reaches beyond the editor's words is cited at that longer lemma instead.
        """
        self.found.setdefault(span, defaultdict(set))
        beyond = [one for one in self.sieve.touching(*span) if one.start < span[0] or span[1] < one.stop]
        for siglum in self.books:
            apart = {one.hand for one in beyond if siglum in one.witnesses}
            self._add_rebuilt(span, siglum, [own for own in self.hands if apart.isdisjoint((own, Hand.BOTH))])

    def _add_rebuilt(self, span: Span, siglum: str, hands: Iterable[Hand]) -> None:
        for text, support in _rebuilt(self.books[siglum], span, hands):
            self.found[span][text, Kind.SUBSTITUTION].add(support)

    def _entry(self, span: Span, in_doubt: bool) -> ApparatusEntry:
        start, stop = span
        words = [word for verse in self.base.verses_between(start, stop) for word in self.text[verse]]
        lemma = [word for word in words if start <= word.position < stop]
        printed, reference = " ".join(word.text for word in lemma if word.text), self.base.words(start, stop)
        found, revision = self.found.get(span, {}), self.revised.get(span)
        support = {one for (text, kind), own in found.items() if text == printed and kind in VARIANTS for one in own}
        if in_doubt and not revision:
            rebuilt = (one for book in self.books.values() for one in _rebuilt(book, span, self.hands))
            support |= {one for text, one in rebuilt if text == printed and not (one.doubtful or one.inferred)}
        worded: dict[tuple[str, Kind], set[Support]] = defaultdict(set)
        for (text, kind), own in found.items():
            if kind not in VARIANTS or text != printed:
                anew = printed != reference and kind in VARIANTS and kind is not Kind.VERSE_ORDER
                worded[text, classify(printed, text) if anew else kind] |= own
        if departs := bool(revision) or span in self.departures:  # the editor may change only the points
            worded[reference, classify(printed, reference)] |= set()
        alternatives = [
            Alternative(text, kind, self._ordered(own), departs and text == reference)
            for (text, kind), own in worded.items()
        ]
        alternatives.sort(key=lambda one: (not one.reference, one.kind not in VARIANTS, -len(one.support), one[:2]))
        varies = any(one.kind in VARIANTS and one.kind is not Kind.VERSE_ORDER for one in alternatives)
        return ApparatusEntry(
            start,
            stop,
            lemma,
            alternatives,
            positive=bool(revision) or in_doubt,
            support=self._ordered(support),
            conjecture=span in self.conjectured,
            others=self._others(span) if varies else (),
            occurrence=occurrence(words, start, stop),
        )

    def _others(self, span: Span) -> list[Support]:
        """The hands that have a variant which is left out, unless the entry gives their words."""
        worded = (own for (_, kind), own in self.found[span].items() if kind in VARIANTS - {Kind.VERSE_ORDER})
        named = {one[:2] for own in worded for one in own if one.place is Place.TEXT}
        near = (one for one in self.sieve.touching(*span) if not self.sieve.selects(one) and one.kind not in SPELLING)
        others = (own for one in near for own in _supports(one) if own.witness in self.books)
        return self._ordered({one for one in others if named.isdisjoint((one[:2], (one.witness, Hand.BOTH)))})

    def _ordered(self, supports: set[Support]) -> list[Support]:
        """In the order of the sigla, with two hands that say the same as one."""
        for one in [one for one in supports if one.hand is Hand.FIRST]:
            if (other := one._replace(hand=Hand.PRESENT)) in supports:
                supports = supports - {one, other} | {one._replace(hand=Hand.BOTH)}
        return sorted(supports, key=lambda one: (self.rank[one.witness], one))


def _supports(testimony: Testimony) -> list[Support]:
    return [Support(name, testimony.hand, testimony.evidence is Evidence.DOUBTFUL) for name in testimony.witnesses]


def _unworded(change: Change) -> Kind | None:
    """The kind under which a citation that is in no testimony is printed, if it is."""
    if change.kind is Kind.DAMAGE or (change.text and not change.text.strip(f"{LOST_LETTER} ")):
        return Kind.DAMAGE
    if change.kind in (Kind.UNRESOLVED, Kind.INSERTION) or (change.place is not Place.TEXT and change.kind in VARIANTS):
        return change.kind
    if change.kind is Kind.ERASURE and (LOST_LETTER in change.before or not change.before):
        return Kind.ERASURE
    return Kind.UNRESOLVED if change.kind is Kind.NOTE and change.doubtful and change.place is Place.TEXT else None


def _hides_first_hand(book: WitnessBook, change: Change) -> bool:
    """Whether a correction leaves unknown what the first hand wrote."""
    if change.hand is not Hand.PRESENT or change.place is not Place.TEXT:
        return False
    words = book.verse(verse_of(change.start), Hand.FIRST).words
    return any(word.evidence is Evidence.UNKNOWN and word.reading == change.id for word in words)


def _rebuilt(book: WitnessBook, span: Span, hands: Iterable[Hand]) -> Iterator[tuple[str, Support]]:
    """A witness's words in a span by the rule of testimony, in those of the hands in which they are known."""
    verses, said = book.base.verses_between(*span), {}
    for hand in (Hand.FIRST, Hand.PRESENT) if all(map(book.knows, verses)) else ():
        rebuilt = [book.verse(verse, hand) for verse in verses]
        words = [word for verse in rebuilt for word in verse.words if span[0] <= word.position < span[1]]
        evidence = {word.evidence for word in words}
        evidence |= {
            own for verse in rebuilt for at, own in book.unshown(verse, hand).items() if span[0] <= at < span[1]
        }
        text = " ".join(word.text for word in words)
        if Evidence.UNKNOWN not in evidence or text not in ("", book.base.words(*span)):
            doubtful, inferred = not UNSURE.isdisjoint(evidence), Evidence.INFERRED in evidence
            said[hand] = text, Support(book.siglum, Hand.BOTH, doubtful, inferred=inferred)
    for hand in said.keys() & hands:
        text, support = said[hand]
        yield text, support if said.get(Hand.FIRST) == said.get(Hand.PRESENT) else support._replace(hand=hand)
