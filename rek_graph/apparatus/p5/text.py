"""The text that a document brings: its words, its division into chapters and verses, and where each app stands."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rek_graph.apparatus.p5.locations import Label, identified, is_inline
from rek_graph.apparatus.p5.markup import BREAKS, CharacterBuffer
from rek_graph.edition.reference.verses import add_punctuation, add_words
from rek_graph.model.alphabets import Alphabet
from rek_graph.model.positions import STEP
from rek_graph.model.text import OPENING, Token, places_of
from rek_graph.xmlfiles import XML_ID, Element, local_name

LONGEST = 500
"""A longer paragraph without a number, or a chapter of more paragraphs, is cut up."""

EDITORS = ("supplied", "corr", "add")
"""In the running text, these hold words that no witness need have."""

_BLOCKS = ("p", "l", "ab", "head", "item")
_NUMBERED = ("seg", "s", "milestone")


class Verse(NamedTuple):
    """Its place, the index of its first word in the whole text, and its line in the file."""

    location: Label
    start: int
    line: int | None


class WordStretch(NamedTuple):
    """Words by their indexes, with the letters `before` and `after` an app that lies inside a word."""

    start: int
    stop: int
    verse: int
    before: str = ""
    after: str = ""


class _Reader(CharacterBuffer):
    def __init__(self, by_id: bool, method: str) -> None:
        super().__init__()
        self._by_id, self._method = by_id, method
        self.starts: list[tuple[int, Element]] = []
        self.offsets: dict[Element, tuple[int, int]] = {}
        self.signs: list[tuple[int, str]] = []

    def element(self, element: Element) -> None:
        name = local_name(element)
        if name in ("head", "speaker", "stage") and element.find(".//{*}app") is None:
            return  # the editor's, since no witness is reported for it
        if name == "pc":
            self.signs.append((self.length, (element.text or "").strip()))
        numbered = name in _NUMBERED and element.get("n", "")[:1].isdigit()
        if name == "milestone":
            numbered = numbered and element.get("unit") in ("verse", "section")
        if name != "app" and (identified(element) if self._by_id else name in _BLOCKS or numbered):
            self.write(" ")
            self.starts.append((self.length, element))
        start = self.length
        super().element(element)
        if XML_ID in element.attrib or name in (*EDITORS, "witDetail", "div", "ab", *BREAKS):
            self.offsets.setdefault(element, (start, self.length))

    def app(self, app: Element) -> None:
        start = self.length
        if is_inline(app, self._method):
            super().app(app)
        self.offsets[app] = start, self.length


class RunningWords:
    """`tokens` has the words as they stand, and `words` as they are stored."""

    def __init__(self, bodies: Sequence[Element], method: str) -> None:
        marked = (element for body in bodies for element in body.iter("{*}ab", "{*}l", "{*}p", "{*}div", "{*}seg"))
        self._reader = _Reader(any(map(identified, marked)), method)
        for body in bodies:
            self._reader.element(body)
        self.characters, self.offsets = self._reader.text, self._reader.offsets
        self.tokens: list[Token] = []
        self.words: list[str] = []
        self.verses: list[Verse] = []
        self._spans: list[tuple[int, int]] = []
        self._offsets: list[int] = []

    def divide(self, alphabet: Alphabet) -> None:
        """Cut it into the words of an alphabet, and those into verses."""
        self._alphabet = alphabet
        add_words(self.tokens, self.characters, alphabet)
        for found in re.finditer(rf"[^\s{re.escape(alphabet.word_breaks)}]+", self.characters):
            if word := alphabet.kept(found[0]):
                letters = [at for at, character in enumerate(found[0], found.start()) if character.isalnum()]
                self._spans.append((letters[0], letters[-1] + 1) if letters else found.span())
                self.words.append(word)
        for offset, signs in self._reader.signs:
            self._punctuate(self._index(offset), offset, signs)
        starts = [(self._index(offset), offset, element) for offset, element in self._reader.starts]
        ends = [start for start, _, _ in starts[1:]] + [len(self.words)]
        filled = [own for own, end in zip(starts, ends, strict=False) if own[0] < end]
        if self.words:
            bounds = [0, *(start for start, _, _ in filled[1:]), len(self.words)]
            self.verses = _numbered([element for _, _, element in filled], bounds)
            offsets = {start: offset for start, offset, _ in filled}
            self._offsets = [offsets.get(own.start, self._spans[own.start][0]) for own in self.verses]

    def _punctuate(self, at: int, offset: int, signs: str) -> None:
        """A `pc` goes with the word before it, or if it opens something with the next. Inside a word it is lost."""
        if signs.strip(OPENING):
            if at and self._spans[at - 1][1] <= offset:
                add_punctuation(before := [self.tokens[at - 1]], signs, self._alphabet)
                self.tokens[at - 1] = before[0]
        elif self.tokens[at : at + 1] and self._alphabet.accented:
            self.tokens[at] = self.tokens[at]._replace(pointed=signs + self.tokens[at].pointed)

    def stretch(self, first: int, last: int) -> WordStretch:
        """The words that the characters from `first` to `last` touch."""
        start, stop = bisect_right(self._spans, first, key=lambda span: span[1]), self._index(last)
        if start >= stop:
            return WordStretch(start, start, max(bisect_right(self._offsets, first) - 1, 0))
        before, after = self.characters[self._spans[start][0] : first], self.characters[last : self._spans[stop - 1][1]]
        return WordStretch(start, stop, self.verse_at(start), before, after)

    def found(self, lemma: Sequence[str], verse: int) -> WordStretch:
        """Where a lemma stands in a verse. If that is not clear, it may begin as late and end as early as can be."""
        (first, last), keys = self.words_of(verse), list(map(self._alphabet.key, lemma))
        own = list(map(self._alphabet.key, self.words[first:last]))
        starts = [first + at for at in places_of(keys, own) if keys]
        return WordStretch(starts[-1], starts[0] + len(keys), verse) if starts else WordStretch(last, first, verse)

    def words_of(self, verse: int) -> tuple[int, int]:
        """The indexes of a verse's first word and of the word after it."""
        stop = self.verses[verse + 1].start if verse + 1 < len(self.verses) else len(self.words)
        return self.verses[verse].start, stop

    def verse_at(self, word: int) -> int:
        """The index of the verse that holds a word."""
        return bisect_right(self.verses, word, key=lambda verse: verse.start) - 1

    def bounds(self) -> Iterator[tuple[Verse, int]]:
        """Each verse, with the index of the word after it."""
        return zip(self.verses, [*(verse.start for verse in self.verses[1:]), len(self.words)], strict=False)

    def _index(self, offset: int) -> int:
        return bisect_left(self._spans, offset, key=lambda span: span[0])


def _numbered(elements: Sequence[Element], bounds: Sequence[int]) -> list[Verse]:
    """By their ids; or by their own numbers, if those rise; or else by counting."""
    located = list(filter(None, map(identified, elements)))
    if not located:
        located = list(_by_numbers(elements))
        too_long = any(b - a >= STEP - 1 for a, b in pairwise(bounds))
        rising = located and all(a < b for a, b in pairwise(located))
        if too_long or not rising or max(max(at[1:]) for at in located) >= STEP - 1:
            return list(_counted(elements, bounds))
    return [Verse(at, start, element.sourceline) for at, start, element in zip(located, bounds, elements, strict=False)]


def _chapter(element: Element) -> Element | None:
    around = [own for own in element.iterancestors() if local_name(own).startswith("div") or local_name(own) == "p"]
    return next((own for own in around if _numbers(own) or local_name(own) != "p"), None)


def _numbers(element: Element | None) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", "" if element is None else element.get("n", ""))]


def _by_numbers(elements: Sequence[Element]) -> Iterator[Label]:
    chapter, verse, last = 0, 0, None
    for at, element in enumerate(elements):
        if (around := _chapter(element)) is not last or not at:
            chapter, verse, last = [chapter + 1, *_numbers(around)][-1], 0, around
        own = _numbers(element) or [verse + 1]
        chapter, verse = [chapter, *own][-2:]
        yield Label("", chapter, verse)


def _counted(elements: Sequence[Element], bounds: Sequence[int]) -> Iterator[Verse]:
    chapter, verse, last = 0, 0, None
    for at, (start, stop) in enumerate(pairwise(bounds)):
        element = elements[at] if elements else None
        around = None if element is None else _chapter(element)
        for first in range(start, stop, LONGEST if stop - start >= STEP - 1 else STEP):
            if not chapter or around is not last or verse == STEP - 2:
                chapter, verse, last = chapter + 1, 0, around
            verse += 1
            yield Verse(Label("", chapter, verse), first, None if element is None else element.sourceline)
