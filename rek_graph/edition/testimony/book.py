"""One witness's text of one book."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, repeat
from typing import Any, TypeVar

from rek_graph.edition.readings.lemmas import LOST_LETTER, Certainty, Hand, Kind, Place
from rek_graph.edition.testimony.changes import WORDLESS, Change, Doubt, Segment, Stretch, stretches
from rek_graph.edition.testimony.doubts import cast_doubt
from rek_graph.edition.testimony.overlaps import resolve
from rek_graph.edition.testimony.precedence import attest_shown, shows, with_precedence
from rek_graph.edition.witness import Evidence, Extent, VerseStatus, WitnessVerse, Word
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, position_of, verse_id, verse_of
from rek_graph.model.text import Reference, words_between

T = TypeVar("T")
Printed = tuple[str, str, str, str]
"""`verse status text uncertain`, as they are printed."""


class Base:
    """What all the witnesses of a book share: its reference text, and the places where that is in doubt."""

    def __init__(self, book: str, reference: Reference, doubts: Sequence[Doubt] = ()) -> None:
        self.book, self.reference = book, reference
        self._printed: dict[tuple[Hand, object], tuple[dict[int, Any], dict[int, Any]]] = {}
        self.doubts: dict[int, list[Doubt]] = defaultdict(list)
        for doubt in sorted(doubts):
            for verse in self.verses_between(doubt.start, doubt.stop):
                self.doubts[verse].append(doubt)

    @cached_property
    def names(self) -> dict[int, str]:
        """The id of each verse."""
        return {verse: verse_id(verse) for verse in self.reference}

    def printed(self, hand: Hand, form: Callable[[Printed], T]) -> tuple[dict[int, T], dict[int, tuple[Change, T]]]:
        """What witnesses share in print: each verse by silence, and, so far, with one change, by the `id` of that."""
        if (hand, form) not in self._printed:
            silent = {at: form((self.names[at], _COLLATED, " ".join(own), "")) for at, own in self.reference.items()}
            self._printed[hand, form] = silent, {}
        return self._printed[hand, form]

    def words(self, start: int, stop: int) -> str:
        """The reference text from `start` to `stop`."""
        verse = start - start % STEP
        if stop - verse <= STEP:
            return " ".join(self.reference[verse][start - verse - 1 : stop - verse - 1])
        return " ".join(word for _, word in words_between(self.reference, start, stop))

    def verses_between(self, start: int, stop: int) -> list[int]:
        """The verses that hold the words from `start` to `stop`."""
        return [verse for verse in range(verse_of(start), stop, STEP) if verse in self.reference]


class WitnessBook:
    """A witness in one book. `changes` are sorted, and `extent` is None where its silence means nothing.

    Of the changes that were `reported`, those that its own pages contradict are `set_aside`.
    """

    def __init__(self, siglum: str, base: Base, changes: Sequence[Change], extent: Extent | None) -> None:
        self.paged, self.reported = extent.paged if extent else {}, changes
        self.set_aside: Sequence[Change] = ()
        if self.paged:
            changes, self.set_aside = with_precedence(base.reference, changes, self.paged)
        self.siglum, self.base, self.changes, self.extent = siglum, base, changes, extent
        self._apart = extent and extent.without_pages()
        self.transcribed = extent is not None and extent.transcribed
        self.doubts = {} if self.transcribed else base.doubts
        self.cited: dict[int, list[Change]] = {}
        self._orders: list[Change] = []
        self._across: dict[tuple[int, Hand, Evidence], dict[int, list[Word]]] = {}
        for change in changes:
            if change.kind is _VERSE_ORDER and change.place is _TEXT:
                self._orders.append(change)
            verse = change.start - change.start % STEP
            if change.stop - verse <= STEP:
                self.cited.setdefault(verse, []).append(change)
            else:
                for verse in base.verses_between(change.start, change.stop):
                    self.cited.setdefault(verse, []).append(change)

    def status(self, verse: int) -> VerseStatus:
        """What its silence means in a verse."""
        if self._apart is not None and verse not in self._apart.lacks:
            return VerseStatus.COLLATED
        return VerseStatus.COLLATED if self.is_shown(verse) else VerseStatus.CITED

    def is_shown(self, verse: int) -> bool:
        """Whether its pages show the whole of a verse."""
        return verse in self.paged and self.paged[verse] + 1 >> len(self.base.reference[verse]) == 1

    def marked_by_pages(self) -> Iterator[int]:
        """The verses on its pages in which some word's evidence is not the one of all its silences."""
        for verse in self.paged:
            silence = self._silence(verse)
            if silence is Evidence.UNKNOWN or verse in self.doubts:
                yield verse

    def without_pages(self) -> "WitnessBook":
        """The witness as its other sources give it."""
        changes = [change for change in self.reported if not change.on_page]
        return (
            WitnessBook(self.siglum, self.base, changes, self._apart)
            if self.paged or changes != self.reported
            else self
        )

    def knows(self, verse: int) -> bool:
        """Whether anything is known of a verse."""
        return verse in self.cited or (self.extent is not None and verse not in self.extent.lacks)

    @property
    def is_known(self) -> bool:
        """Whether anything is known of any verse."""
        return any(map(self.knows, self.base.reference))

    def full_order(self, hand: Hand) -> list[int]:
        """All the book's verses, in the order of this hand."""
        verses = list(self.base.reference)
        for change in self._orders:
            if change.hand is hand or change.hand is Hand.BOTH:
                moved = dict.fromkeys(at for at in map(position_of, change.text.split()) if at in self.base.reference)
                following = iter(moved)
                verses = [next(following) if verse in moved else verse for verse in verses]
        return verses

    def reorderings(self, verse: int, hand: Hand) -> list[Change]:
        """The other orders of verses that this hand has, and in which a verse takes part."""
        return [own for own in self._orders if own.hand in (hand, Hand.BOTH) and own in self.cited.get(verse, ())]

    def order(self, hand: Hand, passage: Passage | None = None) -> list[int]:
        """The verses of which something is known, in the order of this hand."""
        verses = self.full_order(hand)
        if passage:
            verses = [verse for verse in verses if passage.start <= verse < passage.stop]
        return verses if self.extent and not self.extent.lacks else list(filter(self.knows, verses))

    def is_untouched(self, verse: int) -> bool:
        """Whether a verse is the reference text, with nothing to say about any word."""
        return verse not in self.cited and verse not in self.doubts and not self.transcribed and verse not in self.paged

    def verse(self, verse: int, hand: Hand) -> WitnessVerse:
        """A verse with the evidence for each word."""
        words = tuple(chain.from_iterable(segment.words for segment in self.segments(verse, hand)))
        rebuilt = WitnessVerse(self.siglum, verse, self.status(verse), words)
        return rebuilt if words or not self.unshown(rebuilt, hand) else rebuilt._replace(status=VerseStatus.DOUBTFUL)

    def unshown(self, verse: WitnessVerse, hand: Hand) -> dict[int, Evidence]:
        """The reference words for which a verse has no word, where that is doubtful or its own words are illegible."""
        hidden: dict[int, Evidence] = {}
        doubted = [word.position for word in verse.words if word.evidence is Evidence.DOUBTFUL]
        for change in self.cited.get(verse.verse, ()):
            wording = change.wording(hand)
            if wording is None or change.place is not Place.TEXT or change.kind in WORDLESS:
                continue
            lost = bool(wording) and not wording.strip(LOST_LETTER + " ")
            if lost or change.doubtful or any(change.start <= at < change.stop for at in doubted):
                stretch = max(change.start, verse.verse), min(change.stop, verse.verse + STEP)
                missing = dict(words_between(self.base.reference, *stretch)).keys() - {w.position for w in verse.words}
                hidden |= dict.fromkeys(sorted(missing), Evidence.UNKNOWN if lost else Evidence.DOUBTFUL)
        return hidden

    def verses(self, hand: Hand, passage: Passage | None = None) -> Iterator[WitnessVerse]:
        """The verses of which something is known, in the order of this hand."""
        return (self.verse(verse, hand) for verse in self.order(hand, passage))

    def rows(self, hand: Hand, passage: Passage | None, form: Callable[[Printed], T]) -> list[T]:
        """The same verses as plain text in some `form`, which for nearly all takes no object for each word."""
        order, (silent, known) = self.order(hand, passage), self.base.printed(hand, form)
        hard = {*self.doubts, *(verse for verse in self.paged if not self.is_shown(verse))}
        lacks, rows = self._apart.lacks if self._apart else silent, silent.copy()
        for verse, changes in self.cited.items():
            shared = len(changes) == 1 and verse not in lacks
            if shared and (found := known.get(id(changes[0]))):
                rows[verse] = found[1]
            elif passage and not passage.holds(verse):
                continue
            elif (text := self._spliced(verse, hand)) is None:
                hard.add(verse)
            else:
                status = self.status(verse).value if verse in lacks else _COLLATED
                rows[verse] = form((self.base.names[verse], status, text, ""))
                if shared:
                    known[id(changes[0])] = changes[0], rows[verse]
        rows |= {verse: form(printed(self.verse(verse, hand))) for verse in hard and hard.intersection(order)}
        return list(map(rows.__getitem__, order))

    def in_force(self, hand: Hand) -> list[Change]:
        """The changes of its main text that speak of this hand, less those that a reading of this hand overrides."""
        overruled = [
            change
            for stretch in {stretch for own in self._stretches.values() for stretch in own if stretch.changes[1:]}
            for change in resolve(self.base.reference, stretch, hand).overruled
        ]
        return [c for c in self.changes if c.place is Place.TEXT and c.wording(hand) is not None and c not in overruled]

    def segments(self, verse: int, hand: Hand) -> list[Segment]:
        """A verse cut where its readings begin and end. The cuts are the same in both hands."""
        silence = self._silence(verse)
        reference = self.base.reference[verse]
        segments: list[Segment] = []
        at, end = verse + 1, verse + 1 + len(reference)

        def agree(stop: int) -> None:
            if at < stop:
                words = list(map(Word, reference[at - verse - 1 : stop - verse - 1], repeat(silence), range(at, stop)))
                segments.append(Segment(at, stop, (), words))

        for stretch in self._stretches.get(verse, ()) if verse in self.cited else ():
            agree(stretch.start)
            start, at = max(stretch.start, verse + 1), min(stretch.stop, end)
            segments.append(Segment(start, at, stretch.changes, self._words(stretch, verse, hand)))
        agree(end)
        if verse in self.cited or verse in self.doubts:
            doubts = [own for own in self.doubts.get(verse, ()) if not shows(self.paged, own.start, own.stop)]
            cast_doubt(segments, self.base.reference, self.cited.get(verse, ()), doubts, hand)
        if verse in self.paged and silence is not Evidence.ATTESTED:
            attest_shown(segments, self.paged[verse], self.cited.get(verse, ()), self.doubts.get(verse, ()))
        return segments

    @cached_property
    def _stretches(self) -> dict[int, list[Stretch]]:
        by_verse = defaultdict(list)
        for stretch in stretches(c for c in self.changes if c.place is Place.TEXT and c.kind not in WORDLESS):
            for verse in self.base.verses_between(stretch.start, stretch.stop):
                by_verse[verse].append(stretch)
        return by_verse

    def _silence(self, verse: int) -> Evidence:
        if self._apart is None or verse in self._apart.lacks:
            return Evidence.ATTESTED if self._apart is None and self.is_shown(verse) else Evidence.UNKNOWN
        return Evidence.ATTESTED if self.transcribed else Evidence.SILENT

    def _words(self, stretch: Stretch, verse: int, hand: Hand) -> list[Word]:
        """The words of a stretch that belong to one verse."""
        silence = self._silence(verse)
        if verse_of(stretch.start) == verse_of(stretch.stop - 1):
            return resolve(self.base.reference, stretch, hand, silence).words
        if (key := (stretch.start, hand, silence)) not in self._across:
            self._across[key] = _by_verse(resolve(self.base.reference, stretch, hand, silence).words, stretch, hand)
        return list(self._across[key].get(verse, ()))

    def _spliced(self, verse: int, hand: Hand) -> str | None:
        """The text of a verse whose readings are certain, stay inside it and do not overlap. Otherwise None."""
        words = list(self.base.reference[verse])
        first, limit = verse + 1, verse + STEP
        for start, stop, _, kind, text, before, own, certainty, place, _, suspect, _ in reversed(self.cited[verse]):
            if stop > limit or start < first or kind not in _PLAIN or before or suspect or certainty is _DOUBTFUL:
                return None
            if place is _TEXT and (own is _BOTH or own is hand):
                words[start - first : stop - first] = (text,) if text else ()
            elif own is _PRESENT:
                return None
            limit = start
        return " ".join(words)


def _by_verse(words: Sequence[Word], stretch: Stretch, hand: Hand) -> dict[int, list[Word]]:
    """Words that replace a lemma across verses belong to its first verse."""
    replacing = [c for c in stretch.changes if c.wording(hand) and c.kind not in (Kind.REPETITION, Kind.ERASURE)]
    homes = (
        verse_of(min((c.start for c in replacing if c.start <= word.position < c.stop), default=word.position))
        for word in reversed(words)
    )
    by_verse = defaultdict(list)
    # Verses never interleave, so all but the last copy of a repetition stay in the verse where it begins.
    for word, home in zip(words, reversed(list(accumulate(homes, min))), strict=True):
        by_verse[home].append(word)
    return by_verse


def printed(verse: WitnessVerse) -> Printed:
    """A verse as it is printed."""
    return verse_id(verse.verse), verse.status.value, verse.text, " ".join(map(str, verse.uncertain))


# Looking a member up on its enum is slow, and a whole Bible does it millions of times.
_COLLATED, _VERSE_ORDER = VerseStatus.COLLATED.value, Kind.VERSE_ORDER
_PLAIN = frozenset(Kind) - WORDLESS - {Kind.ERASURE}
_DOUBTFUL, _TEXT, _BOTH, _PRESENT = Certainty.DOUBTFUL, Place.TEXT, Hand.BOTH, Hand.PRESENT
