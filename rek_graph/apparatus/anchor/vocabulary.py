"""The words of the Hebrew Bible, as a unigram language model.

It comes with rek (`tools/vocabulary.py` makes it), so an entry is judged alike whichever books are loaded.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from math import log

from rek_graph.apparatus.anchor.costs import NATS, UNKNOWN_LETTER, UNKNOWN_WORD
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.positions import position_of

WORDS_OF_THE_BIBLE = 305_000


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (files("rek_graph.loaders") / name).read_text("utf-8").splitlines()[1:]]


@cache
def counts() -> Mapping[str, int]:
    """About how often the Bible has each word, written or read."""
    return {word: int(count) for count, words in _rows("vocabulary.tsv") for word in words.split()}


@lru_cache(maxsize=1 << 14)
def count(word: str) -> int:
    """The count of a word, or else of the word without its conjunction or one vowel letter. 0 if it is no word."""
    known = counts()
    if word in known:
        return known[word]
    shorter = (word[:at] + word[at + 1 :] for at, letter in enumerate(word[:-1]) if letter in HEBREW.vowel_letters)
    return max((known.get(other, 0) for other in shorter), default=0)


def rarity(word: str) -> float:
    """What it costs that a scribe wrote just this word, of all that he could."""
    if times := count(word):
        return log(WORDS_OF_THE_BIBLE / times) / NATS
    return UNKNOWN_WORD + UNKNOWN_LETTER * len(word)


@cache
def unusual_letters() -> frozenset[tuple[int, str]]:
    """The verse and the word of each letter that the Masorah has written large, small, raised or broken."""
    return frozenset((position_of(verse), word) for verse, word, _ in _rows("unusual-letters.tsv"))
