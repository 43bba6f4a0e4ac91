"""The words that lines are aligned to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import cache, cached_property
from itertools import chain

import numpy as np

from rek_graph.edition.readings.lemmas import Hand
from rek_graph.edition.testimony.book import WitnessBook
from rek_graph.edition.witness import Evidence, Word
from rek_graph.model.alphabets import HEBREW, Alphabet
from rek_graph.model.books import alphabet_of
from rek_graph.model.positions import STEP, book_of, verse_of
from rek_graph.model.text import Reference
from rek_graph.pages.align.arrays import Ints, ints, offsets, spread
from rek_graph.pages.align.letters import SPACE, codes, encode
from rek_graph.pages.align.spelling import spelled


class Burden(IntEnum):
    """How much the page must prove about a word, least first."""

    KNOWN = 0
    GUESSED = 1
    DOUBTFUL = 2


def _standing(word: Word) -> Burden:
    if word.uncertain:
        return Burden.DOUBTFUL
    return Burden.GUESSED if word.evidence is Evidence.UNKNOWN else Burden.KNOWN


@cache
def _bare(word: str, alphabet: Alphabet) -> str:
    """A word without letters, such as a numeral, still takes a place."""
    return alphabet.bare(word) or alphabet.letters[-1]


class RunningText:
    """A witness's words from end to end, with the reference text's in the verses where nothing is known of it.

    Words are numbered from 0. Word `w` begins at `starts[w]` in `joined`, where a space follows it. It is word
    `offsets[w]` of the verse at `verses[w]`, and stands for the reference word at `positions[w]`. `replaced` has the
    reference words for which the witness is said to have others; those others and its additions are `cited`.
    `words` are bare, and `written` has them with any accents and case.
    """

    def __init__(self, references: Mapping[str, Reference], books: Iterable[WitnessBook] = ()) -> None:
        known = {at: book for book in books for at in book.order(Hand.PRESENT)}
        own = {at: book.verse(at, Hand.PRESENT).words for at, book in known.items() if not book.is_untouched(at)}
        verses: dict[int, Sequence[str]] = {at: words for book in references.values() for at, words in book.items()}
        verses.update((at, [word.text for word in words]) for at, words in own.items())
        # The witness's verses fill the places of the same verses in the reference text, in its own order.
        own_order = iter(known)
        order = [next(own_order) if at in known else at for at in sorted(verses)]
        sizes = ints(len(verses[at]) for at in order)
        self.verse_starts = dict(zip(order, offsets(sizes).tolist(), strict=False))
        self.written = self.words = list(chain.from_iterable(map(verses.__getitem__, order)))
        if accented := {book: alphabet_of(book) for book in references if alphabet_of(book).accented}:
            alphabets = (accented.get(book_of(at), HEBREW) for at in order for _ in verses[at])
            self.words = list(map(_bare, self.written, alphabets))
        self.joined = encode(" ".join([*self.words, ""]))
        self.codes = codes(self.joined)
        self.starts: Ints = np.concatenate(([0], np.flatnonzero(self.codes == SPACE) + 1))
        owner, self.offsets = spread(np.zeros_like(sizes), sizes)
        self.verses = ints(order)[owner]
        self.opens_verse = np.append(self.offsets == 0, True)
        self.positions = self.verses + self.offsets + 1
        self.standings = np.where(np.isin(self.verses, ints(known)), Burden.KNOWN, Burden.GUESSED)
        own_words = [word for at in order for word in own.get(at, ())]
        is_own = np.isin(self.verses, ints(own))
        self.positions[is_own] = [word.position for word in own_words]
        self.standings[is_own] = list(map(_standing, own_words))
        self.replaced = {
            word.position: spelled(plain)
            for word in own_words
            if word.reading and not word.added
            for plain in references[book_of(word.position)][verse_of(word.position)][word.position % STEP - 1 :][:1]
            if plain != word.text and spelled(plain) != spelled(word.text)
        }
        self.cited = np.zeros_like(is_own)
        self.cited[is_own] = [word.added or (word.position in self.replaced) for word in own_words]
        self.after_omission = is_own & (np.diff(self.positions, prepend=0) > 1) & (self.positions % STEP > 1)
        self.beside_omission = self.after_omission | np.roll(self.after_omission, -1)

    @cached_property
    def vocabulary(self) -> Counter[bytes]:
        """How often each word occurs."""
        return Counter(self.joined.split())

    def word_from(self, characters: Ints) -> Ints:
        """The first word that begins at or after each of these characters, or the number of words."""
        return self._word_from[np.clip(characters, 0, len(self.joined))]

    @cached_property
    def _word_from(self) -> Ints:
        return np.concatenate(([0], np.repeat(np.arange(1, len(self.starts)), np.diff(self.starts))))

    def phrases(self, starts: Ints, stops: Ints) -> list[bytes]:
        """The words from each start up to its stop."""
        joined = self.joined
        return [
            joined[a:b] for a, b in zip(self.starts[starts].tolist(), (self.starts[stops] - 1).tolist(), strict=True)
        ]
