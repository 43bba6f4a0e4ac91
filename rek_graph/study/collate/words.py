"""Cutting a text into words, and the keys by which they are compared."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from rek_graph.edition.witness import Evidence
from rek_graph.errors import RekError
from rek_graph.model.normalising import INVISIBLE, is_punctuation, normalised

LACUNA = re.compile(r"\[\s*(?:\.\s*){3,}\]|\[\s*\u2026+\s*\]")
"""Stands in a text where words are lost."""

# Maqaf, em dash, Tibetan tsheg and the Ethiopic word space end a word and stay with it.
_ENDS = "\u05be\u2014\u0f0b\u1361"
# Thai, Lao, Myanmar, Khmer, kana and Han have no spaces, so a letter with its marks counts as a word.
_UNSPACED = (
    "\u0e01-\u0e30\u0e40-\u0e46\u0e81-\u0eb0\u0ec0-\u0ec4\u1000-\u102a\u1780-\u17b3"
    "\u3041-\u3096\u30a1-\u30fa\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
)
_REST = rf"[^\s{_ENDS}{_UNSPACED}]"
_WORD = re.compile(rf"(?:[{_UNSPACED}](?:(?!\w){_REST})*|{_REST}+)[{_ENDS}]*|[{_ENDS}]+")
_SOFT_HYPHEN = "\u00ad"


@dataclass(frozen=True)
class Comparison:
    """Which differences do not count. `tolerance` is a number of letters, and reaches at most half of a word."""

    ignore_case: bool = False
    ignore_diacritics: bool = False
    ignore_punctuation: bool = False
    tolerance: int = 0

    def __post_init__(self) -> None:
        if self.tolerance < 0:
            raise RekError("the tolerance is a number of letters, from 0 up")

    def key(self, word: str) -> str:
        """What is left of a word to compare. Two ways to encode one letter give one key."""
        return _key(word, self.ignore_case, self.ignore_diacritics, self.ignore_punctuation)

    def same(self, key: str, other: str) -> bool:
        """Whether two keys count as one reading."""
        edits = min(self.tolerance, max(len(key), len(other)) // 2)
        return key == other or (edits > 0 and Levenshtein.distance(key, other, score_cutoff=edits) <= edits)


EXACT = Comparison()


class Text(NamedTuple):
    """A witness's words. `lacunae` holds each number of words after which something may be lost.

    `evidence` is filled, for each word, where the text was rebuilt from an apparatus or has doubtful words.
    `gaps` says, by the number of a reference word, that if a rebuilt text has nothing
    for it then that is doubtful or unknown, and no plain omission.
    `broken` numbers the words that have lost letters, and so neither agree nor differ.
    """

    words: Sequence[str]
    lacunae: frozenset[int] = frozenset()
    evidence: Sequence[Evidence] | None = None
    gaps: Sequence[tuple[int, Evidence]] = ()
    broken: Sequence[int] = ()


LOST = Text((), frozenset({0}))
"""A text of which nothing is known."""


def split(text: str, comparison: Comparison = EXACT) -> Text:
    """The words as written, with their punctuation. If that is ignored, a mark that stands alone joins a word."""
    words: list[str] = []
    lacunae = set()
    for number, stretch in enumerate(LACUNA.split(text)):
        if number:
            lacunae.add(len(words))
        found = _WORD.findall(INVISIBLE.sub("", stretch.replace("\u200b", " ").replace(_SOFT_HYPHEN, "")))
        words += _join_marks(found) if comparison.ignore_punctuation else found
    return Text(words, frozenset(lacunae))


@lru_cache(maxsize=100_000)
def _key(word: str, ignore_case: bool, ignore_diacritics: bool, ignore_punctuation: bool) -> str:
    key = normalised(word, ignore_case, ignore_diacritics, ignore_punctuation)
    return key.replace(" ", "") if ignore_punctuation else key


def _join_marks(found: Sequence[str]) -> list[str]:
    groups: list[list[str]] = [[]]
    has_word = False
    for piece in found:
        if not all(map(is_punctuation, piece)):
            if has_word:
                groups.append([])
            has_word = True
        groups[-1].append(piece)
    return [" ".join(group) for group in groups if group]
