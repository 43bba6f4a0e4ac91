"""The words of a verse as people type it and as Sefaria marks it up, with the ketiv told from the qere."""

import html
import re
from pathlib import Path

from rapidfuzz.distance import Indel

from rek_graph.edition.reference.verses import CLOSED, OPEN, add_qere, add_words
from rek_graph.errors import InputError
from rek_graph.model.alphabets import HEBREW, Alphabet
from rek_graph.model.text import MAQAF, PASEQ, Token

VOWEL_POINT = re.compile("[\u05b0-\u05bb]")
READ_BUT_NOT_WRITTEN = frozenset({"בני", "פרת", "איש", "כן", "צבאות", "בניו", "באים", "לה", "אלי"})
"""The words that the Masorah has read where nothing is written."""
WRITTEN_BUT_NOT_READ = frozenset({"אם", "את", "נא", "ידרך", "חמש"})
ALIKE = 0.6
"""The share of letters in common from which two words are taken for a ketiv and its qere."""

_FOOTNOTE = re.compile(
    r'<sup[^<>]*>[^<>]*</sup>\s*<i class="*footnote"*>(?:<i>[^<>]*</i>|(?!</?i\b).)*</i>|\*\([^() ]* [^()]*\)'
    r"|<br ?/?><small>[^<>]* [^<>]*</small>\s*$"  # the verse that is read again after a book's last
)
_QERE_FIRST = re.compile(
    r'(<span class="*mam-kq-q"*>[^<>]*</span>)([\s\u05be]?)(<span class="*mam-kq-k"*>[^<>]*</span>)(?=</span>)'
)
_TAG = re.compile(r"</?(?:(br)|[A-Za-z])[^<>]*>")
_OF_A_WORD = "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4-\u05ea\ufb1d-\ufb4f]"
_PARAGRAPH = re.compile(
    rf"(?<!{_OF_A_WORD})(?:[{{(\[][פס][}})\]]|{{[רש]}})(?!{_OF_A_WORD})|(?<=\u05c3)\s*[פס](?!{_OF_A_WORD})|(?<=\s)[פס]\s*$"
)
_WORD_END = re.compile(r"[\u05c3\u05c0|;,\u200b\u2010-\u2015\u2212-]|(?<![.\d])[.:](?![.])")
"""Sof pasuq, paseq, and what people type for them and for maqaf. Three dots are a sign of their own."""
_AFTER_ONE_LETTER = re.compile(r"(?<=[א-ת])(?<![^\s-][א-ת])-(?=[א-ת])")
_SIGNS = re.compile(f" [\u05c3{PASEQ}{OPEN}{CLOSED}{MAQAF}]? ")
_WORD = re.compile(rf"[^\s{MAQAF}]+")
_BRACKETED = re.compile(r"(\[[^\[\]]*\]|\([^()]*\))")
_FIRST_WORD = re.compile(f"{_OF_A_WORD}*")
_LABELLED = re.compile(r"\[([^\[\]]*) כ\]\s*\(([^()]*) ק\)")
_STARRED = re.compile(rf"(?<!\*)\*({_OF_A_WORD}+)[\s\u05be]+\*\*({_OF_A_WORD}+)")
_QERE_LABEL = re.compile(r"[\[(](?:קרי|ק['\u05f3]) +([^\[\]()]*)[\])]")
_NOTE = re.compile(r"\*\*[א-ת]+|[{<]\s*[א-ת][^{}<>]*[}>]|(?<=[\[(])(?:כתיב|כ['\u05f3]) [^\[\]()]*")
_LATIN_WORD = re.compile("[A-Za-z]{2,}")
_NO_WORDS = {mark: OPEN if "פ" in mark else CLOSED for mark in HEBREW.paragraph_marks} | {"נ": "\u05c6"}
"""A lone nun stands for the inverted one."""


def plain(marked_up: str) -> str:
    """A Hebrew text without markup, footnotes and paragraph marks, and with a space wherever a word ends."""
    return _SIGNS.sub(" ", without_markup(marked_up, HEBREW))


def spaced(typed: str) -> str:
    """A few typed words with a space for each sign that ends one. A hyphen after one letter, as in א-ל, ends none."""
    return _WORD_END.sub(" ", _AFTER_ONE_LETTER.sub("", typed))


def without_markup(marked_up: str, alphabet: Alphabet) -> str:
    """The text without markup and footnotes. In Hebrew, the signs that end a word stand apart, in their proper form."""
    text = _QERE_FIRST.sub(r"\3\2\1", _FOOTNOTE.sub("", marked_up))
    text = html.unescape(_TAG.sub(lambda tag: " " if tag[1] else "", text))
    if alphabet is not HEBREW:
        return text
    text = _PARAGRAPH.sub(lambda mark: f" {OPEN * ('פ' in mark[0])}{CLOSED * ('ס' in mark[0])} ", text)
    return _WORD_END.sub(lambda sign: f" {_sign_meant(sign)} ", text)


def _sign_meant(typed: re.Match[str]) -> str:
    sign, before, after = typed[0], typed.string[: typed.start()][-1:], typed.string[typed.end() :][:20]
    if sign in "-\u2010\u2011\u2013\u2212":
        return MAQAF if re.fullmatch(rf"(?:{_OF_A_WORD}|[()\[\]]){{2}}", before + after[:1]) else ""
    if sign == "|":
        return PASEQ if HEBREW.bare(after) else ""
    return "\u05c3" if sign == ":" else sign if sign in f"\u05c3{PASEQ}" else ""


def tokens_of(marked_up: str, alphabet: Alphabet, path: Path, line: int | None) -> list[Token]:
    """A qere stands in square brackets, or in round ones if it is pointed or plainly follows its ketiv.

    A word in round brackets beside one in square ones is a ketiv, and letters in brackets inside a word belong to it.
    """
    text, tokens = without_markup(marked_up, alphabet), list[Token]()
    parts = _parts(_in_one_notation(text, path, line)) if alphabet is HEBREW else [text]
    pointed = bool(VOWEL_POINT.search(text))
    after_ketiv = False
    for at, part in enumerate(parts):
        if at % 2 and _is_qere(parts, at, pointed, path, line):
            last = tokens[-1].pointed if tokens else ""
            bare = HEBREW.bare(part) not in READ_BUT_NOT_WRITTEN or _alike(last, part)
            has_ketiv = after_ketiv or (not VOWEL_POINT.search(last) if pointed else bare)
            add_qere(tokens, part[1:-1], has_ketiv=has_ketiv or _alike(last, part))
        else:
            add_words(tokens, _WORD.sub(_unless_a_mark, part) if alphabet is HEBREW else part, alphabet)
            after_ketiv = bool(at % 2) if alphabet.bare(part) else after_ketiv
    return tokens


def _unless_a_mark(word: re.Match[str]) -> str:
    return word[0] if VOWEL_POINT.search(word[0]) else _NO_WORDS.get(HEBREW.bare(word[0]), word[0])


def _in_one_notation(text: str, path: Path, line: int | None) -> str:
    """The verse with `(ketiv) [qere]` for other ways of writing them. Hebrew that may be a note is refused."""
    text = _QERE_LABEL.sub(r"[\1]", _STARRED.sub(r"(\1) [\2]", _LABELLED.sub(r"(\1) [\2]", text)))
    if note := _NOTE.search(text):
        raise InputError(path, f"{note[0]} may be a note; take it out, or write a qere as ketiv [qere]", line)
    if len(stretches := _LATIN_WORD.split(text)) > 1 and len(list(filter(HEBREW.bare, stretches))) > 1:
        raise InputError(path, "a note in Latin letters stands among the words; give it a column of its own", line)
    return text


def _parts(text: str) -> list[str]:
    """Plain text and bracketed words by turns."""
    parts, pieces = [""], _BRACKETED.split(text)
    for before, bracketed, after in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
        left, right = _FIRST_WORD.findall(before[::-1])[0][::-1], _FIRST_WORD.findall(after)[0]
        inside = (left and not _alike(left, bracketed)) or (right and bracketed[-2] not in " \u05be")
        parts[-1] += before + bracketed * bool(inside)
        parts += [] if inside else [bracketed, ""]
    parts[-1] += pieces[-1]
    return parts


def _is_qere(parts: list[str], at: int, pointed: bool, path: Path, line: int | None) -> bool:
    own, bare = parts[at], HEBREW.bare(parts[at])
    before, after = ([word for word in HEBREW.split(parts[at + side]) if HEBREW.bare(word)] for side in (-1, 1))
    previous = "".join(before[-1:])
    if own.startswith("["):
        is_odd = bare and VOWEL_POINT.search(previous) and not VOWEL_POINT.search(own)
        if not is_odd or bare in READ_BUT_NOT_WRITTEN or _alike(previous, own):
            return True
    elif not after and "".join(parts[at + 2 : at + 3]).startswith("["):
        return False
    elif VOWEL_POINT.search(own):
        return True
    elif not bare or bare in WRITTEN_BUT_NOT_READ or (not before and at > 1) or (not after and at + 2 < len(parts)):
        return False
    elif not VOWEL_POINT.search(previous) and previous and (pointed or _alike(previous, own)):
        return True
    raise InputError(path, f"{own} may be the ketiv or the qere; write them as ketiv [qere]", line)


def _alike(word: str, other: str) -> bool:
    return Indel.normalized_similarity(HEBREW.medial(HEBREW.bare(word)), HEBREW.medial(HEBREW.bare(other))) >= ALIKE
