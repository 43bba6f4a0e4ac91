"""Who has a word or phrase where, from the stored testimony and without rebuilding every witness.

Only a variant that adds or removes one of the words, or brings two together, can make a difference. The engine finds
those. Each verse is then read once for each set of witnesses that have the same of them. A set of witnesses is an
integer with a bit for each.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, count, repeat
from typing import NamedTuple

from rek_graph.edition.catalogue.reports import read_extents
from rek_graph.edition.readings.differences import added_sides
from rek_graph.edition.readings.lemmas import LOST_LETTER, Hand, Kind
from rek_graph.edition.selection import Chosen
from rek_graph.edition.testimony.book import Base, WitnessBook
from rek_graph.edition.testimony.changes import Change
from rek_graph.edition.witness import COMPLETE, Evidence
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of, verse_id, verse_of
from rek_graph.store.graph import Reader


class Hit(NamedTuple):
    """Words that were `found` in a verse, from its reference `word` on, and whether the `reference` text has them.

    The `witnesses` have them, and the `doubtful` ones seem to. Those `otherwise` are known there and have not.
    """

    verse: str
    word: int
    found: str
    reference: bool
    witnesses: Sequence[str]
    doubtful: Sequence[str]
    otherwise: Sequence[str]


class _Variant(NamedTuple):
    start: int
    stop: int
    text: str
    kind: str
    witnesses: int


_Word = tuple[str, int, bool]
"""A word, the position of the reference word that it stands for, and whether a variant gives it."""
_UNSURE = (Evidence.DOUBTFUL, Evidence.UNKNOWN)
_FLAGS = bytes.maketrans(b"01", b"\0\1")


class Searchable(NamedTuple):
    """A verse's `wordings` with their witnesses, the reference text's first. The other sets go by reference word."""

    verse: int
    wordings: Sequence[tuple[Sequence[_Word], int]]
    collated: int
    known: Sequence[int]
    unsure: Sequence[int]


def find(reader: Reader, patterns: Sequence[str], chosen: Chosen, within: Passage) -> list[Hit]:
    """The places at which consecutive words of one verse fit the patterns, in the order of the text."""
    search = _Search(reader, patterns, chosen, within)
    return [hit for verse in search.verses for hit in search.hits(verse)]


def searchable(reader: Reader, chosen: Chosen, within: Passage) -> Iterator[Searchable]:
    """All that any search of a passage needs, for one that runs without the graph."""
    search = _Search(reader, ["[^ ]*"] * 2, chosen, within)
    return map(search.searchable, search.verses)


def added_towards(word: _Word, wording: Sequence[_Word], reference: Sequence[_Word]) -> tuple[int, ...]:
    """The positions at which a loss may hide this word of a verse's wording, because it is added beside them."""
    _, at, own = word
    if not own:
        return ()
    old, new = (" ".join([text for text, place, _ in words if place == at]) for words in (reference, wording))
    return tuple(compress((at - 1, at + 1), added_sides(old, new)))


class _Search:
    def __init__(self, reader: Reader, patterns: Sequence[str], chosen: Chosen, within: Passage) -> None:
        self._hand, self._sigla = chosen.hand, chosen.witnesses
        self._bits = defaultdict(int, {siglum: 1 << at for at, siglum in enumerate(chosen.witnesses)})
        self._fits = [cache(re.compile(pattern).fullmatch) for pattern in patterns]
        self._names = cache(lambda bits: tuple(compress(self._sigla, f"{bits:b}".encode().translate(_FLAGS)[::-1])))
        where = {"book": within.book} if within.book else {}
        self._texts: dict[int, str] = dict(map(tuple, reader.select("Verse", ["position", "text"], **where)))
        bounds = {"start": within.start, "stop": within.stop, "hand": str(chosen.hand)}
        self._variants: dict[int, list[_Variant]] = defaultdict(list)
        any_word = f"(.* )?({'|'.join(patterns)})( .*)?"
        for start, stop, text, kind, sigla in reader.traverse(
            "variants-with-words", words=any_word, omissions=len(patterns) > 1, **bounds
        ):
            if bits := self._set(sigla):
                for verse in range(verse_of(start), stop, STEP):
                    self._variants[verse].append(_Variant(start, stop, text, kind, bits))
        self.verses = self._with_every_word(sorted(filter(within.holds, self._texts)), patterns)
        self._shown, self._unknown, self._unsure = (defaultdict[int, int](int) for _ in range(3))
        ids = list(map(verse_id, self.verses))
        for at, evidence, sigla in reader.traverse("verse-marks", verses=ids, hand=str(chosen.hand)) if ids else ():
            (self._unsure if evidence in _UNSURE else self._shown)[at] |= self._set(sigla)
            if evidence == Evidence.UNKNOWN:
                self._unknown[at] |= self._set(sigla)
        self._collated = self._read_collated(reader)

    def hits(self, verse: int) -> Iterator[Hit]:
        """Those of one verse."""
        collated, found = self._collated[verse], defaultdict[tuple[int, str], list[int]](lambda: [0, 0, 0])
        in_reference, wordings = set(), self._wordings(verse)
        for number, (wording, alike) in enumerate(wordings):
            for words in self._matches(wording):
                key = words[0][1], " ".join([text for text, _, _ in words])
                if not number:
                    in_reference.add(key)
                known, doubtful = self._evidence(words, collated)
                found[key][0] |= alike & known & ~doubtful
                found[key][1] |= alike & known & doubtful
                for word in words if key not in in_reference else ():
                    for at in added_towards(word, wording, wordings[0][0]):
                        found[key][2] |= self._unknown[at]
        for (at, text), (firm, doubted, torn) in sorted(found.items()):
            if firm or doubted or (at, text) in in_reference:
                unsure = torn | self._unsure_between(at, at + len(self._fits))
                lists = map(self._names, (firm, doubted & ~firm, collated & ~(firm | doubted | unsure)))
                yield Hit(verse_id(verse), at - verse, text, (at, text) in in_reference, *lists)

    def searchable(self, verse: int) -> Searchable:
        """What `hits` works from."""
        wordings, collated = self._wordings(verse), self._collated[verse]
        evidence = [self._evidence([word], collated) for word in wordings[0][0]]
        return Searchable(verse, wordings, collated, [own[0] for own in evidence], [own[1] for own in evidence])

    def _evidence(self, words: Sequence[_Word], collated: int) -> tuple[int, int]:
        """The witnesses that are known at all these words, and those for which one of them is doubtful."""
        known = -1
        for _, at, own in words:
            if not own:
                known &= (collated | self._shown[at]) & ~self._unknown[at]
        places = [at for _, at, _ in words]
        return known, self._unsure_between(min(places), max(places) + 1)

    def _unsure_between(self, start: int, stop: int) -> int:
        marked = 0
        for at in range(start, stop):
            marked |= self._unsure[at]
        return marked

    def _matches(self, words: Sequence[_Word]) -> list[Sequence[_Word]]:
        length = len(self._fits)
        starts: Sequence[int] = range(len(words) - length + 1)
        for skip, fits in enumerate(self._fits):
            starts = [at for at in starts if fits(words[at + skip][0])]
        return [words[at : at + length] for at in starts]

    def _wordings(self, verse: int) -> list[tuple[list[_Word], int]]:
        """A verse's words for each set of witnesses that have the same variants, the reference text's first."""
        reference = list(zip(self._texts[verse].split(), count(verse + 1), repeat(False)))
        parts = _alike(self._variants.get(verse, ()), (1 << len(self._sigla)) - 1)
        return [(_spliced(verse, reference, own) or self._rebuilt(verse, own), alike) for own, alike in parts]

    def _rebuilt(self, verse: int, variants: Sequence[_Variant]) -> list[_Word]:
        """By the rule that rebuilds a witness, which takes ten times as long as splicing."""
        reach = range(verse_of(variants[0].start), max(own.stop for own in variants), STEP)
        base = Base(book_of(verse), {at: self._texts[at].split() for at in reach if at in self._texts})
        changes = [Change(own.start, own.stop, str(at), Kind(own.kind), own.text) for at, own in enumerate(variants)]
        rebuilt = WitnessBook("", base, changes, COMPLETE).verse(verse, Hand.PRESENT)
        # Words that have come from the next verse stand at this one's end.
        last = verse + len(base.reference[verse])
        return [(word.text, max(min(word.position, last), verse + 1), bool(word.reading)) for word in rebuilt.words]

    def _with_every_word(self, verses: list[int], patterns: Sequence[str]) -> list[int]:
        for pattern in patterns:
            has = re.compile(f" {pattern} ").search
            added = {verse for verse, own in self._variants.items() if has(f" {' '.join(one.text for one in own)} ")}
            verses = [verse for verse in verses if verse in added or has(f" {self._texts[verse]} ")]
        return verses

    def _read_collated(self, reader: Reader) -> dict[int, int]:
        books = {verse: book_of(verse) for verse in self.verses}
        of_book, lacking = defaultdict[str, int](int), dict.fromkeys(self.verses, 0)
        for (siglum, book), extent in read_extents(reader, self._sigla, sorted(set(books.values()))).items():
            of_book[book] |= self._bits[siglum]
            for verse in extent.lacks.keys() & lacking.keys():
                lacking[verse] |= self._bits[siglum]
        return {verse: of_book[book] & ~lacking[verse] for verse, book in books.items()}

    def _set(self, sigla: Iterable[str]) -> int:
        return sum(map(self._bits.__getitem__, sigla))


def _spliced(verse: int, reference: Sequence[_Word], variants: Sequence[_Variant]) -> list[_Word] | None:
    """A verse with variants that stand apart inside it, each an omission or in place of one word. Otherwise None."""
    words, first, limit = list(reference), verse + 1, verse + 1 + len(reference)
    for start, stop, text, _, _ in reversed(variants):
        if start < first or stop > limit or (text and stop > start + 1) or LOST_LETTER in text:
            return None
        words[start - first : stop - first] = [(word, start, True) for word in text.split()]
        limit = start
    return words


def _alike(variants: Iterable[_Variant], everyone: int) -> Iterator[tuple[Sequence[_Variant], int]]:
    """Each set of witnesses that have the same variants, with those. The set with none comes even if it is empty."""
    parts: list[tuple[tuple[_Variant, ...], int]] = [((), everyone)]
    for variant in sorted(variants):
        for at, (had, alike) in enumerate(list(parts)):
            if alike & variant.witnesses:
                parts[at] = had, alike & ~variant.witnesses
                parts.append(((*had, variant), alike & variant.witnesses))
    return ((had, alike) for had, alike in parts if alike or not had)
