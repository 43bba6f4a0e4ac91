"""Signs that a reading was mistyped. Nothing shows this for certain, since a reading is meant to differ."""

from rapidfuzz.distance import Levenshtein

from rek_graph.anchor.distance import DIVINE_NAMES, looks_alike
from rek_graph.hebrew import PREFIX_LETTERS, VOWEL_LETTERS, medial, skeleton

STRAY_LETTER = "ע"
"""In some transcriptions it is added to a word, or stands in place of one."""

_INFLECTING = set(PREFIX_LETTERS + VOWEL_LETTERS + "אנתםן")


def slip_in_reading(reading: str, lemma: str, witnesses: int) -> str:
    """Why a reading may be the typist's and not the scribes', or nothing."""
    if skeleton(reading) == skeleton(lemma):
        return ""
    for word in reading.split():
        if word not in lemma and (slip := _slip_in_word(word, lemma.split(), witnesses)):
            return slip
    if witnesses > 1 and any(len(word) == 1 for word in reading.split()) and len(reading) > 1:
        return f"{witnesses} witnesses are given one stray letter in {reading}"
    return ""


def _slip_in_word(word: str, lemma: list[str], witnesses: int) -> str:
    if word == STRAY_LETTER:
        return f"{STRAY_LETTER} stands alone, and may be a slip of typing"
    original = min(lemma, key=lambda other: Levenshtein.distance(word, other))
    for rest in {word.removeprefix(STRAY_LETTER), word.removesuffix(STRAY_LETTER)} - {word}:
        if skeleton(rest) == skeleton(original) or (rest in DIVINE_NAMES and original in DIVINE_NAMES):
            return f"the {STRAY_LETTER} of {word} may be a slip of typing"
    if medial(word[:-1]) != word[:-1] and not word.startswith(original):
        return f"{word} has a final letter inside it"
    if original in DIVINE_NAMES and witnesses > 1:
        for name in set(DIVINE_NAMES) - {original}:
            if Levenshtein.distance(word, name) == 1 and word[1:] != name and not name.startswith(word):
                return f"{word} may be mistyped for {name}"
    return _confused_letter(word, original, witnesses)


def _confused_letter(word: str, original: str, witnesses: int) -> str:
    """One scribe may misread a letter. It is suspect where many agree, or where the entry is about another letter."""
    edits = Levenshtein.editops(original, word)
    if len(edits) > 3 or (len(edits) == 1 and witnesses < 5):
        return ""
    for tag, at, own in edits:
        if tag != "replace" or not looks_alike(original[at], word[own]):
            continue
        pair = {original[at], word[own]}
        inflects = pair <= _INFLECTING and (at < 2 or at >= len(original) - 2)
        rest = word[:own] + original[at] + word[own + 1 :]
        if not inflects and not pair <= set(VOWEL_LETTERS) and skeleton(rest) == skeleton(original):
            return f"the {word[own]} of {word} may be mistyped for {original[at]}"
    return ""
