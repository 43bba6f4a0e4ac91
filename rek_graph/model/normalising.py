"""Making texts in any alphabet comparable, by leaving out the differences that are not to count."""

import re
import unicodedata
from functools import lru_cache

from rek_graph.model.alphabets import ALPHABETS

INVISIBLE = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
"""Marks of direction, and spaces without width."""

# Accents, points and vowel signs that an alphabet may leave out; those of Indic scripts are letters.
_DIACRITICS = re.compile(
    "[\u0300-\u036f\u0483-\u0487\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u064b-\u065f\u0670"
    "\u06d6-\u06dc\u0711\u0730-\u074a\u0816-\u082d\u1ab0-\u1aff\u1dc0-\u1dff\ufb1e\ufe20-\ufe2f]"
)
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufb4f]")
_WORD_BREAKS = {ord(mark): " " for alphabet in ALPHABETS.values() for mark in alphabet.word_breaks}
_DOT_ABOVE = "\u02d9"  # marks an abbreviation


def normalised(text: str, case: bool = False, diacritics: bool = False, punctuation: bool = False) -> str:
    """The text in NFC with single spaces and no invisible marks. Each flag names something more to overlook.

    Without diacritics, a ligature or a wide letter counts as its letters. Without punctuation, a maqaf is a space.
    """
    text = unicodedata.normalize("NFD", INVISIBLE.sub("", text))
    if diacritics:
        text = _DIACRITICS.sub("", _PRESENTATION_FORMS.sub(lambda form: unicodedata.normalize("NFKD", form[0]), text))
    if case:
        text = text.casefold()
    if punctuation and not text.isalnum():
        text = text.translate({ord(mark): None for mark in set(text) if is_punctuation(mark)} | _WORD_BREAKS)
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=100_000)
def plainest(word: str) -> str:
    """The key by which a word of an unknown alphabet is aligned, whatever counts as a difference afterwards."""
    return normalised(unicodedata.normalize("NFKD", word), True, True, True).replace(" ", "") or word


def is_punctuation(character: str) -> bool:
    """Whether a character is punctuation in any alphabet."""
    return unicodedata.category(character).startswith("P") or character == _DOT_ABOVE
