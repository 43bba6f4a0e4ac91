"""The Leiden signs, by which editors show what survives of a text, as the editions of the Dead Sea scrolls use them."""

import re
from collections.abc import Iterator, Sequence
from enum import Flag, auto
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import combining

from rek_graph.edition.readings.lemmas import LOST_LETTER, Hand
from rek_graph.edition.reference.words import VOWEL_POINT, plain
from rek_graph.model.alphabets import HEBREW
from rek_graph.pages.align.spelling import LOSS


class TranscribedWord(NamedTuple):
    """A word of a transcription. `restored` has the editors' letters too, and serves only to find its place.

    `text` is what survives, with `LOST_LETTER` wherever letters do not. A lacuna has no `restored` letters.
    """

    restored: str
    text: str
    doubtful: bool = False
    line: int = 0
    open_ends: tuple[bool, bool] = (False, False)
    """Whether a loss of any length stands at its beginning, and whether one stands later in it."""
    hyphenated: bool = False
    """Whether it ends in a hyphen, which may divide a word at a line's end or be a maqaf."""
    at_edge: bool = False
    """Whether it touches a restoration, so that only the editors say that it begins or ends there."""

    @property
    def broken(self) -> bool:
        """Whether some or all of it is lost."""
        return LOST_LETTER in self.text

    @property
    def lost(self) -> bool:
        """Whether nothing of it can be read."""
        return self.text == LOST_LETTER


LACUNA = TranscribedWord("", LOST_LETTER)
OMITTED = re.compile(r"\[omitted\]", re.IGNORECASE)


class _Sign(Flag):
    NONE = 0
    RESTORED = auto()
    ERASED = auto()
    ADDED = auto()
    REWRITTEN = auto()
    DOUBTED = auto()


# Single braces hold what the editors would strike out, which the scribe wrote all the same.
_PAIRS = (
    (r"(?s)\{\{(?:(?!\{\{).){0,2000}?\}\}|[\u27e6\u301a][^\u27e6\u27e7\u301a\u301b]*[\u27e7\u301b]", _Sign.ERASED),
    # A caret opens and closes alike, so it runs on only into a next line that has one to spare.
    (r"(?m)(\^\^?)[^^\n]+\1|\^[^^\n]*\n[^^\n]*\^(?=(?:[^^\n]*\^[^^\n]*\^)*[^^\n]*$)", _Sign.ADDED),
    (r"\\[^\\/\n]*/|[`\u2e0c][^`\u00b4\u2e0c\u2e0d\n]*[\u00b4\u2e0d]", _Sign.ADDED),
    (r"<<[^<>]*>>", _Sign.REWRITTEN),
    (r"(?m)\{\{[^{}\n]*$|^[^{}\n]*\}\}", _Sign.DOUBTED),
    (
        r"(?<!<)<[^<>\n]*>|[\u27e8\u2329\u3008][^\u27e8\u27e9\u2329\u232a\u3008\u3009\n]*[\u27e9\u232a\u3009]",
        _Sign.RESTORED,
    ),
    (r"\([^()\n]*\)|\u2020[^\u2020\n]*\u2020", _Sign.DOUBTED),
    (r"[\u2e22\u2e24\u2308\u230a\u2039\u00ab][^\n]{0,2000}?[\u2e23\u2e25\u2309\u230b\u203a\u00bb]", _Sign.DOUBTED),
)
_UNCERTAIN_IF_UNPOINTED = "\u05af\u05c4\u05c5"
"""In a pointed text these are the circle of the masorah and the extraordinary points."""
_FOREIGN = re.compile(
    r"[^\s\u0591-\u05f4\ufb1d-\ufb4f\u034f\u200c-\u200f\u202a-\u202e\ufeff\u00ad¬\d!\"'\u2018-\u201e./{}\[\]]"
)
"""Whatever else stands on a word, be it a dot above a letter or a sign that we do not know, makes it doubtful."""
_ANY_SIGN = re.compile(rf"{_FOREIGN.pattern}|[¬\[\]{{}}{_UNCERTAIN_IF_UNPOINTED}]")
_KETIV_AND_QERE = re.compile(r"\(([^()\n]*)\)[ \u05be]?\[[^\[\]\n]*\]")
_DOTS = re.compile(r"\.(?: ?\.){2,}|(?<=\[)[^\[\]\nא-ת\ufb1d-\ufb4f]*(?=\])|(?<=\[)(?= *$)|^(?= *\])", re.MULTILINE)
"""Dots, and brackets with no Hebrew in them, stand for a loss."""
_REMARK = re.compile(
    r"(?<!\S)\(?(?:(?!(?i:vac))[^\W\d\u05d0-\u05f2\ufb1d-\ufb4f]{2,}\.?"
    r"|[#\u0307\u0323\u05af\u2058-\u205b\u2234-\u2237]+|[\u00b7\u22c5]{2,})\)?(?!\S)"
)
"""So may a word in other letters (`illegible`, `xxx`, but not `vacat`), or dots that stand on no letter."""
_SQUARE = {
    first + number: letter
    for first in (0x10900, 0x800)
    for number, letter in enumerate(dict.fromkeys(HEBREW.medial(HEBREW.letters)))
}
_OLD_SCRIPT = re.compile("[\U00010900-\U00010915\u0800-\u0815]+")
"""Paleo-Hebrew and Samaritan letters, which have no final forms."""
_QUERIED = re.compile(r" ?\(\?\)")
_LETTER = "[\u0591-\u05bd\u05bf-\u05ea\ufb1d-\ufb4f\u0307\u0323]"
_ABRIDGED = re.compile(rf"(?<={_LETTER})(?:['\u05f3\u2019\u2032]+|[\"\u05f4\u201d](?=[א-ת]))")
_HYPHEN = re.compile(
    rf"(?<={_LETTER}|\])(?:[-\u2010\u2011\u00ad\u2e17=](?![^\s\u200e\u200f])|\u05be(?=[\s\u200e\u200f]*$))"
)


def without_markup(line: str) -> str:
    """A line as `read_lines` takes it. Dashes for lost letters are told here from those that end a word.

    What an abbreviation leaves out is as unknown as lost letters are.
    """
    line = _QUERIED.sub("\u0307", line.replace("\uff3b", "[").replace("\uff3d", "]"))
    line = _OLD_SCRIPT.sub(_in_square_letters, line.replace("\U0001091f", " "))
    line = LOSS.sub(lambda loss: "\u2026" if loss[0][1:] else loss[0], line)
    return plain(_HYPHEN.sub("¬", _ABRIDGED.sub(LOST_LETTER, line)))


def _in_square_letters(old: re.Match[str]) -> str:
    letters = old[0].translate(_SQUARE)
    final = next((final for final, medial in map(tuple, HEBREW.final_forms) if medial == letters[-1]), letters[-1])
    return letters if old.string[old.end() : old.end() + 1].strip() else letters[:-1] + final


def rejoined(words: Sequence[TranscribedWord], base: Sequence[str]) -> Sequence[TranscribedWord]:
    """Whether a hyphen divides one word or links two is told by the reference text. Otherwise both are doubtful."""
    if not any(word.hyphenated for word in words):
        return words
    keys = list(map(HEBREW.skeleton, base))
    single, double, found = set(keys), set(pairwise(keys)), list(words[:1])
    for word in words[1:]:
        last = found[-1]
        a, b = HEBREW.skeleton(last.restored), HEBREW.skeleton(word.restored)
        if not (last.hyphenated and word.restored) or ((a, b) in double and a + b not in single):
            found.append(word)
        elif a + b in single and (a, b) not in double and last.restored == HEBREW.medial(last.restored):
            restored, text = last.restored + word.restored, re.sub(r"\*+", LOST_LETTER, last.text + word.text)
            found[-1] = word._replace(
                restored=restored, text=text, doubtful=last.doubtful or word.doubtful, line=last.line
            )
        else:
            found[-1:] = last._replace(doubtful=True), word._replace(doubtful=True)
    return found


def read_lines(lines: Sequence[tuple[str, int]], hand: Hand) -> list[list[TranscribedWord]]:
    """One hand's words on each of these lines, which come with their numbers. Signs may span lines.

    The first hand has what is erased, and the present one what is added above the line.
    """
    whole = "\n".join(OMITTED.sub(" ", line.replace("\n", " ")) for line, _ in lines)
    whole = _KETIV_AND_QERE.sub(lambda both: f"{both[1]} " if VOWEL_POINT.search(both[0]) else both[0], whole)
    whole = _DOTS.sub(lambda loss: re.sub(r"\S(?:.*\S)?|^ *$", "\u2026", loss[0]), whole)
    whole = _REMARK.sub("\u2026", whole)
    signs = _signs(whole)
    found, start = [], 0
    for line, (_, number) in zip(whole.split("\n"), lines, strict=False):
        if _ANY_SIGN.search(line) or (line and signs[start]):
            found.append(list(_words(line, signs[start : start + len(line)], hand, number)))
        else:
            found.append([TranscribedWord(word, word, False, number) for word in HEBREW.words(line)])
        start += len(line) + 1
    return found


def _signs(text: str) -> list[_Sign]:
    """The signs that each character stands within. A bracket without its partner reaches to the edge of its line."""
    signs = [_Sign.NONE] * len(text)

    def mark(start: int, stop: int, sign: _Sign) -> None:
        signs[start:stop] = [own | sign for own in signs[start:stop]]

    for pattern, sign in _PAIRS:
        for found in re.finditer(pattern, text):
            mark(*found.span(), sign)
    brackets = [(-1, "]"), *((found.start(), found[0]) for found in re.finditer(r"[\[\]]", text)), (len(text), "[")]
    for (start, opening), (stop, closing) in pairwise(brackets):
        if closing == "]":
            mark(start if opening == "[" else max(start, text.rfind("\n", start + 1, stop)) + 1, stop, _Sign.RESTORED)
        elif opening == "[":
            mark(start, end if (end := text.find("\n", start, stop)) >= 0 else stop, _Sign.RESTORED)
    return signs


def _words(line: str, signs: Sequence[_Sign], hand: Hand, number: int) -> Iterator[TranscribedWord]:
    absent = _Sign.ADDED if hand is Hand.FIRST else _Sign.ERASED
    illegible = _Sign.RESTORED | _Sign.REWRITTEN if hand is Hand.FIRST else _Sign.RESTORED
    uncertain = _UNCERTAIN_IF_UNPOINTED * (not VOWEL_POINT.search(line))
    for space, run in groupby(zip(line, signs, strict=True), lambda pair: not HEBREW.split(pair[0])):
        restored, text, doubtful, characters = "", "", False, [] if space else list(run)
        for character, sign in characters:
            if sign & absent and not sign & _Sign.RESTORED:
                continue
            letters = HEBREW.bare(character)
            restored += letters
            if LOSS.match(character) or (letters and sign & illegible):
                text += LOST_LETTER * (not text.endswith(LOST_LETTER))
            else:
                text += letters
                unknown = (not sign or combining(character)) and _FOREIGN.match(character)
                doubtful |= character in uncertain or bool(unknown or (letters and sign & _Sign.DOUBTED))
        if text:
            bracketed = "".join(character for character, _ in characters)
            typed = bracketed.strip("[]")
            open_ends = typed.startswith("\u2026"), "\u2026" in typed[1:]
            yield TranscribedWord(restored, text, doubtful, number, open_ends, typed.endswith("¬"), typed != bracketed)
