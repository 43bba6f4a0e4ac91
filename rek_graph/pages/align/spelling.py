"""The spelling in which lines are compared: bare letters and single spaces, with words split at maqaf."""

import re

from rapidfuzz.distance import Indel

from rek_graph.model.alphabets import HEBREW, Alphabet, alphabet_in

is_spelled = re.compile("[א-ת]+(?: [א-ת]+)*").fullmatch
LOSS = re.compile(r"\.(?: ?\.)+|[-\u2013](?: ?[-\u2013])+|[…*_°º•∘\u25a0-\u25ff\ufffd]|(?<![a-z])\?|\?(?=\w)")
"""What people and programs write for letters that they cannot read."""
_HEBREW = re.compile("[א-ת]")
_ABBREVIATION = re.compile("['\"`\u05f3\u05f4\u02d9\u0307\u2019\u201d\u2032]")


def alphabet_for(text: str) -> Alphabet:
    """The alphabet of a line. One with any Hebrew is Hebrew, whatever stands beside it."""
    return HEBREW if _HEBREW.search(text) else alphabet_in(text) or HEBREW


def spelled(text: str, alphabet: Alphabet | None = None) -> str:
    """The text in that spelling."""
    return text if is_spelled(text) else " ".join((alphabet or alphabet_for(text)).words(text))


def as_in_text(words: str, text: str) -> str:
    """Bare words with the accents and case that the same words have in a text."""
    own, theirs = words.split(), text.split()
    for step in Indel.opcodes(own, [spelled(word, alphabet_for(text)) for word in theirs]):
        if step.tag == "equal":
            own[step.src_start : step.src_end] = theirs[step.dest_start : step.dest_end]
    return " ".join(own)


def abbreviations(text: str) -> list[str]:
    """The consonants of the words that bear a mark of abbreviation."""
    if not _ABBREVIATION.search(text):
        return []
    return HEBREW.words(" ".join(filter(_ABBREVIATION.search, HEBREW.split(text))))
