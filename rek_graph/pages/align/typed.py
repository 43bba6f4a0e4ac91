"""A line as a person typed it, with points, marks of abbreviation and the brackets of the Leiden conventions.

What stands in `[ ]` is lost, in `< >` supplied, and in `( )` the rest of an abbreviation. None of it is on the image.
Nor is what was erased, in double brackets. A word with a sign for a lost or doubtful letter is no evidence.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from rek_graph.edition.reference.words import VOWEL_POINT, spaced
from rek_graph.model.alphabets import HEBREW, Alphabet
from rek_graph.pages.align.customs import Custom, Setting, Written, as_written, meant, name_in
from rek_graph.pages.align.spelling import LOSS, abbreviations, alphabet_for

_OPENING, _CLOSING = "[<⟨〈(⟦〚\uff3b", "]>⟩〉)⟧〛\uff3d"
_BRACKET = re.compile(f"[{re.escape(_OPENING + _CLOSING)}]")
_QUERIED = r" ?\(\?\)|(?<=[\u0370-\u03ff\u1f00-\u1fff])\u0323|[\u2308-\u230b\u2e22-\u2e25«»†]|(?<=\w)/(?=\w)"
_RESPELLED = ((_QUERIED, "…"), (LOSS, "…"), (r"\{\{", "["), (r"\}\}", "]"), ("<<|>>", ""))
"""Other ways to write a doubt, a loss and an erasure. What the scribe corrected, in `<< >>`, is on the image."""
_LIGATURES = str.maketrans({"\u05f0": "וו", "\u05f1": "וי", "\u05f2": "יי"})
_DOUBTED_IF_UNPOINTED = re.compile("[\u05af\u05c4\u05c5]")
_ENDINGS = "ויה"


def on_image(typed: str) -> str:
    """The words that the image has, as their alphabet stores them."""
    return " ".join(seen for seen, _, _ in _tokens(typed) if seen)


def written(typed: str, words: Sequence[str], setting: Setting, known: Sequence[Written] = ()) -> list[Written]:
    """What each token stands for. `known` is how the alignment took the line, which holds for the tokens that stay."""
    tokens = list(_tokens(typed))
    whole = [restored for _, restored, _ in tokens]
    marked = [*abbreviations(typed), *(one.text for one in known if one.custom is Custom.ABBREVIATION)]
    line = as_written(whole, words, setting, marked)
    for at, (seen, restored, custom) in enumerate(tokens):
        if custom:
            line[at] = Written(seen, restored, custom)
        elif not line[at].custom and restored not in words:
            if name := name_in(restored):
                line[at] = Written(seen, name, Custom.SUBSTITUTE)
            elif restored in (*marked, *HEBREW.paragraph_marks):  # short for something, and nothing says what
                line[at] = Written(seen, restored, Custom.BROKEN)
    if not line or not words:
        return line
    if known and known[0].custom is Custom.CONTINUED and known[0].text == line[0].text:
        line[0] = known[0]
    if known and known[-1].custom is Custom.DIVIDED and known[-1].text == line[-1].text:
        line[-1] = known[-1]
    line[0] = _at_end(line, words, setting.before, 0)
    line[-1] = _at_end(line, words, setting.after, -1)
    return line


def _at_end(line: Sequence[Written], words: Sequence[str], beyond: str, end: int) -> Written:
    """A piece of a word at a line's start (0) or `end` (-1) is no variant, unless just an affix is missing.

    It may be a piece of the line's own word, or of the one `beyond`, and in the scribe's own spelling.
    """
    one, word, phrase = line[end], words[end], " ".join(words)
    if one.custom or one.text == word:
        return one
    rest = line[:-1] if end else line[1:]
    if Levenshtein.distance(meant(rest), phrase) < Levenshtein.distance(meant(line), phrase):
        if not end and one.text != beyond and beyond.endswith(one.text):
            return Written(one.text, "", Custom.CONTINUED)
        if end and len(one.text) == 1:  # no word has one letter
            return Written(one.text, "", Custom.FILLER)
        if _missing(one.text, beyond, end):
            return one._replace(custom=Custom.BROKEN)
    missing = _missing(one.text, word, end)
    # One consonant less, in another spelling, is more often another suffix or prefix: לו for לך.
    if missing not in ["", *(_ENDINGS if end else HEBREW.prefixes)] and (len(missing) > 1 or one.text in word):
        return Written(one.text, word, Custom.BROKEN)
    return one


def _missing(piece: str, word: str, end: int) -> str:
    """What a piece lacks of a word at that end, with the vowel letters or else without. Nothing if it is no piece."""
    for own, whole in ((piece, word), (HEBREW.skeleton(piece), HEBREW.skeleton(word))):
        if own and (whole.startswith(own) if end else whole.endswith(own)):
            return whole[len(own) :] if end else whole[: -len(own)]
    return ""


def _tokens(typed: str) -> Iterator[tuple[str, str, Custom]]:
    """Each token's letters that are on the image, all its letters, and what its brackets say of it."""
    for pattern, sign in _RESPELLED:
        typed = re.sub(pattern, sign, typed)
    first = _BRACKET.search(typed)
    inside = "[" if first and first[0] in _CLOSING else ""  # the line may begin in a lacuna
    alphabet = alphabet_for(typed)
    for token in alphabet.split(spaced(typed.translate(_LIGATURES))):
        seen, hidden = "", "[" if _is_unsure(token, typed, alphabet) else ""
        for character in token:
            if character in _OPENING + _CLOSING:
                inside, hidden = character * (character in _OPENING), hidden or inside or character
            elif inside:
                hidden = hidden or inside
            else:
                seen += character
        custom = Custom.PLAIN if not hidden else Custom.ABBREVIATION if hidden == "(" and seen else Custom.BROKEN
        if custom or alphabet.bare(token):
            yield alphabet.bare(seen) and alphabet.kept(seen), alphabet.kept(token), custom


def _is_unsure(token: str, typed: str, alphabet: Alphabet) -> bool:
    """Whether it has a sign for a lost or doubtful letter, or letters of another alphabet, as `illegible` has."""
    foreign = any(unicodedata.category(one) in ("Ll", "Lu", "Lo") and not alphabet.bare(one) for one in token)
    doubted = _DOUBTED_IF_UNPOINTED.search(token) and not VOWEL_POINT.search(typed)
    return bool(foreign or doubted or "…" in token)
