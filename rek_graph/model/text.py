"""The reference text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rek_graph.model.positions import STEP, verse_of

MAQAF, PASEQ = "\u05be", "\u05c0"
CRITICAL_SIGNS = "".join(map(chr, range(0x2E00, 0x2E0E)))
"""Those with which a reference text points to an apparatus of its own."""
_JOINS = re.compile(f"{MAQAF}| {PASEQ}")
OPENING = "([\u27e6\u00ab\u201c\u2018" + CRITICAL_SIGNS
_STOP = re.compile("[.;?!\u00b7\u037e\u0387\u05c3]")


class Token(NamedTuple):
    """One written word (ketiv). `text` is its consonants, and is never empty.

    `qere_after` is a word that is read after this one but not written. `punctuation` is what the edition has before the
    next word: maqaf, paseq, sof pasuq, a paragraph's mark, a comma. A space follows it, unless it is a maqaf.
    """

    text: str
    pointed: str = ""
    qere: str = ""
    lexeme: str = ""
    qere_after: str = ""
    punctuation: str = ""

    @property
    def after(self) -> str:
        """All that stands between it and the next word in print."""
        return self.punctuation + " " * (not self.punctuation.endswith(MAQAF))


class Book(NamedTuple):
    """One book of one edition. `verses` is keyed by position, in order."""

    id: str
    edition: str
    file: str
    verses: Mapping[int, Sequence[Token]]


Reference = Mapping[int, Sequence[str]]
"""One book's consonantal words, keyed by the position of their verse, in order."""


def punctuated(old: Sequence[Token], new: Sequence[Sequence[Token]]) -> list[list[Token]]:
    """A verse's punctuation, carried over to the words that are put for each of its tokens.

    Maqaf and paseq belong to a pair of words, so they go where words come between the two or one of them is omitted.
    Other signs follow the last word that is put, or else the one before, unless that ends a sentence and they do not.
    """
    verse, before = [list(words) for words in new], list[Token]()
    for was, words in zip(old, verse, strict=True):
        paired = len(words) == 1 or (words and words[-1].text == was.text)
        signs = was.punctuation if paired else _JOINS.sub("", was.punctuation)
        if words and words != [was]:
            words[:] = (word._replace(pointed=word.pointed.lstrip(OPENING), punctuation="") for word in words)
            opening = was.pointed.removesuffix(was.pointed.lstrip(OPENING))
            words[0] = words[0]._replace(pointed=opening + words[0].pointed)
            words[-1] = words[-1]._replace(punctuation=signs)
        if words:
            before = words
        elif before:
            own = _JOINS.sub("", before[-1].punctuation)
            stays = not signs or (_STOP.search(own) and not _STOP.search(signs))
            before[-1] = before[-1]._replace(punctuation=own if stays else signs)
    return verse


def words_between(reference: Reference, start: int, stop: int) -> Iterator[tuple[int, str]]:
    """The position and text of each word of a stretch, which may cross verses."""
    for verse in range(verse_of(start), stop, STEP):
        for at, word in enumerate(reference.get(verse, ()), verse + 1):
            if start <= at < stop:
                yield at, word


def text_between(reference: Reference, start: int, stop: int) -> str:
    """The words of a stretch, with single spaces between them."""
    return " ".join(word for _, word in words_between(reference, start, stop))


def verses_between(reference: Reference, start: int, stop: int) -> list[int]:
    """The verses that a stretch touches."""
    return [verse for verse in range(verse_of(start), stop, STEP) if verse in reference]


def places_of(phrase: list[str], words: list[str]) -> list[int]:
    """Each index at which the words have a phrase."""
    return [at for at in range(len(words)) if words[at : at + len(phrase)] == phrase]
