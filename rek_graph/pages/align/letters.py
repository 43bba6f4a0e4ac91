"""HTR reduced to bare letters and single spaces, a byte for each."""

import codecs
import copy
import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain

import numpy as np

from rek_graph.model.alphabets import ALPHABETS, HEBREW, Alphabet, alphabet_in
from rek_graph.pages.align.arrays import Floats, Ints, ints, offsets
from rek_graph.pages.align.customs import Written
from rek_graph.pages.align.spelling import LOSS, is_spelled, spelled
from rek_graph.pages.page import Line

SPACE = 0
NOTHING = len(HEBREW.letters) + 1
"""The codes of the letters lie between these two. Each alphabet counts its own from 1."""
SAMPLE = 200
"""So many lines show the alphabet of a manuscript."""

# Every letter of every alphabet has a byte of its own, above the white space and the question mark of what has none.
_LETTERS = "".join(alphabet.letters for alphabet in ALPHABETS.values())
_CHARACTERS = ("".join(chr(byte) if chr(byte) in " \n?" else "\ufffe" for byte in range(64)) + _LETTERS).ljust(
    256, "\ufffe"
)
_BYTES = codecs.charmap_build("\0" + _CHARACTERS[1:256])
_CODES = np.zeros(256, np.int64)
_CODES[64 : 64 + len(_LETTERS)] = [
    1 + at % (NOTHING - 1) for own in ALPHABETS.values() for at in range(len(own.letters))
]

_NOT_SEEN = rf"[\[\]⟨⟩⟦⟧]|\((?=[^()]*\))|<(?=[^<>]*>)|{LOSS.pattern}"
_FOREIGN = re.compile(rf"[^\W\u0590-\u05ff\ufb1d-\ufb4f]+|{_NOT_SEEN}")
_SIGNS = re.compile(rf"[^\W\u02bc]|{_NOT_SEEN}")


def encode(text: str) -> bytes:
    """Bare letters and spaces as bytes."""
    return codecs.charmap_encode(text, "replace", _BYTES)[0]


def decode(text: bytes) -> str:
    """The reverse of `encode`."""
    return codecs.charmap_decode(text, "replace", _CHARACTERS)[0]


def codes(text: bytes) -> Ints:
    """Each character's number: 0 for a space, and from 1 for the letters."""
    return _CODES[np.frombuffer(text, np.uint8)]


VOWELS = codes(encode(HEBREW.vowel_letters))


def foreign(text: str, alphabet: Alphabet = HEBREW) -> str:
    """The first digits, letters of another alphabet, or mark of a lacuna. Consonantal truth would leave them out."""
    if alphabet is HEBREW:
        return found[0] if (found := _FOREIGN.search(text)) else ""
    return next((own for own in _SIGNS.findall(text) if not alphabet.bare(own)), "")


def alphabet_of_lines(lines: Sequence[Line]) -> Alphabet:
    """The alphabet that most of a manuscript is in."""
    return alphabet_in(" ".join(line.text for line in lines[:: len(lines) // SAMPLE + 1])) or HEBREW


class Transcript:
    """The lines of many pages. Line `i` is `texts[i]`, and begins at `starts[i]` in `joined`, where a space ends it.

    `confidences` has a value for each character of `joined`, which is NaN where the recogniser gave none.
    """

    def __init__(self, lines: Sequence[Line]) -> None:
        self.alphabet = alphabet = alphabet_of_lines(lines)
        read = [(line.text, line.confidences) if is_spelled(line.text) else _reduced(line, alphabet) for line in lines]
        self._join(encode("".join([text + "\n" for text, _ in read])).split(b"\n")[:-1])
        rated = ints(len(values) for _, values in read) == self.lengths
        self.confidences: Floats = np.full(len(self.joined), np.nan)
        values = chain.from_iterable((*read[at][1], np.nan) for at in np.flatnonzero(rated).tolist())
        self.confidences[np.repeat(rated, self.lengths + 1)] = np.fromiter(values, np.float64)

    def _join(self, texts: list[bytes]) -> None:
        self.texts, self.joined = texts, b" ".join([*texts, b""])
        self.codes = codes(self.joined)
        self.lengths = ints(map(len, texts))
        self.starts = offsets(self.lengths + 1)

    def meaning(self, written: Mapping[int, Sequence[Written]]) -> "Transcript":
        """A transcript with the words that these lines stand for. Their plain tokens keep their confidences."""
        other, texts, parts, done = copy.copy(self), list(self.texts), [], 0
        for line in sorted(written):
            texts[line] = encode(" ".join([one.word for one in written[line] if one.word]))
            at, rated = self.starts[line], np.full(len(texts[line]) + 1, np.nan)
            parts += [self.confidences[done:at], rated]
            done, there = self.starts[line + 1], 0
            for one, token in zip(written[line], self.texts[line].split(), strict=False):
                if not one.custom:
                    rated[there : there + len(one.word)] = self.confidences[at : at + len(one.word)]
                at, there = at + len(token) + 1, there + len(one.word) + bool(one.word)
        other._join(texts)
        other.confidences = np.concatenate([*parts, self.confidences[done:]])
        return other


def _reduced(line: Line, alphabet: Alphabet) -> tuple[str, tuple[float, ...]]:
    if len(line.confidences) != len(line.text):
        return spelled(line.text, alphabet), ()
    kept: list[tuple[str, float]] = []
    for character, confidence in zip(line.text, line.confidences, strict=True):
        for letter in _letters_of(character, alphabet):
            if letter != " " or (kept and kept[-1][0] != " "):
                kept.append((letter, confidence))
    text = "".join(letter for letter, _ in kept).rstrip()
    return text, tuple(confidence for _, confidence in kept[: len(text)])


@cache
def _letters_of(character: str, alphabet: Alphabet) -> str:
    return alphabet.bare(character) if alphabet.split(character) else " "
