"""Telling another spelling of a Hebrew word from another word or form, by its points and its lexeme if it has them.

A letter that comes or goes is spelling only if it is a *mater lectionis*: it has no sound of its own, and stands for
the vowel that the points give the letter before it. So שֹׁמֵר may be spelled שומר, but שָׁמַר may not.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import Indel

from rek_graph.model.alphabets import HEBREW
from rek_graph.model.text import Token

SHEWA, HATEF_QAMATS, HIRIQ, TSERE, SEGOL, QAMATS, HOLAM, QIBBUTS, DAGESH, SIN_DOT = (
    "\u05b0\u05b3\u05b4\u05b5\u05b6\u05b8\u05b9\u05bb\u05bc\u05c2"
)
_STANDS_FOR = {
    "ו": {HOLAM, QIBBUTS, HATEF_QAMATS, "\u05ba", "\u05c7"},
    "י": {HIRIQ, TSERE, SEGOL},
    "א": {QAMATS, TSERE, HOLAM},
}
_VOWELS = frozenset(map(chr, [*range(0x5B0, 0x5BC), 0x5C7]))
_ACCENT = re.compile("[\u0591-\u05af\u05bd\u05bf]")
_LETTER = re.compile("[א-ת]([^א-ת]*)")
_HOLAM_BEFORE_WAW = re.compile(f"{HOLAM}([^א-ת]*ו)(?![^א-ת]*[{''.join(_VOWELS)}{DAGESH}]|ו)")
_CONSONANT = f"[בגדהזחטכלמנסעפצקרת]{DAGESH}?|י{DAGESH}|(?<![^{SHEWA}])י"
_HOLAM_IN_A_DOT = re.compile(f"({_CONSONANT})(?=ש[^א-ת]*\u05c1)|ש{DAGESH}?{SIN_DOT}(?=[ב-הז-ת])")
_SUFFIXES = ("ו", "ה", "ך", "נו", "כם", "כן", "הם", "הן")
"""Before these pronouns a yod makes a noun plural."""
_PREPOSITIONS = ("על", "מעל", "אל", "אחר", "מאחר", "תחת", "לפנ", "מלפנ")
"""These take the yod without a change of number. But עלה and אלו are other words."""
_SHORTEST = 3
"""Shorter words that differ in a weak letter are different words, as לא and לה are."""

Pointing = Sequence[str]


def prefixes_of(token: Token) -> int | None:
    """How many prefixes a lexeme such as `c/559` names, or None if it is of no such form."""
    *prefixes, stem = token.lexeme.split("/")
    return len(prefixes) if stem[:1].isdigit() else None


def only_vowel_letters(token: Token, other: str) -> bool:
    """Whether each waw and yod in which a word differs from the token is a mere vowel letter."""
    word, points = token.text, _points(token)
    stem = max(prefixes_of(token) or 0, word.startswith("ו"))
    for edit in Indel.editops(word, other):
        change, at, there = edit.tag, edit.src_pos, edit.dest_pos
        longer, place = (other, there) if change == "insert" else (word, at)
        letter = longer[place]
        if letter in longer[place - 1 : place] + longer[place + 1 : place + 2] and place > stem:
            continue  # a consonantal waw or yod is doubled
        if letter == "י" and longer[place + 1 :] in _SUFFIXES:
            silent = bool(points) and _keeps_number(points[at - 1], longer[place + 1 :])
            silent |= word[:at].removeprefix("ו") in _PREPOSITIONS and longer[place + 1 :] not in ("ה", "ו")
        elif letter == "י" and word[:at] in ("ש", "וש") and points and SEGOL in points[at - 1]:
            silent = False  # after the relative it makes an imperfect, as שיהיה for שהיה
        elif not points:
            silent = place != stem or (letter == "ו" and prefixes_of(token) is None)
        else:
            silent = _may_follow(word, points, at, letter) if change == "insert" else _is_silent(word, points, at)
        if not silent:
            return False
    return True


def sounds_alike(token: Token, other: str) -> bool:
    """Whether a word differs from the token only in a silent aleph or he, or in samekh for sin."""
    word, points = HEBREW.medial(token.text), _points(token)
    other = HEBREW.medial(other)
    if len(word) == len(other):
        differing = [at for at, (own, theirs) in enumerate(zip(word, other, strict=True)) if own != theirs]
        if len(differing) != 1 or len(word) < _SHORTEST:
            return False
        at = differing[0]
        pair, own = {word[at], other[at]}, points[at] if points else ""
        if pair == set("סש"):
            return SIN_DOT in own
        quiescent = at == len(word) - 1 and DAGESH not in own and _VOWELS.isdisjoint(own)
        return quiescent and (pair == set("אה") or (pair == set("הו") and bool(points) and HOLAM in points[at - 1]))
    edits = Indel.editops(word, other).as_list()
    if not points or len(edits) != 1 or not (at := edits[0][1]) or min(len(word), len(other)) < _SHORTEST:
        return False
    if edits[0][0] == "delete":
        return word[at] == "א" and _is_silent(word, points, at)
    if at == len(word):
        return QAMATS in points[-1] if other[-1] == "ה" else other[-1] == "א" and word[-1] in "וי"
    return other[at] == "א" and _may_follow(word, points, at, "א")


def _keeps_number(before: str, pronoun: str) -> bool:
    """With a hiriq the yod is the stem's. In ־ָיו and ־ֵיהֶם the plural is there whether it is written or not."""
    return HIRIQ in before or (QAMATS in before and pronoun == "ו") or (TSERE in before and pronoun in ("הם", "הן"))


@lru_cache(maxsize=16)  # a word is tried in several ways, and for several readings
def _points(token: Token) -> Pointing:
    """The marks on each letter, or nothing for a word without vowels, such as a ketiv.

    Some editions key a holam before its waw, or let the dot of a shin or sin serve for it. It is put in its place.
    """
    if _VOWELS.isdisjoint(token.pointed):
        return ()
    pointed = _HOLAM_BEFORE_WAW.sub(rf"\1{HOLAM}", _ACCENT.sub("", unicodedata.normalize("NFKD", token.pointed)))
    points = _LETTER.findall(_HOLAM_IN_A_DOT.sub(rf"\g<0>{HOLAM}", pointed))
    return points if len(points) == len(token.text) else ()


def _is_silent(word: str, points: Pointing, at: int) -> bool:
    if word[at] == "ו":  # as a vowel it bears the holam or the dot itself, after a letter that has none
        return _VOWELS.intersection(points[at]) <= {HOLAM, "\u05ba"} and _VOWELS.isdisjoint(points[at - 1])
    return _VOWELS.isdisjoint(points[at]) and DAGESH not in points[at]


def _may_follow(word: str, points: Pointing, at: int, letter: str) -> bool:
    before = points[at - 1]
    if word[at - 1] == "א" and at > 1 and _VOWELS.isdisjoint(before):
        before = points[at - 2]
    if letter == "ו" and QAMATS in before:  # it is an o in a closed syllable, as in חָכְמָה and כָּל
        return at < len(word) and (SHEWA in points[at] or word[at - 1 :] == "כל")
    return not _STANDS_FOR.get(letter, set()).isdisjoint(before)
