"""What a user searches for, as regular expressions that Python and both engines read alike."""

import re
from collections import defaultdict
from functools import cache
from itertools import chain

from rek_graph.errors import RekError
from rek_graph.model.alphabets import ALPHABETS
from rek_graph.model.normalising import normalised, plainest

MOST_CHARACTERS = 500
MOST_STARS = 3
"""In one word. Each one multiplies the ways in which a word may fit."""

_PART = re.compile(r"\*+|\?|\[[^\[\]*?]+\]|.")
_ANY = "[^ ]"
_VOWEL_LETTERS = "".join(alphabet.vowel_letters for alphabet in ALPHABETS.values())
_MEDIAL = {pair[0]: pair[1] for alphabet in ALPHABETS.values() for pair in alphabet.final_forms}
_ELISIONS = "'\u2019\u02bc\u1fbd"
_MARKS = {mark: " " for alphabet in ALPHABETS.values() for mark in alphabet.word_breaks} | dict.fromkeys(_ELISIONS, "")
_CASED_BLOCKS = range(0x41, 0x250), range(0x370, 0x530), range(0x1E00, 0x2000)


def word_patterns(text: str, any_spelling: bool = False) -> list[str]:
    """One for each word. Points, accents, case, final shapes and a closing apostrophe never count.

    `*` is any letters, `?` one, and `[אה]` one of those. With `any_spelling`, vowel letters inside a word are optional.
    """
    if len(text) > MOST_CHARACTERS:
        raise RekError(f"a search takes up to {MOST_CHARACTERS} characters")
    words = normalised(text.translate(str.maketrans(_MARKS)), case=True, diacritics=True).split()
    patterns = [pattern for word in words if (pattern := _word(word, any_spelling))]
    if all(pattern == f"{_ANY}*" for pattern in patterns):
        raise RekError("give some letters to search for")
    return [f"{pattern}[{_ELISIONS}]?" for pattern in patterns]


def search_key(word: str) -> str:
    """A word without what never counts in a search."""
    return normalised(word, case=True, diacritics=True).translate(str.maketrans(_MEDIAL))


def letter_rules() -> dict[str, object]:
    """For a search by keys: what a typed letter stands for if not for itself, and what is optional."""
    return {"folding": {**_MARKS, **_MEDIAL, "ς": "σ", "ß": "ss"}, "vowels": _VOWEL_LETTERS, "elisions": _ELISIONS}


def _word(word: str, any_spelling: bool) -> str:
    parts = _PART.findall(word)
    if "[" in parts or "]" in parts:
        raise RekError(f"the brackets in {word} must enclose some letters, of which the word has one")
    parts = [part for part in parts if part[0] in "*?" or any(map(str.isalnum, part))]
    if sum(part[0] == "*" for part in parts) > MOST_STARS:
        raise RekError(f"a word takes up to {MOST_STARS} stars")
    if any_spelling:
        parts = [part for at, part in enumerate(parts) if part not in _VOWEL_LETTERS or at in (0, len(parts) - 1)]
    pieces = [f"{_ANY}*" if part[0] == "*" else _ANY if part == "?" else _one_of(part) for part in parts]
    return (f"[{_VOWEL_LETTERS}]{{0,3}}" if any_spelling else "").join(pieces)


def _one_of(letters: str) -> str:
    shapes = {shape for letter in filter(str.isalnum, letters) for shape in _shapes(_MEDIAL.get(letter, letter))}
    return f"[{''.join(sorted(shapes))}]"


def _shapes(letter: str) -> list[str]:
    finals = [final for final, medial in _MEDIAL.items() if medial == letter]
    return [letter, *finals, *(_accented()[letter] if letter != letter.upper() else ())]


@cache
def _accented() -> dict[str, list[str]]:
    """The capitals and accented forms of each small letter."""
    forms = defaultdict(list)
    for form in filter(str.isalpha, map(chr, chain(*_CASED_BLOCKS))):
        forms[plainest(form)].append(form)
    return forms
