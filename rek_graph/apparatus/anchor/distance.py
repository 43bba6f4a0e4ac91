"""How far apart two spellings are, as scribes and typists confuse them.

This is a weighted edit distance (optimal string alignment, which counts a swap of neighbours as one edit). The weights
come from measuring three keys of each word: its letters, its consonants, and its outline of like shapes.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel, Levenshtein

from rek_graph.apparatus.anchor import costs
from rek_graph.model.alphabets import HEBREW

DIVINE_NAMES = ("אדני", "יהוה", "אלהים")

_ENDINGS = set("אהוי")


@lru_cache(maxsize=1 << 17)
def _keys(word: str) -> tuple[str, str, str]:
    return HEBREW.medial(word), HEBREW.skeleton(word), HEBREW.outline(word)


@lru_cache(maxsize=1 << 15)
def distance(one: str, other: str) -> float:
    """The cost of reading one word for another."""
    if one == other:
        return 0.0
    (letters, bones, outline), (other_letters, other_bones, other_outline) = _keys(one), _keys(other)
    cost = costs.EDIT * OSA.distance(letters, other_letters) + costs.LETTER * Indel.distance(letters, other_letters)
    if bones == other_bones:
        return cost or costs.FINAL_SHAPE
    if one in DIVINE_NAMES and other in DIVINE_NAMES:
        return costs.DIVINE_NAME
    if cost < 2 * costs.EDIT and _differ_at_an_end(one, other):
        return costs.AFFIX
    cost += costs.CONSONANT * OSA.distance(bones, other_bones)
    return cost + costs.UNLIKE_SHAPE * OSA.distance(outline, other_outline)


def _differ_at_an_end(one: str, other: str) -> bool:
    shorter, longer = (one, other) if len(one) < len(other) else (other, one)
    if longer[1:] == shorter:
        return longer[0] in HEBREW.prefixes
    return longer[:-1] == shorter[: len(longer) - 1] and {longer[-1], *shorter[len(longer) - 1 :]} <= _ENDINGS


def within_reach(one: str, other: str) -> float:
    """The most that a reading may cost and still be taken for a variant of a word: about half its letters."""
    return max(costs.LEAST_REACH, costs.REACH * max(len(one), len(other)))


def resembling(reading: str, words: Sequence[str]) -> Iterator[tuple[int, float]]:
    """The index and cost of each word of which the reading may be a variant."""
    most = 5 if reading in DIVINE_NAMES else len(reading) // 2 + 2
    for word, _, at in process.extract(reading, words, scorer=Levenshtein.distance, score_cutoff=most, limit=None):
        if (cost := distance(reading, word)) <= within_reach(reading, word):
            yield at, cost


def phrase_distance(one: Sequence[str], other: Sequence[str]) -> float:
    """The cost of reading some words for others, which may be divided differently."""
    if len(one) == len(other):
        return sum(map(distance, one, other))
    return distance("".join(one), "".join(other)) + costs.VOWEL_LETTER * abs(len(one) - len(other))


def unordered_distance(one: Sequence[str], other: Sequence[str], most: float) -> float | None:
    """The cost of reading some words for others, whatever the order of words and letters. None above `most`."""
    letters, other_letters = ("".join(sorted(HEBREW.medial("".join(words)))) for words in (one, other))
    missing = Indel.distance(letters, other_letters)
    missing += Indel.distance(HEBREW.skeleton(letters), HEBREW.skeleton(other_letters))  # a consonant counts twice
    if costs.VOWEL_LETTER * missing > most:
        return None
    return costs.VOWEL_LETTER * missing + costs.MOVED * sum(min(distance(word, near) for near in other) for word in one)
